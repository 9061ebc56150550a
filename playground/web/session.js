// Runs the open project, and shows its output or its steps.

import { attempt, byId, element, notify, on } from "./dom.js";
import * as editor from "./editor.js";
import * as files from "./files.js";
import * as output from "./output.js";
import { Runner } from "./runner.js";

/** @import { Project } from "./project.js" */
/** @import { Outcome } from "./runner.js" */

const frame = element("steps", HTMLIFrameElement);

/** @type {Project} */
let project;

/** @type {Runner | undefined} */
let spare;

/** Starts the next run's worker ahead of time, so that Run need not wait for it. */
export async function prepare() {
  const runner = spare ??= new Runner();
  await runner.ready;
  document.body.dataset.ready = String(runner === spare);
}

/** @type {{ runner: Runner, outcome?: Outcome, stale?: boolean, framed?: boolean } | undefined} The latest run, which has no outcome while it goes on. */
let latest;

/** @param {string} text */
const setStatus = text => byId("status").textContent = text;

/** @param {string} view "code", "output" or "steps". A wide screen shows the code in all three. */
export function setView(view) {
  document.body.dataset.view = view;
  for (const button of byId("views").querySelectorAll("button")) button.ariaPressed = String(button.value === view);
}

/** @param {boolean} running */
const setRunning = running => element("stop", HTMLButtonElement).disabled = !running;

function discard() {
  latest?.runner.stop();
  latest = undefined;
  setRunning(false);
}

/** @param {Project} next */
export function open(next) {
  discard();
  project = next;
  output.show("", "Read the code and predict what it prints. Then press Run, or Steps to follow the runtime.");
  setStatus("");
  setView("code");
}

/** Notes that the latest run is no longer that of the project as it stands. */
export function outdate() {
  if (!latest) return;
  latest.stale = true;
  if (latest.outcome) setStatus("Changed since this run.");
}

/**
 * Opens a file at a line, and returns whether the project has it.
 * @param {"step" | "error"} kind
 * @param {{ file?: string, line?: number }} place
 */
function markLine(kind, { file: name, line }) {
  const file = line && !latest?.stale ? project.files.find(f => f.name === name) : undefined;
  if (file) files.select(file);
  editor.mark(file && line ? { file, line, kind } : undefined);
  return Boolean(file);
}

/**
 * @param {Outcome} outcome
 * @param {number} milliseconds
 */
function report(outcome, milliseconds) {
  output.show(outcome.text, outcome.error ? "" : "The program printed nothing.");
  if (!outcome.error) return void setStatus(`Ran in ${Math.ceil(milliseconds)} ms${outcome.status ? `, with exit status ${outcome.status}` : ""}.`);
  setStatus(outcome.recorded ? "Ended with an error." : "Did not compile.");
  const go = () => {
    setView("code");
    markLine("error", outcome);
    editor.focus();
  };
  output.fault(outcome.error, markLine("error", outcome) ? { label: `Go to ${outcome.file}, line ${outcome.line}`, go } : undefined);
}

/** @param {boolean} thenStep */
async function run(thenStep) {
  const start = performance.now();
  discard();
  const mine = latest = { runner: spare ?? new Runner() };
  spare = undefined;
  document.body.dataset.ready = "false";
  notify("");
  editor.mark(undefined);
  output.show("");
  setStatus("Running…");
  setRunning(true);
  setView("output");
  try {
    const outcome = await mine.runner.run(project, output.print);
    Object.assign(mine, { outcome });
    report(outcome, performance.now() - start);
    if (thenStep && outcome.recorded) await showSteps();
  } catch (error) {
    discard();
    setStatus("Ended with an error.");
    output.fault(error instanceof Error ? error.message : String(error));
  }
  setRunning(false);
  attempt(prepare);
}

async function showSteps() {
  const shown = latest;
  if (!shown?.outcome?.recorded || shown.stale) return run(true);
  if (!shown.framed) {
    const page = await shown.runner.page();
    // Out of the document, the frame takes its page without adding to the browser's history.
    const parent = frame.parentElement;
    frame.remove();
    frame.srcdoc = page;
    parent?.append(frame);
    shown.framed = true;
  }
  setView("steps");
  frame.focus();
}

const runAgain = () => run(document.body.dataset.view === "steps");
on("run", "click", runAgain);
addEventListener("keydown", event => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  attempt(runAgain);
});
on("stop", "click", () => {
  discard();
  setStatus("Stopped.");
  return prepare();
});
on("view-code", "click", () => setView("code"));
on("view-output", "click", () => setView("output"));
on("view-steps", "click", showSteps);
on(frame, "load", () => document.body.dataset.view === "steps" && frame.contentWindow?.focus());
addEventListener("message", event => event.source === frame.contentWindow && latest?.framed && !latest.stale && markLine("step", event.data));
