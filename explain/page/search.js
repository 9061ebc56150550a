
// Finds classes, categories, methods and steps.

/** @typedef {{ label: string, detail: string, exact: boolean, open: () => void }} Match */

const findBox = /** @type {HTMLInputElement} */ (byId("find"));
const matchesShown = 30;

/** Whether the text in the box has been searched for, so that the arrow keys can step again. */
let searched = false;

/**
 * Returns the classes, categories and records whose names have the text: whole
 * names first, and the program's before the system's.
 * @param {string} text in lower case
 */
function namesWith(text) {
  /** @type {Match[]} */
  const matches = [];
  const offer = (/** @type {string} */ label, /** @type {string} */ name, /** @type {string} */ detail, /** @type {() => void} */ open) => {
    if (label.toLowerCase().includes(text)) matches.push({ label, detail, open, exact: name.toLowerCase() === text });
  };
  const ordered = [...run.classes.entries()].filter(([, c]) => c.exists).sort(([, a], [, b]) => Number(a.system ?? 0) - Number(b.system ?? 0));
  for (const [i, c] of ordered) offer(c.name, c.name, `class in ${c.image || "no image"}`, () => choose(i));
  for (const image of run.images) {
    for (const category of (image.categories ?? []).filter(c => c.class !== none)) {
      offer(category.label, category.label, `category in ${image.name}`, () => chooseCategory(category));
    }
  }
  // A class's name alone does not bring up each of its methods.
  const spelled = /[[\] ]/.test(text);
  for (const [i, c] of ordered) {
    for (const [meta, half] of c.halves.entries()) {
      for (const list of listsOf(half)) {
        const { label, kind, names, merged } = run.lists[list];
        for (const [index, name] of names.entries()) {
          if (!spelled && !name.toLowerCase().includes(text)) continue;
          const open = () => choose(i, { list, name });
          if (kind === "methods") offer(`${meta ? "+" : "-"}[${merged?.[index] || label} ${name}]`, name, "", open);
          else offer(name, name, `${kind} of ${label}`, open);
        }
      }
    }
  }
  return matches.sort((a, b) => Number(b.exact) - Number(a.exact));
}

/** Lists what matches the box's text, and returns it. */
function search() {
  const text = findBox.value.trim().toLowerCase();
  const names = text ? namesWith(text) : [];
  const steps = text ? [...run.steps.keys()].filter(i => !skipped.has(run.steps[i].topic) && run.steps[i].text.toLowerCase().includes(text)) : [];
  const missing = text !== "" && names.length + steps.length === 0;
  findBox.classList.toggle("missing", missing);
  byId("find-status").textContent = !text ? "" : missing ? `Nothing matches “${findBox.value.trim()}”.` :
    `${count(names.length, "name")} and ${count(steps.length, "step")} match. Enter ${steps.length ? "goes to the next step" : "opens the first"}.`;
  show("found", names.slice(0, matchesShown).map(({ label, detail, open }) => {
    const button = tag("button", classes("link"), unbroken(label), " ", tag("small", {}, detail));
    button.addEventListener("click", open);
    return button;
  }), names.length > matchesShown && hint(`and ${number(names.length - matchesShown)} more`));
  return { names, steps };
}

/**
 * Reports whether a key belongs to the search box, and not to the steps.
 * @param {KeyboardEvent} event
 */
function isTyping(event) {
  return event.target === findBox && (event.key.length === 1 || !searched && findBox.value !== "");
}

findBox.addEventListener("input", () => {
  searched = false;
  search();
});
findBox.addEventListener("keydown", event => {
  if (event.key !== "Enter") return;
  searched = true;
  const { names, steps } = search();
  if (steps.length > 0) go(steps.find(i => i > step) ?? steps[0]);
  else names[0]?.open();
});
