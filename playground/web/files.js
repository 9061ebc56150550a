// The tabs of a project's files. Their order is the order of linking.

import { attempt, byId, element, on, tag } from "./dom.js";
import * as editor from "./editor.js";
import { checkName, isCompiled, readFiles } from "./project.js";

/** @import { SourceFile } from "./project.js" */

const nameBox = element("name", HTMLInputElement), libraryBox = element("library", HTMLInputElement);

/** @type {SourceFile[]} */
let files = [];
/** @type {SourceFile} */
let current;
/** @type {SourceFile | undefined} */
let dragged;
let changed = () => {};

/** @param {() => void} listener is called after any change to the files, their order or their text */
export function onChange(listener) {
  changed = listener;
  editor.onInput(listener);
}

/** @param {SourceFile[]} all a project's, which are changed in place */
export function show(all) {
  files = all;
  select(files.find(file => isCompiled(file) && /\bmain\s*\(/.test(file.text)) ?? files[0]);
}

/** @param {SourceFile} file */
export function select(file) {
  const hadFocus = byId("tabs").contains(document.activeElement);
  current = file;
  const tabs = files.map(tab), index = files.indexOf(file);
  byId("tabs").replaceChildren(...tabs);
  if (hadFocus) tabs[index].focus();
  tabs[index].scrollIntoView({ block: "nearest" });
  nameBox.value = file.name;
  libraryBox.value = file.library;
  libraryBox.disabled = !isCompiled(file);
  // Not the disabled attribute: a focused button that gets it loses the focus.
  byId("earlier").ariaDisabled = String(index === 0);
  byId("later").ariaDisabled = String(index === files.length - 1);
  element("remove", HTMLButtonElement).disabled = files.length === 1;
  editor.edit(file);
}

/** @param {SourceFile} file */
function tab(file) {
  const position = isCompiled(file) ? `${files.filter(isCompiled).indexOf(file) + 1} ` : "";
  const button = tag("button", "", tag("small", "", position), file.name, tag("small", "", file.library && ` in ${file.library}`));
  button.value = file.name;
  button.ariaPressed = String(file === current);
  button.draggable = true;
  on(button, "click", () => select(file));
  button.addEventListener("dragstart", event => {
    dragged = file;
    event.dataTransfer?.setData("application/x-tab", file.name); // WebKit starts no drag without data
  });
  on(button, "dragend", () => dragged = undefined);
  button.addEventListener("dragover", event => dragged && event.preventDefault());
  on(button, "drop", () => dragged && move(dragged, files.indexOf(file)));
  return button;
}

/** @param {SourceFile} file the one to show after a change */
function commit(file) {
  select(file);
  changed();
}

/**
 * @param {SourceFile} file
 * @param {number} to
 */
function move(file, to) {
  if (to < 0 || to >= files.length) return;
  files.splice(files.indexOf(file), 1);
  files.splice(to, 0, file);
  commit(file);
}

/** @param {boolean} shown */
function showSettings(shown) {
  byId("file-settings").hidden = !shown;
  byId("settings").ariaExpanded = String(shown);
}

/**
 * Makes a button ask for files from disk.
 * @param {string} button
 * @param {string} input
 * @param {(chosen: File[]) => Promise<void>} use
 */
export function picker(button, input, use) {
  const box = element(input, HTMLInputElement);
  on(button, "click", () => box.click());
  on(box, "change", async () => {
    const chosen = [...box.files ?? []];
    if (chosen.length > 0) await attempt(() => use(chosen));
    box.value = ""; // or choosing the same files again would be no change
  });
}

on("earlier", "click", () => move(current, files.indexOf(current) - 1));
on("later", "click", () => move(current, files.indexOf(current) + 1));
on("settings", "click", () => showSettings(byId("file-settings").hidden));
on("add", "click", () => {
  let n = 1;
  while (files.some(file => file.name.toLowerCase() === `file${n}.m`)) n++;
  files.push({ name: `File${n}.m`, library: "", text: "" });
  showSettings(true);
  commit(files[files.length - 1]);
  nameBox.focus();
  nameBox.select();
});
on("remove", "click", () => {
  if (current.text && !confirm(`Remove ${current.name}?`)) return;
  const index = files.indexOf(current);
  files.splice(index, 1);
  commit(files[Math.max(0, index - 1)]);
});
on(nameBox, "change", () => {
  const name = nameBox.value.trim();
  nameBox.value = current.name; // in case the new one is refused
  checkName(name, files.filter(file => file !== current));
  current.name = name;
  commit(current);
});
on(libraryBox, "change", () => {
  current.library = libraryBox.value.trim();
  commit(current);
});
picker("include", "included", async chosen => {
  files.push(...await readFiles(chosen, files));
  commit(files[files.length - 1]);
});
