
// Lists the images, and the classes and categories of each. The list is built
// once, an image when it is opened, and a step changes only its marks.

const rowsAtOnce = 100;

/**
 * @param {HTMLElement} button
 * @param {() => void} open
 * @param {Child[]} details
 */
function programRow(button, open, details) {
  button.addEventListener("click", open);
  return tag("li", {}, button, " ", tag("small", {}, details));
}

/** @param {Half} half */
const listsOf = half => [...half.ro ?? [], ...half.added ?? []];

/** @param {number} i */
function classRow(i) {
  const { name, halves } = run.classes[i], base = halves.map(half => (half.ro ?? []).map(l => run.lists[l]));
  const merged = [...new Set(base.flat().flatMap(list => list.merged ?? []))].filter(Boolean);
  return programRow(tag("button", { class: "link", "data-chooses": i }, name), () => choose(i), [
    base[1].some(list => list.kind === "methods" && list.names.includes("load")) && "+load · ",
    merged.length > 0 && `merged with ${merged.join(", ")} · `,
    tag("span", { "data-state": i }),
  ]);
}

/** @param {Category} category */
function chooseCategory({ class: i, label }) {
  const list = run.classes[i].halves.flatMap(listsOf).find(l => run.lists[l].label === label);
  choose(i, list === undefined ? undefined : { list });
}

/** @param {Category} category */
function categoryRow(category) {
  if (category.class === none) return tag("li", {}, category.label, " ", tag("small", {}, "dropped: its class is missing"));
  return programRow(tag("button", classes("link"), category.label), () => chooseCategory(category), [category.load && "+load"]);
}

/**
 * Draws a numbered list that grows on request, since an app has thousands of classes.
 * @template T
 * @param {string} title
 * @param {T[] | undefined} items
 * @param {(item: T) => HTMLElement} row
 */
function growing(title, items, row) {
  if (!items) return undefined;
  const list = tag("ol", {}), more = tag("button", classes("link"));
  const grow = () => {
    list.append(...items.slice(list.children.length, list.children.length + rowsAtOnce).map(row));
    more.textContent = `and ${number(items.length - list.children.length)} more`;
    more.hidden = list.children.length === items.length;
  };
  more.addEventListener("click", () => { grow(); markProgram(step); });
  grow();
  return [heading(title, ""), list, more];
}

/**
 * @param {RunImage} image
 * @param {number} n
 */
function imageEntry(image, n) {
  const size = `${count(image.classes?.length ?? 0, "class", "classes")}, ${count(image.categories?.length ?? 0, "category", "categories")}`;
  const entry = tag("details", {}, tag("summary", { "data-image": n }, tag("b", {}, image.name), " ", tag("small", {}, size, tag("span", {}))));
  const fill = () => entry.children.length === 1 &&
    entry.append(div("", growing("Classes", image.classes, classRow), growing("Categories", image.categories, categoryRow)));
  entry.addEventListener("toggle", () => { fill(); markProgram(step); });
  if (!image.system && run.images.length <= 8) {
    fill();
    entry.toggleAttribute("open");
  }
  return entry;
}

/** @param {number} step */
function markProgram(step) {
  const each = (/** @type {string} */ attribute, /** @type {(element: Element, value: number) => void} */ mark) =>
    byId("program").querySelectorAll(`[${attribute}]`).forEach(element => mark(element, Number(element.getAttribute(attribute))));
  each("data-image", (summary, n) => {
    const image = run.images[n];
    summary.classList.toggle("hot", run.steps[step].image === n);
    summary.querySelector("span")?.replaceChildren(step < image.from ? " · not mapped yet" : during([image], step).length ? "" : " · unloaded");
  });
  each("data-chooses", (button, i) => button.setAttribute("aria-current", String(i === shownClass)));
  each("data-state", (state, i) => state.replaceChildren(exists(i, step) ? valueAt(run.classes[i].halves[0].tier, step, "unrealized") : "absent"));
}

show("program", run.images.map(imageEntry));
