
// Moves between steps. The address holds the step, so one can be linked to.

const lastStep = run.steps.length - 1;
const skipped = new Set(); // topics that are switched off
// If notes ask questions, the steps to come would give the answers away.
const asksQuestions = run.steps.some(s => ["NOTE", "OUTPUT"].includes(s.topic) && s.text.endsWith("?"));
let step = 0, player;

// advance returns the step that is n stops away, or the furthest stop short of it.
function advance(from, n) {
  let reached = from;
  for (let i = from + Math.sign(n), left = Math.abs(n); left > 0 && i >= 0 && i <= lastStep; i += Math.sign(n)) {
    if (i === 0 || !skipped.has(run.steps[i].topic)) [reached, left] = [i, left - 1];
  }
  return reached;
}

function drawTimeline() {
  const rows = [advance(step, -40)];
  while (rows.length < 80 && advance(rows.at(-1), 1) !== rows.at(-1)) rows.push(advance(rows.at(-1), 1));
  show("timeline", rows.map(i => tag("li", { ...classes(i === step && "hot", i > step && (asksQuestions ? "veiled" : "future")), "data-topic": run.steps[i].topic, "data-step": i },
    tag("span", {}, String(i)), tag("span", {}, unbroken(run.steps[i].text)))));
  const list = byId("timeline"), current = list.querySelector(".hot");
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}

// latestClass returns the class of the nearest step, at or before this, that has one.
function latestClass() {
  let i = step;
  while (i > 0 && run.steps[i].class === none) i--;
  return Math.max(run.steps[i].class, 0);
}

function draw(chosen) {
  const focus = shownClass = chosen ?? latestClass();
  drawSentence(run.steps[step]);
  drawBand(step);
  byId("position").textContent = `step ${number(step)} of ${number(lastStep)}`;
  byId("slider").value = step;
  // Not the disabled attribute: a focused button that has it swallows the keys.
  byId("first").ariaDisabled = byId("back").ariaDisabled = step === 0;
  byId("last").ariaDisabled = step === lastStep;
  byId("next").ariaDisabled = advance(step, 1) === step;
  drawTimeline();
  markProgram(step);
  sliding(() => keepingFocus(() => {
    drawClasses(step, focus);
    drawLists(step, focus);
    drawLoads(step);
    drawAssociations(step);
    revealMarks(chosen !== undefined);
  }));
}

let addressTimer;
function go(to) {
  step = Math.max(0, Math.min(lastStep, Math.trunc(to) || 0));
  wanted = undefined;
  draw();
  if (location.protocol === "about:") return; // framed by the playground, with no address of its own
  // Safari throws if the history changes too often.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", "#" + step), 300);
}

function setPlaying(playing) {
  clearInterval(player);
  player = playing ? setInterval(() => advance(step, 1) === step ? setPlaying(false) : go(advance(step, 1)), 1500) : undefined;
  byId("play").textContent = playing ? "Pause" : "Play";
}

const actions = {
  first: () => go(0),
  last: () => go(lastStep),
  back: event => go(advance(step, event.shiftKey ? -100 : -1)),
  next: event => go(advance(step, event.shiftKey ? 100 : 1)),
  line: () => go(nextLine(step)),
  play: () => setPlaying(!player),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

// A presenter's remote sends PageUp and PageDown.
const keys = { Home: "first", End: "last", ArrowLeft: "back", ArrowRight: "next", PageUp: "back", PageDown: "next", p: "play", P: "play" };
if (!byId("line").hidden) keys.l = keys.L = "line";
document.addEventListener("keydown", event => {
  if (isTyping(event) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (Object.hasOwn(keys, event.key)) actions[keys[event.key]](event);
  else if (event.key === "/") findBox.focus();
  else if (["Enter", " "].includes(event.key) && event.target.dataset?.class) choose(Number(event.target.dataset.class));
  else return;
  event.preventDefault();
});

function onClick(id, attribute, handle) {
  byId(id).addEventListener("click", event => {
    const element = event.target.closest(`[data-${attribute}]`);
    if (element) handle(element.dataset[attribute], element);
  });
}
onClick("timeline", "step", i => go(Number(i)));
onClick("classes", "class", i => choose(Number(i)));
onClick("topics", "topic", (topic, button) => {
  if (!skipped.delete(topic)) skipped.add(topic);
  button.ariaPressed = !skipped.has(topic);
  draw();
});
byId("slider").addEventListener("input", event => go(event.target.valueAsNumber));
const followAddress = () => go(Number(location.hash.slice(1)));
window.addEventListener("hashchange", followAddress);

byId("title").textContent = document.title;
byId("slider").max = lastStep;
byId("omitted").hidden = run.omitted === 0;
byId("omitted").textContent = `This page holds the first ${count(lastStep, "step")}, and leaves out the ${number(run.omitted)} that follow. The text timeline has them all.`;
show("topics", [...new Set(run.steps.slice(1).map(s => s.topic))].map(topic =>
  tag("button", { class: "topic", "data-topic": topic, "aria-pressed": true, title: "Show or skip these steps" }, topic)));
// A run that is largely about associations has their table on top.
if (4 * run.steps.filter(s => s.owner !== none).length > lastStep) byId("associations-panel").style.order = -1;
followAddress();
