
// Draws the records of a list, and keeps what the reader has asked to see of them.

/** @typedef {{ list: number, name?: string }} Wanted */

/** @type {Wanted | undefined} What a search led to, until the next step. */
let wanted;

/** @type {Set<number>} The lists that are shown in full. */
const expanded = new Set();

/** The class whose lists are drawn. */
let shownClass = none;

/**
 * Shows a class's lists, at this step if it has them by now, and otherwise at the first step that it does.
 * @param {number} i the class
 * @param {Wanted} [record]
 */
function choose(i, record) {
  const places = record && run.lists[record.list].place;
  const arrives = places?.find(place => place.is)?.at ?? run.classes[i].exists?.find(change => change.is)?.at ?? step;
  if (!exists(i, step) || places && !valueAt(places, step, "")) go(arrives);
  wanted = record;
  draw(i);
}

/**
 * Returns the first lists of one kind, and any later one that is asked about, each with its position.
 * @param {number[]} ids
 * @param {Step} now
 */
function listsToDraw(ids, now) {
  return [...ids.entries()].filter(([position, i]) => position < limits.lists || now.lists?.includes(i) || wanted?.list === i);
}

/**
 * Returns the list in which a search finds each name.
 * @param {number[]} ids in search order
 * @param {number} step
 * @returns {Map<string, number>}
 */
function winners(ids, step) {
  return new Map(ids.toReversed().flatMap(i => {
    const { names, edits = [] } = run.lists[i], removed = edits.filter(edit => edit.at <= step && edit.is.removed).map(edit => names[edit.is.index]);
    return names.filter(name => !removed.includes(name)).map(name => [name, i]);
  }));
}

/**
 * Draws the first records of a list, and any others that the step or a search is about.
 * @param {number} i the list
 * @param {number} step
 * @param {Map<string, number>} [winner] absent where nothing hides anything
 */
function drawRecords(i, step, winner) {
  const list = run.lists[i], now = run.steps[step], hot = now.lists?.includes(i);
  const probes = hot && now.probes || [];
  const changes = (list.edits ?? []).filter(change => change.at <= step);
  const subject = !hot ? none : changes.find(change => change.at === step)?.is.index ?? list.names.indexOf(now.selector ?? "");
  const isWanted = (/** @type {number} */ index) => wanted?.list === i && wanted.name === list.names[index];
  const changeOf = (/** @type {number} */ index) => changes.findLast(change => change.is.index === index)?.is.note;

  const shown = [...list.names.keys()].filter(index => expanded.has(i) || index < limits.names ||
    index === subject || isWanted(index) || changeOf(index) || probes.some(probe => probe.index === index));
  const record = (/** @type {number} */ index) => {
    const name = list.names[index];
    // Every +load runs, so none counts as hidden. Duplicates in one list are neighbours.
    const hidden = winner && name !== "load" && (winner.get(name) !== i || list.names[index - 1] === name);
    const notes = [
      list.merged && "from " + (list.merged[index] || list.label),
      changeOf(index),
      ...probes.map((probe, n) => probe.index === index && `probe ${n + 1}: ${probe.kind}`),
    ].filter(Boolean).join(" · ");
    return tag("div", classes("entry", hidden && "hidden", index === subject && "hot", isWanted(index) && "wanted"),
      (list.merged || probes.length > 0) && tag("span", classes("index"), `[${index}] `),
      tag(hidden ? "s" : "span", { class: "whole", ...hidden && { title: "hidden by one in front, or removed" } }, unbroken(name)),
      notes && [" ", tag("small", classes("whole"), notes)]);
  };
  const more = tag("button", { class: "link", "data-focus": `more ${i}` },
    expanded.has(i) ? "show fewer" : `and ${number(list.names.length - shown.length)} more`);
  more.addEventListener("click", () => {
    if (!expanded.delete(i)) expanded.add(i);
    draw(shownClass);
  });
  return [shown.map(record), (expanded.has(i) || shown.length < list.names.length) && more];
}
