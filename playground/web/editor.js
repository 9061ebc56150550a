// The editor is a plain text area, so that undo, selection and every keyboard work.
// Behind it are the colours and numbers of only those lines that are in view.

import { colour } from "./colours.js";
import { byId, element, tag } from "./dom.js";

/** @import { SourceFile } from "./project.js" */
/** @typedef {{ file: SourceFile, line: number, kind: "step" | "error" }} Mark */

const area = element("text", HTMLTextAreaElement);

/** @type {SourceFile | undefined} */
let file;

/** @type {WeakMap<SourceFile, { top: number, caret: number }>} Where each file was left. */
const places = new WeakMap();

/** @type {Mark | undefined} */
let marked;

const lineHeight = () => parseFloat(getComputedStyle(area).lineHeight);

function paint() {
  const height = lineHeight(), total = area.value.split("\n").length;
  const first = Math.max(0, Math.floor(area.scrollTop / height));
  const lines = colour(area.value, first, Math.min(total - first, Math.ceil(area.clientHeight / height) + 1));
  const markOf = (/** @type {number} */ i) => marked && marked.file === file && marked.line === first + i + 1 ? marked.kind : "";
  byId("colours").replaceChildren(...lines.map((pieces, i) => tag("div", markOf(i), ...pieces.map(({ kind, text }) => tag("span", kind, text)))));
  byId("numbers").replaceChildren(...lines.map((_, i) => tag("div", markOf(i), String(first + i + 1))));
  const top = first * height - area.scrollTop;
  byId("colours").style.translate = `${-area.scrollLeft}px ${top}px`;
  byId("numbers").style.translate = `0 ${top}px`;
  byId("editor").style.setProperty("--digits", String(Math.max(2, String(total).length)));
}

/** @param {SourceFile} next */
export function edit(next) {
  if (next === file) return;
  if (file) places.set(file, { top: area.scrollTop, caret: area.selectionStart });
  const { top, caret } = places.get(next) ?? { top: 0, caret: 0 };
  file = next;
  area.value = next.text;
  area.setSelectionRange(caret, caret);
  area.scrollTo(0, top);
  paint();
}

/**
 * Marks a line of the file that is being edited, and scrolls to it.
 * @param {Mark | undefined} line undefined for none
 */
export function mark(line) {
  marked = line;
  const top = line && (line.line - 1) * lineHeight();
  if (top !== undefined && (top < area.scrollTop || top + 2 * lineHeight() > area.scrollTop + area.clientHeight)) area.scrollTo(0, top - area.clientHeight / 2);
  paint();
}

/** Puts the caret at the start of the marked line, if there is one. */
export function focus() {
  area.focus();
  if (!marked) return;
  const start = area.value.split("\n", marked.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
  area.setSelectionRange(start, start);
  mark(marked);
}

/** @param {() => void} changed is called once the file has its new text */
export function onInput(changed) {
  area.addEventListener("input", () => {
    if (file) file.text = area.value;
    mark(undefined);
    changed();
  });
}

/**
 * Types over the selection. Unlike its successors, execCommand can be undone.
 * @param {string} text
 */
const type = text => document.execCommand("insertText", false, text);

const lineStart = () => area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;

/** @param {boolean} outwards */
function indent(outwards) {
  if (!outwards && area.selectionStart === area.selectionEnd) return void type("    ");
  const start = lineStart(), lines = area.value.slice(start, area.selectionEnd);
  const moved = outwards ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, "    ");
  const selected = area.selectionStart !== area.selectionEnd;
  if (moved === lines) return;
  area.selectionStart = start;
  type(moved);
  if (selected) area.selectionStart = start;
}

let escaped = false; // Tab then leaves the editor
area.addEventListener("keydown", event => {
  const leaving = escaped;
  escaped = event.key === "Escape" || escaped && event.key === "Shift";
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "Tab" && !leaving) indent(event.shiftKey);
  else if (event.key === "Enter") type("\n" + area.value.slice(lineStart(), area.selectionStart).match(/^[ \t]*/));
  else return;
  event.preventDefault();
});
area.addEventListener("scroll", paint);
new ResizeObserver(paint).observe(area);
