// Shows what a program prints, and the error that ended it.

import { byId, on, tag } from "./dom.js";

const pane = byId("output");

/** What has been printed since the pane was last drawn. */
let pending = "";

/** @param {string} line */
function styleOf(line) {
  if (/^(Predict|Rule): /.test(line)) return "prose";
  if (/^[A-Z]{4,}: /.test(line)) return "trace";
  return /\S( {2,}|\t)\S/.test(line) ? "columns" : ""; // wrapping would scramble a table
}

/**
 * Gives each stretch of lines in one style an element, since one for each line is slow to lay out.
 * @param {string} text
 */
function draw(text) {
  /** @type {{ style: string, lines: string[] }[]} */
  const stretches = [];
  for (const line of text.split(/(?<=\n)/)) {
    const style = styleOf(line), last = stretches.at(-1);
    if (last?.style === style && (style === "" || style === "columns")) last.lines.push(line);
    else stretches.push({ style, lines: [line] });
  }
  const all = document.createDocumentFragment();
  for (const { style, lines } of stretches) all.append(tag("div", style, lines.join("")));
  return all;
}

/**
 * Replaces all that is shown.
 * @param {string} text
 * @param {string} [hint] stands in for an empty text
 */
export function show(text, hint = "") {
  pending = "";
  pane.replaceChildren(text ? draw(text) : hint && tag("div", "prose hint", hint));
  pane.scrollTop = 0;
}

/** @param {string} text lines of a program that is still running */
export function print(text) {
  if (!pending) {
    setTimeout(() => {
      if (!pending) return;
      pane.append(draw(pending));
      pane.scrollTop = pane.scrollHeight;
      pending = "";
    }, 100);
  }
  pending += text;
}

/**
 * Adds an error, and a button that leads to its line.
 * @param {string} error
 * @param {{ label: string, go: () => void }} [place]
 */
export function fault(error, place) {
  const [message, ...rest] = error.trimEnd().split("\n");
  const box = tag("div", "fault", tag("div", "", message), ...rest.map(line => tag("div", "columns", line)));
  box.tabIndex = 0;
  pane.append(box);
  if (place) on(pane.appendChild(tag("button", "", place.label)), "click", place.go);
  box.scrollIntoView({ block: "nearest" });
}
