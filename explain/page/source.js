
// Shows the line of source that caused a step, and what the program has printed so far.

const sourceLines = new Map(Object.entries(run.files ?? {}).map(([name, text]) => [name, text.split("\n")]));
const outputSteps = [...run.steps.keys()].filter(i => run.steps[i].topic === "OUTPUT");

/** @param {Step} now */
function drawSource({ file = "", line = 0 }) {
  const around = 30, first = Math.max(0, line - around), lines = sourceLines.get(file)?.slice(first, line + around);
  byId("source-title").textContent = lines ? `${file}:${line}` : "Source";
  show("source", lines?.map((text, i) => tag("div", classes(first + i + 1 === line && "hot"), tag("span", classes("index"), String(first + i + 1)), tag("span", {}, text))) ??
    hint("No line of the program is running."));
  const view = byId("source"), hot = view.querySelector(".hot");
  if (!(hot instanceof HTMLElement)) return;
  const height = parseFloat(getComputedStyle(view).lineHeight), spare = Math.max(0, view.clientHeight - hot.offsetHeight);
  view.scrollTop = hot.offsetTop - height * Math.floor(spare / height / 2); // by whole lines, so that none is cut
}

/** @param {number} step */
function drawOutput(step) {
  const most = 200, printed = outputSteps.filter(i => i <= step);
  show("output",
    printed.length === 0 && hint("None yet."),
    printed.length > most && hint(`${number(printed.length - most)} earlier lines are in the timeline.`),
    printed.slice(-most).map(i => codeLines(run.steps[i].text, i === step)));
  byId("output").scrollTop = byId("output").scrollHeight;
}

/** @param {number} step */
function drawBand(step) {
  if (byId("band").hidden) return;
  const { file, line } = run.steps[step];
  drawSource(run.steps[step]);
  drawOutput(step);
  if (parent !== window) parent.postMessage({ file, line }, "*"); // the playground marks it in its editor
}

/**
 * Returns the first later step that another line caused, or the last step.
 * @param {number} from
 */
function nextLine(from) {
  const { file, line } = run.steps[from];
  const next = run.steps.findIndex((s, i) => i > from && s.line && (s.line !== line || s.file !== file) && !skipped.has(s.topic));
  return next === none ? run.steps.length - 1 : next;
}

byId("title").hidden = parent !== window && sourceLines.size > 0; // the playground names the program
byId("source-panel").hidden = byId("line").hidden = sourceLines.size === 0;
byId("band").hidden = sourceLines.size === 0 && outputSteps.length === 0;
