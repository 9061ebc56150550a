
"use strict";
// Draws the run at one step. Text from the run only ever goes into text nodes.

const run = JSON.parse(document.getElementById("run").textContent);
const none = -1;
const limits = { classes: 8, ancestors: 7, lists: 10, names: 14, cache: 8, loads: 8, owners: 6, entries: 10, lookBack: 300 };

const byId = id => document.getElementById(id);
const number = n => n.toLocaleString("en");
const count = (n, one, many = one + "s") => `${number(n)} ${n === 1 ? one : many}`;
const valueAt = (history, step, before) => history?.findLast(change => change.at <= step)?.is ?? before;
const during = (spans, step) => (spans ?? []).filter(s => s.from <= step && !(s.to <= step));

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}
const tag = (name, attributes, ...children) => fill(document.createElement(name), attributes, children);
const shape = (name, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
const classes = (...names) => ({ class: names.filter(Boolean).join(" ") });
const div = (names, ...children) => tag("div", classes(names), children);
const hint = text => tag("p", classes("hint"), text);
const heading = (text, detail) => tag("h3", {}, text, " ", tag("small", {}, detail));
const show = (id, ...children) => byId(id).replaceChildren(...children.flat(Infinity).filter(Boolean));

// some draws the first items, and says how many it left out.
function some(items, limit, draw, noun) {
  return [items.slice(0, limit).map(draw), items.length > limit && hint(`and ${number(items.length - limit)} more ${noun}`)];
}

// recent returns what the latest steps had in one field, the newest first.
function recent(step, field) {
  const steps = run.steps.slice(Math.max(0, step - limits.lookBack), step + 1).reverse();
  return [...new Set(steps.map(s => s[field]))].filter(i => i !== none);
}

// The class graph.

const exists = (i, step) => valueAt(run.classes[i]?.exists, step, false);
const superOf = (i, step) => valueAt(run.classes[i].super, step, none);

function ancestry(i, step) {
  const chain = new Set();
  for (; i !== none && !chain.has(i); i = superOf(i, step)) chain.add(i);
  return [...chain];
}

// chooseRows returns the classes to draw, each below its superclass.
function chooseRows(step, focus, present) {
  const parents = new Map();
  const candidates = [focus, ...[...recent(step, "class"), ...present].filter(i => !run.classes[i].system).slice(0, 4 * limits.classes)];
  for (const i of candidates.filter(i => exists(i, step)).slice(0, 4 * limits.classes)) {
    const chain = ancestry(i, step);
    if (present.length > limits.classes) chain.splice(limits.ancestors, Math.max(0, chain.length - limits.ancestors - 1));
    if (parents.size > 0 && parents.size + chain.filter(c => !parents.has(c)).length > limits.classes) continue;
    chain.forEach((c, at) => parents.has(c) || parents.set(c, chain[at + 1] ?? none));
  }
  const rows = [], ordered = [...parents.keys()].sort((a, b) => a - b);
  const place = parent => {
    for (const index of ordered.filter(c => parents.get(c) === (parent?.index ?? none))) {
      const row = { index, parent, depth: parent ? parent.depth + 1 : 0, y: (rows.at(-1)?.y ?? -54) + (parent ? 54 : 78) };
      row.root = parent?.root ?? row;
      rows.push(row);
      place(row);
    }
  };
  place(undefined);
  return rows;
}

const ruler = document.createElement("canvas").getContext("2d");

// label cuts out the middle of a text that is too wide, since names often differ only at one end.
function label(text, x, y, width, kind, size) {
  const font = ruler.font = size + " system-ui, sans-serif", letters = [...text];
  for (let keep = letters.length - 1; keep > 1 && ruler.measureText(text).width > width; keep--) {
    text = [...letters.slice(0, Math.ceil(keep / 2)), "…", ...letters.slice(-Math.floor(keep / 2))].join("");
  }
  return shape("text", { x, y, class: kind, style: "font: " + font }, text);
}

function drawClasses(step, focus) {
  const present = [...run.classes.keys()].filter(i => exists(i, step));
  const rows = chooseRows(step, focus, present), now = run.steps[step];
  const maxIndent = 4, height = 40, right = [214, 476], rail = 500;
  const left = (row, half) => 2 + 262 * half + 22 * Math.min(row.depth, maxIndent);
  const arrow = (d, kind, extra) => shape("path", { d, ...classes(kind, extra), "marker-end": `url(#${kind})` });
  const marker = id => shape("marker", { id, viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 5.5, markerHeight: 5.5, orient: "auto" }, shape("path", { d: "M0 0L8 4L0 8z" }));

  const node = (row, half) => {
    const c = run.classes[row.index], x = left(row, half), width = right[half] - x, here = exists(row.index, step);
    const tier = valueAt(c.halves[half].tier, step, "ro");
    const state = half ? ["metaclass"] : [c.image || "made at run time", valueAt(c.init, step, "")];
    const detail = here ? [...state, tier === "rwe" && "rwe"].filter(Boolean).join(" · ") : "not read yet";
    const hot = now.class === row.index && Boolean(now.meta) === Boolean(half);
    const button = half ? {} : { role: "button", tabindex: 0, "aria-pressed": row.index === focus, "data-focus": `class ${row.index}` };
    return shape("g", { ...classes("node", tier, hot && "hot", !here && "absent", row.index === focus && "chosen"), "data-class": row.index, ...button },
      shape("title", {}, `${c.name}: ${detail}`),
      shape("rect", { x, y: row.y, width, height, rx: 7 }),
      label((row.index === focus ? "▸ " : "") + c.name, x + 9, row.y + 18, width - 15, "name", c.name.length > 14 ? "600 12px" : "600 15px"),
      label(detail, x + 9, row.y + 33, width - 15, "detail", "12px"));
  };
  const pointers = row => {
    const middle = row.y + height / 2, all = [arrow(`M${right[0]} ${middle}H${left(row, 1)}`, "isa")];
    if (row.parent) {
      const skips = superOf(row.index, step) !== row.parent.index && "skips";
      for (const half of [0, 1]) {
        // Rows that are indented no further pass their parent on its left.
        const edge = left(row.parent, half), start = `M${left(row, half)} ${row.y + 9}`;
        all.push(arrow(start + (row.depth > maxIndent ? `h-12V${row.parent.y + height - 8}H${edge}` : `H${edge + 10}V${row.parent.y + height}`), "super", skips));
      }
    } else if (exists(row.index, step)) { // the root's loop
      all.push(arrow(`M${left(row, 1) + 60} ${row.y}v-16H${right[0] - 60}v16`, "super"));
    }
    if (exists(row.root.index, step)) {
      // Every metaclass's isa joins one rail, which the lowest row draws.
      const toRail = `M${right[1]} ${middle + 8}H${rail}`;
      all.push(row === rows.findLast(r => r.root === row.root)
        ? arrow(`${toRail}V${row.root.y + 10}H${right[1]}`, "isa") : shape("path", { d: toRail, class: "isa" }));
    }
    return all;
  };
  const drawn = rows.filter(row => exists(row.index, step)).length;
  show("classes",
    present.some(i => !run.classes[i].system && !rows.some(row => row.index === i)) &&
      hint(`Showing ${drawn} of ${number(present.length)} classes: the latest ones concerned, and their ancestors. A dotted arrow skips some. Program, below, has them all.`),
    shape("svg", { viewBox: `0 0 ${rail + 4} ${(rows.at(-1)?.y ?? 0) + height + 4}`, role: "group", "aria-label": "The classes and their metaclasses" },
      marker("super"), marker("isa"), rows.map(pointers), rows.map(row => [node(row, 0), node(row, 1)])));
}

// One class's lists.

function drawCards(ids, step, where) {
  const now = run.steps[step];
  return ["methods", "properties", "protocols"].map(kind => {
    const ofKind = ids.filter(i => run.lists[i].kind === kind), drawn = listsToDraw(ofKind, now);
    const winner = kind === "methods" && where !== "waiting" ? winners(ofKind, step) : undefined;
    const card = ([position, i]) => {
      const list = run.lists[i], hot = now.lists?.includes(i);
      // A base list stays in the ro when the rwe points to it too.
      const key = where === "ro" ? {} : { "data-key": `list ${i}` };
      return tag("div", { ...classes("card", list.origin, hot && "hot", wanted?.list === i && !wanted.name && "wanted"), ...key },
        tag("b", {}, where === "rwe" && `[${position}] `, list.label, kind !== "methods" && tag("small", {}, " " + kind)),
        drawRecords(i, step, winner));
    };
    return ofKind.length > 0 && div("cards", drawn.map(card), drawn.length < ofKind.length && hint(`and ${number(ofKind.length - drawn.length)} more lists`));
  });
}

function drawCache(half, name, step) {
  const now = run.steps[step], asked = now.cache !== undefined && half === run.classes[now.class].halves[now.meta ? 1 : 0];
  const hot = e => asked && e.selector === now.cache;
  const entries = during(half.cache, step).reverse().sort((a, b) => hot(b) - hot(a));
  const entry = e => !e.selector ? hint("entries from before the recording") :
    tag("div", classes("entry", hot(e) && "hot"), tag("span", classes("whole"), unbroken(e.selector)), tag("small", {}, " → " + (run.lists[e.list]?.label ?? "forward")));
  return div(asked ? "tier cache hot" : "tier cache", heading("cache", `of ${name}${entries.length ? "" : ": empty"}`), some(entries, limits.cache, entry, "entries"));
}

function drawHalf(half, name, step) {
  const tier = valueAt(half.tier, step, "ro"), ro = half.ro ?? [];
  const placed = place => (half.added ?? []).filter(i => valueAt(run.lists[i].place, step, "") === place);
  const outside = (place, title, detail) => {
    const ids = placed(place);
    return ids.length > 0 && div("tier waiting", heading(title, detail), drawCards(ids, step, "waiting"));
  };
  const attached = placed("rwe").sort((a, b) => run.lists[b].rank - run.lists[a].rank);
  const rwe = tier === "rwe"
    ? div("tier rwe", heading("rwe", "searched from [0]"), drawCards([...attached, ...ro], step, "rwe"))
    : div("tier absent", heading("no rwe", "lookups read the ro"));
  return div("", heading(name, ""),
    outside("waiting", "unattached", "waiting, oldest first"),
    outside("arriving", "attaching", "on the way to the rwe"),
    tier === "ro" ? div("tier absent", heading("no rw", "not realized")) : div("tier rw", heading("rw", "made at realization"), rwe),
    div("tier ro", heading("ro", ro.length ? "what was compiled" : "no lists"), drawCards(ro, step, "ro")),
    drawCache(half, name, step));
}

function drawLists(step, focus) {
  const c = run.classes[focus];
  show("lists-title", c ? ["Lists of " + c.name + " ", tag("small", {}, "a struck-out method is hidden, not gone")] : "Lists");
  show("lists", exists(focus, step)
    ? div("halves", drawHalf(c.halves[0], c.name, step), drawHalf(c.halves[1], c.name + " (meta)", step))
    : hint("No such class at this step."));
}

// The load queues.

function drawLoads(step) {
  const call = done => load => tag("span", { ...classes("entry call", done && "done", (done ? load.to : load.from) === step && "hot"), "data-key": `load ${load.from}` }, load.method, tag("small", {}, " in " + load.image));
  const row = (name, cards) => div("queue", heading(name, ""), div("cards", cards));
  const queue = loads => loads.length ? some(loads, limits.loads, call(false), "calls") : hint("empty");
  const queued = during(run.loads, step);
  const called = run.loads.filter(load => load.called && load.to <= step).sort((a, b) => a.to - b.to);
  show("loads",
    row("classes", queue(queued.filter(load => !load.category))),
    row("categories", queue(queued.filter(load => load.category))),
    row("called", [called.length > limits.loads && hint(`${number(called.length - limits.loads)} earlier, then`),
      called.length ? called.slice(-limits.loads).map(call(true)) : hint("none yet")]));
}

// sliding runs draw, and lets each keyed element slide from where it was.
function sliding(draw) {
  const keyed = () => [...document.querySelectorAll("[data-key]")];
  const before = new Map(keyed().map(e => [e.dataset.key, e.getBoundingClientRect()]));
  draw();
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  for (const [element, to] of keyed().map(e => [e, e.getBoundingClientRect()])) {
    const from = before.get(element.dataset.key);
    if (from) element.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, { duration: 350, easing: "ease-in-out" });
  }
}
