// Small helpers for the document. A program's text only ever goes into text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const byId = id => element(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function tag(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Tells the student something, until it is closed or replaced.
 * @param {string} text empty to say nothing
 */
export function notify(text) {
  byId("notice-text").textContent = text;
  byId("notice").hidden = !text;
}

/**
 * Listens for an event, and shows any error that its handler throws.
 * @param {EventTarget | string} target or its id
 * @param {string} type
 * @param {() => unknown} handle
 */
export function on(target, type, handle) {
  (typeof target === "string" ? byId(target) : target).addEventListener(type, () => attempt(handle));
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    notify(error instanceof Error ? error.message : String(error));
  }
}
