
// Sets the text of a step, so that no name breaks in two and no table is scrambled.

const glossary = [...byId("glossary").querySelectorAll("div")].filter(entry => entry.dataset.word);
const glossaryWord = new RegExp(`(?<![\\w.])(${glossary.map(entry => entry.dataset.word).join("|")})(?![\\w\\]]|:\\w)`);

/**
 * Keeps a method's sign with its class, and lets a long selector break after a colon.
 * @param {string} text
 * @returns {Child[]}
 */
function unbroken(text) {
  return text.split(/([-+]\[[^\s\]]+|non-lazy|->)/).map((part, i) =>
    i % 2 ? tag("span", classes("whole"), part) : part.split(/(?<=:)(?=\w)/).map((word, j) => [j > 0 && tag("wbr", {}), word]));
}

/**
 * Makes each word that the glossary defines a link to its definition.
 * @param {string} text
 * @returns {Child[]}
 */
function glossed(text) {
  return text.split(glossaryWord).map((part, i) => {
    const entry = i % 2 === 1 && glossary.find(e => new RegExp(`^(?:${e.dataset.word})$`).test(part));
    if (!entry) return unbroken(part);
    const link = tag("button", { class: "word", title: entry.lastElementChild?.textContent }, part);
    link.addEventListener("click", () => {
      glossary.forEach(e => e.classList.toggle("wanted", e === entry));
      reveal(entry);
    });
    return link;
  });
}

/**
 * Draws fixed-width text. A line with columns scrolls sideways, and any other wraps.
 * @param {string} text
 * @param {boolean} [hot]
 */
function codeLines(text, hot) {
  return text.split("\n").map(line => {
    const columns = /\S( {2,}|\t)\S/.test(line);
    return tag("div", classes(columns && "columns", hot && "hot"), columns ? line : unbroken(line || " "));
  });
}

/**
 * Tells a step in the header, or below it if it would take too much room there.
 * @param {Step} now
 */
function drawSentence(now) {
  const own = now.topic === "NOTE" || now.topic === "OUTPUT";
  const long = now.text.includes("\n") || own && now.text.length > 240;
  byId("topic").textContent = byId("topic").dataset.topic = now.topic;
  show("sentence", long ? "The text is below." : own ? unbroken(now.text) : glossed(now.text));
  byId("note").hidden = !long;
  show("note", long && codeLines(now.text));
  byId("departure").hidden = !now.departure;
  show("departure", glossed(now.departure ?? ""));
}

/**
 * Returns the column that scrolls an element, or on a narrow screen, the main area.
 * @param {Element} element
 * @returns {Element}
 */
function scrollerOf(element) {
  const parent = element.parentElement;
  if (!parent) return element;
  return parent.matches("main, .column") && getComputedStyle(parent).overflowY === "auto" ? parent : scrollerOf(parent);
}

/**
 * Scrolls an element into view, with as much of its section as fits. Unlike
 * scrollIntoView, this never moves a page that frames this one.
 * @param {Element} element
 */
function reveal(element) {
  const scroller = scrollerOf(element), margin = 8;
  const view = scroller.getBoundingClientRect(), box = element.getBoundingClientRect();
  if (box.top >= view.top && box.bottom <= view.bottom) return;
  const section = (element.closest("section") ?? element).getBoundingClientRect();
  const wholeSection = section.top - view.top - margin, justTheEnd = box.bottom - view.bottom + 3 * margin;
  scroller.scrollTop += Math.min(Math.max(wholeSection, justTheEnd), box.top - view.top);
}

// What a step marks, the most telling first.
const marks = ["#note:not([hidden])", "#lists .wanted", "tr.hot", ".card .entry.hot:not(.hidden)", ".cache .entry.hot", ".card.hot", ".tier.hot", ".call.hot", ".shard.hot", ".node.hot", "summary.hot"];

/**
 * Brings the step's mark into view, in each part of the page that scrolls.
 * @param {boolean} chosen whether the reader has just chosen a class, whose lists then come first
 */
function revealMarks(chosen) {
  const cacheFirst = run.steps[step].cache ? [".cache .entry.hot", ".tier.hot"] : [];
  const done = new Set();
  for (const selector of [...chosen ? ["#lists .wanted", "#lists-panel"] : [], ...cacheFirst, ...marks]) {
    const element = document.querySelector("main " + selector);
    if (!element || done.has(scrollerOf(element))) continue;
    done.add(scrollerOf(element));
    reveal(element);
  }
}

/**
 * Runs a drawing that replaces elements, and gives the keyboard's focus to the successor of the one that had it.
 * @param {() => void} redraw
 */
function keepingFocus(redraw) {
  const key = document.activeElement?.getAttribute("data-focus");
  redraw();
  const successor = key && document.querySelector(`[data-focus="${key}"]`);
  if (successor instanceof HTMLElement || successor instanceof SVGElement) successor.focus({ preventScroll: true });
}
