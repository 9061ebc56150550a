// The lessons, and the student's own programs in the browser's storage.
//
// Each has an address: "lesson=NAME" or "mine=ID", or for a link, "code=TEXT".
// Only a program of one's own is ever written, so an edit to any other makes a copy.

import { decode, parse } from "./project.js";

/** @import { Project } from "./project.js" */

const prefix = "objc-playground ", lastKey = prefix + "last";

export const firstAddress = "lesson=02-override";

/** @type {{ name: string, project: Project }[]} */
const lessons = await (await fetch("lessons.json")).json();

/** @param {string} address */
export const isMine = address => address.startsWith("mine=");

/** Returns everything in storage. A browser may be set to refuse it, which save then reports. */
function stored() {
  try {
    return /** @type {Record<string, string>} */ ({ ...localStorage });
  } catch {
    return {};
  }
}

/** @returns {[address: string, title: string][]} */
export const listLessons = () => lessons.map(({ name, project }) => ["lesson=" + name, project.title]);

/** @returns {[address: string, title: string][]} oldest first */
export const listMine = () => Object.entries(stored()).filter(([key]) => key.startsWith(prefix + "mine=")).sort()
  .map(([key, json]) => [key.slice(prefix.length), parse(json).title]);

/**
 * @param {string} address
 * @returns {Promise<Project>} a copy
 */
export async function load(address) {
  if (address.startsWith("code=")) return decode(address.slice("code=".length));
  if (isMine(address)) {
    const json = stored()[prefix + address];
    if (!json) throw new Error("That program is not saved in this browser. To pass a program on, use Link.");
    return parse(json);
  }
  const lesson = lessons.find(({ name }) => "lesson=" + name === address);
  if (!lesson) throw new Error("This address names no lesson or program.");
  return structuredClone(lesson.project);
}

/** Returns an address that no program has, and that sorts last. */
export const newAddress = () => `mine=${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;

/**
 * Numbers a title if one of the student's programs has it.
 * @param {string} title
 */
export function freeTitle(title) {
  const taken = new Set(listMine().map(([, t]) => t));
  let free = title;
  for (let n = 2; taken.has(free); n++) free = `${title} ${n}`;
  return free;
}

/**
 * @param {string} address
 * @param {Project} project
 */
export function save(address, project) {
  try {
    localStorage.setItem(prefix + address, JSON.stringify(project));
    localStorage.setItem(lastKey, address);
  } catch {
    throw new Error("This browser's storage is full or switched off, so your work is not saved. Use Link to keep it.");
  }
}

/** @param {string} address */
export const remove = address => localStorage.removeItem(prefix + address);

/** Returns the address to open when the page is given none: that of the latest work. */
export function lastAddress() {
  const all = stored();
  return all[prefix + all[lastKey]] ? all[lastKey] : firstAddress;
}

/**
 * Reports the programs that other tabs of the browser save.
 * @param {(address: string) => void} changed
 */
export function watch(changed) {
  addEventListener("storage", ({ key, newValue }) => newValue && key?.startsWith(prefix + "mine=") && changed(key.slice(prefix.length)));
}
