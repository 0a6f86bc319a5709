// The strategy page: it shows the pupil's work, has it run, and shows the report.
// Every score, and every word about one, comes from strategy_page.py.
/* exported begin */
/* global byId, drawItem, drawLines, element, onFailedLoad, percent, runInWorker, startWorker */
/* global changeWork, forgetWork, onChangeElsewhere, storedWork */
"use strict";

const MOST_SCORES = 6;

let runtime = null;
let python = "starting"; // Later it is "ready", "running" or "starting again".
let isRunWanted = false; // A Run that cannot start at once waits its turn.
let lastRun = null; // The work as it was when the report below was asked for.

async function begin(downloaded) {
  runtime = downloaded;
  await startWorker(runtime);
  byId("loading").hidden = true;
  setPython("ready");
}

function startPythonAgain() {
  setPython("starting again");
  begin(runtime).catch((error) => {
    setPython("starting");
    byId("loading").hidden = false;
    onFailedLoad(error);
  });
}

function setPython(state) {
  python = state;
  if (python === "ready" && isRunWanted) run();
  showStatus();
}

function isAsItWasRun() {
  return lastRun?.code === storedWork().code && lastRun.limit === storedWork().limit;
}

function askForARun() {
  byId("run").focus(); // Otherwise an iPad's keyboard stays open, and covers the score.
  if (python === "running" && isAsItWasRun()) return;
  isRunWanted = true;
  setPython(python);
}

async function run() {
  const thisRun = { ...storedWork() };
  lastRun = thisRun;
  isRunWanted = false;
  python = "running";
  clearReport();

  // Start again may be pressed meanwhile, and then the next pupil must see nothing of this run.
  const report = await runInWorker(thisRun.code, thisRun.limit);
  if (lastRun === thisRun) showReport(report);
  if (report.needsRestart) {
    startPythonAgain();
  } else {
    setPython("ready");
  }
}

function showStatus() {
  let text = "";
  if (python === "starting again") {
    text = "Python is starting again. You can go on typing.";
  } else if (python === "running" && lastRun) {
    text = "Running...";
  } else if (lastRun && !isAsItWasRun()) {
    text = "What is below is from before your change. Run it again.";
  }
  if (isRunWanted) text += " Your code will run as soon as Python is ready.";
  // A screen reader would say the same text again after every key.
  if (byId("status").textContent !== text) byId("status").textContent = text;
}

function clearReport() {
  for (const id of ["error", "score", "bars", "printed", "round-shown", "handed-in"]) byId(id).replaceChildren();
  for (const id of ["error", "printing", "guesses"]) byId(id).hidden = true;
  drawLines(0);
}

function showReport({ error, line, score, remarks, printed, isBest, bars, forTheList, round }) {
  changeWork({ ran: { code: lastRun.code, failed: Boolean(error) } });
  byId("printed").textContent = printed;
  byId("printing").hidden = printed === "";
  byId("round-shown").append(...round.map(drawItem));
  byId("guesses").hidden = round.length === 0;
  if (error) {
    byId("error").append(element("b", "", "Your code: "), error);
    byId("error").hidden = false;
    if (lastRun.code === storedWork().code) drawLines(line);
  }
  if (score) byId("score").append(element("p", isBest ? "correct" : "", score));
  if (remarks) byId("score").append(element("p", "notice", remarks));
  if (score) {
    showBars(bars);
    const { scores } = storedWork();
    if (scores[0] !== forTheList) changeWork({ scores: [forTheList, ...scores].slice(0, MOST_SCORES) });
    showWork(false);
  }
  if (document.hasFocus() && document.activeElement === byId("run")) {
    byId(error ? "error" : "bars").scrollIntoView({ block: "nearest" });
  }
}

function showBars(bars) {
  const table = byId("bars-table").content.cloneNode(true);
  for (const { name, average, worst, length, isYours } of bars) {
    const bar = element("div", length > 1 ? "length too-long" : "length");
    bar.style.width = percent(Math.min(length, 1));
    const cells = [element("td", "", name, bar), element("td", "", average), element("td", "", worst)];
    table.querySelector("tbody").append(element("tr", isYours ? "yours" : "", ...cells));
  }
  byId("bars").append(table);
}

// Only a new element has an empty Undo, which would otherwise bring the last pupil's text back.
function renew(id, text) {
  byId(id).replaceWith(byId(id).cloneNode(true));
  byId(id).value = text;
}

function showWork(wasCleared) {
  const { code, limit, name, scores } = storedWork();
  if (wasCleared || byId("name").value !== name) renew("name", name);
  if (wasCleared || byId("code").value !== code) {
    renew("code", code);
    lastRun = null;
    isRunWanted = false;
    clearReport();
  }
  for (const choice of document.querySelectorAll("#limits input")) choice.checked = Number(choice.value) === limit;
  byId("scores").replaceChildren(...scores.map((text) => element("li", "", text)));
  byId("progress-so-far").hidden = scores.length === 0;
  showStatus();
}

// Each field has the name under which its value is stored.
function noteChange({ target: { name, value } }) {
  changeWork({ [name]: name === "limit" ? Number(value) : value });
  if (name === "code") drawLines(0);
  byId("handed-in").textContent = "";
  showStatus();
}

function askIfSure(isAsking) {
  byId("sure").hidden = !isAsking;
  byId("start-again").hidden = isAsking;
  byId(isAsking ? "not-sure" : "start-again").focus();
}

function startAgain() {
  forgetWork();
  showWork(true);
  askIfSure(false);
  byId("run").focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

showWork(false);
drawLines(0);
onChangeElsewhere(showWork);
document.addEventListener("input", noteChange);
byId("run").addEventListener("click", askForARun);
byId("start-again").addEventListener("click", () => askIfSure(true));
byId("not-sure").addEventListener("click", () => askIfSure(false));
byId("clear").addEventListener("click", startAgain);
