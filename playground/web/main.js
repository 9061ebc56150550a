// Opens, saves and shares programs. The page's address always names the one that is open.

import { attempt, byId, element, notify, on, tag } from "./dom.js";
import * as editor from "./editor.js";
import * as files from "./files.js";
import { encode, newProject, readFiles } from "./project.js";
import * as session from "./session.js";
import * as shelf from "./shelf.js";

/** @import { Project } from "./project.js" */

const chooser = element("programs", HTMLSelectElement), trace = element("trace", HTMLSelectElement);
const arc = element("arc", HTMLInputElement), merge = element("merge", HTMLInputElement), link = element("link", HTMLInputElement);

let address = "";
/** @type {Project} */
let project;

function drawChooser() {
  const groups = { "Your programs": shelf.listMine(), "Lessons": shelf.listLessons() };
  const listed = Object.values(groups).flat().some(([a]) => a === address);
  chooser.replaceChildren(...listed ? [] : [new Option(`${project.title} (not saved)`, address)]);
  for (const [label, entries] of Object.entries(groups).filter(([, entries]) => entries.length > 0)) {
    chooser.append(Object.assign(tag("optgroup", "", ...entries.map(([a, title]) => new Option(title, a))), { label }));
  }
  chooser.value = address;
  byId("rename").hidden = byId("delete").hidden = !shelf.isMine(address);
}

/**
 * @param {string} at
 * @param {Project} next
 */
function open(at, next) {
  [address, project] = [at, next];
  history.replaceState(null, "", "#" + address);
  [arc.checked, merge.checked, trace.value] = [project.arc, project.merge, project.trace];
  link.hidden = true;
  notify("");
  session.open(project);
  files.show(project.files);
  drawChooser();
}

/** @param {string} at */
const openAddress = async at => open(at, await shelf.load(at));

/** Opens what the page's address names. If that fails, the student still gets a program. */
async function followAddress() {
  try {
    await openAddress(location.hash.slice(1) || shelf.lastAddress());
  } catch (error) {
    if (project) history.replaceState(null, "", "#" + address);
    else await openAddress(shelf.lastAddress());
    throw error;
  }
}

/** Saves the open program. A lesson or a link becomes a program of one's own first. */
function save() {
  const copied = !shelf.isMine(address);
  link.hidden = true;
  session.outdate();
  if (copied) {
    address = shelf.newAddress();
    project.title = shelf.freeTitle(`${project.title} (my copy)`);
    history.replaceState(null, "", "#" + address);
  }
  try {
    shelf.save(address, project);
  } finally {
    if (copied) drawChooser();
  }
}

/** @param {Project} next */
function create(next) {
  next.title = shelf.freeTitle(next.title);
  open(shelf.newAddress(), next);
  save();
  drawChooser();
}

/** @param {File[]} chosen */
async function openFiles(chosen) {
  const read = await readFiles(chosen, []);
  create(newProject(read[0].name.replace(/\.\w+$/, ""), read));
  if (read.length > 1) notify("The files are linked in the order of their tabs. Move them to match your project's Compile Sources.");
}

files.onChange(() => attempt(save));
for (const control of [arc, merge, trace]) {
  on(control, "change", () => {
    Object.assign(project, { arc: arc.checked, merge: merge.checked, trace: trace.value });
    save();
  });
}
on(chooser, "change", () => openAddress(chooser.value));
on("new", "click", () => {
  create(newProject("Untitled", [{ name: "main.m", library: "", text: "" }]));
  editor.focus();
});
files.picker("open", "opened", openFiles);
addEventListener("dragover", event => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", event => {
  const dropped = [...event.dataTransfer?.files ?? []];
  if (dropped.length === 0) return;
  event.preventDefault();
  attempt(() => openFiles(dropped));
});
on("rename", "click", () => {
  project.title = prompt("Name this program", project.title)?.trim() || project.title;
  shelf.save(address, project);
  drawChooser();
});
on("delete", "click", () => {
  if (!confirm(`Delete “${project.title}”?`)) return;
  shelf.remove(address);
  return openAddress(shelf.firstAddress);
});
on("share", "click", async () => {
  link.value = new URL("#code=" + await encode(project), location.href).href;
  link.hidden = false;
  link.select();
  // A page that is not served over HTTPS has no clipboard, and a browser may refuse it.
  const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  byId("status").textContent = copied ? "The link is copied." : "Copy the link.";
});
on("dismiss", "click", () => notify(""));
on(window, "hashchange", followAddress);
// Otherwise the next key pressed here would save over what the other tab wrote.
shelf.watch(changed => attempt(() => changed === address ? openAddress(address) : drawChooser()));

await attempt(followAddress);
byId("status").textContent = "Loading…";
await attempt(async () => {
  await session.prepare();
  if (byId("status").textContent === "Loading…") byId("status").textContent = "Ready.";
});
