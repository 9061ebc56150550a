// What the tests measure inside a page. Each function returns a list of faults.

/** @param {Element} element */
const nameOf = element => `${element.localName}#${element.id}.${element.getAttribute("class")} “${element.textContent?.slice(0, 60)}”`;

/** @param {Element} element */
const scrollsSideways = element => element.scrollWidth > element.clientWidth + 1;

/** Finds the words that are broken across lines. Only a selector may be, after a colon. */
export function brokenWords() {
  const faults = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  for (let node; (node = walker.nextNode());) {
    if (node.parentElement?.closest("script, svg, noscript")) continue;
    for (const word of node.textContent?.matchAll(/(?:[-+]\[)?\w{2,}/g) ?? []) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (new Set([...range.getClientRects()].filter(box => box.width > 0).map(box => Math.round(box.top))).size > 1) faults.push(`${word[0]} is broken`);
    }
  }
  return faults;
}

/** Finds what is cut off at the side, or makes the page scroll that way. */
export function cutOff() {
  const boxes = document.querySelectorAll("html, header, nav, main, .column, section, .card, #now, #band .code, #timeline");
  return [...boxes].filter(scrollsSideways).map(box => `${nameOf(box)} is too wide`);
}

/**
 * Reports whether all of an element can be seen, with nothing over it.
 * @param {Element} element
 */
export function inView(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return [top + 3, bottom - 3].every(y => element.contains(document.elementFromPoint((left + right) / 2, y)));
}

/** Finds the faults in the layout of the step that the page is at. */
export function stepFaults() {
  document.getAnimations().forEach(animation => animation.finish());
  const faults = [...brokenWords(), ...cutOff()];
  const [now, main] = [document.querySelector("#now"), document.querySelector("main")];
  if (!now || !main) return ["this is no page of steps"];
  if (now.scrollHeight > now.clientHeight + 1) faults.push("the sentence is cut off");
  if (now.getBoundingClientRect().bottom > innerHeight / 4) faults.push("the header takes over a quarter of the screen");
  if (main.clientHeight < innerHeight / 2) faults.push("the drawing has less than half of the screen");
  const marks = [...main.querySelectorAll(".column .hot:not(li)")];
  // Of a long list, the top is enough.
  if (marks.length > 0 && !marks.some(mark => inView(mark.querySelector("b, h3") ?? mark))) faults.push(`${nameOf(marks[0])} is out of view`);
  return faults;
}
