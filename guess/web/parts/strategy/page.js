// The strategy page: it keeps the pupil's work, has it run, and shows the report.
// Every score, and every word about one, comes from strategy_page.py.
/* exported begin */
/* global box, byId, drawItem, element, fitBox, keep, kept, markLine, onFailedLoad, percent */
/* global runInWorker, startWorker */
"use strict";

const WORK_KEY = "exact-guess/strategy";
const MOST_SCORES = 6;
const NEW_WORK = { code: box.defaultValue, limit: 100, name: "", scores: [] };

let runtime = null;
let python = "starting"; // Later it is "ready", "running" or "starting again".
let isRunWanted = false; // A Run that cannot start at once waits its turn.
let lastRun = null; // This has the code and the limit of the latest run, unless that was cleared.
let scores = [];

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

function limitChosen() {
  return Number(document.querySelector("#limits :checked").value);
}

function isAsItWasRun() {
  return lastRun?.code === box.value && lastRun.limit === limitChosen();
}

function askForARun() {
  byId("run").focus(); // Otherwise an iPad's keyboard stays open, and covers the score.
  if (python === "running" && isAsItWasRun()) return;
  isRunWanted = true;
  setPython(python);
}

async function run() {
  const thisRun = { code: box.value, limit: limitChosen() };
  lastRun = thisRun;
  isRunWanted = false;
  python = "running";
  box.scrollLeft = 0;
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
  for (const id of ["error", "score", "bars", "round-shown"]) byId(id).replaceChildren();
  byId("error").hidden = true;
  byId("guesses").hidden = true;
  markLine(0);
  showPrinted("");
}

function showPrinted(text) {
  byId("printed").textContent = text;
  byId("printing").hidden = text === "";
}

function showReport({ error, line, score, remarks, printed, isBest, bars, forTheList, round }) {
  showPrinted(printed);
  byId("round-shown").append(...round.map(drawItem));
  byId("guesses").hidden = round.length === 0;
  if (error) {
    byId("error").append(element("b", "", "Your code: "), error);
    byId("error").hidden = false;
    if (lastRun.code === box.value) markLine(line);
  }
  if (score) byId("score").append(element("p", isBest ? "correct" : "", score));
  if (remarks) byId("score").append(element("p", "notice", remarks));
  if (score) {
    showBars(bars);
    if (scores[0] !== forTheList) showScores([forTheList, ...scores].slice(0, MOST_SCORES));
    keepWork();
  }
  if (document.activeElement === byId("run")) {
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

function showScores(newScores) {
  scores = newScores;
  byId("scores").replaceChildren(...scores.map((text) => element("li", "", text)));
  byId("progress-so-far").hidden = scores.length === 0;
}

function keepWork() {
  const work = { code: box.value, limit: limitChosen(), name: byId("name").value, scores };
  keep("localStorage", WORK_KEY, work);
}

function showWork(work) {
  box.value = work.code;
  fitBox();
  for (const choice of document.querySelectorAll("#limits input")) {
    choice.checked = Number(choice.value) === work.limit;
  }
  byId("name").value = work.name;
  showScores(work.scores);
}

function noteChange(event) {
  if (event.target === box) markLine(0);
  byId("handed-in").textContent = "";
  keepWork();
  showStatus();
}

function askIfSure(isAsking) {
  byId("sure").hidden = !isAsking;
  byId("start-again").hidden = isAsking;
  byId(isAsking ? "not-sure" : "start-again").focus();
}

function startAgain() {
  showWork(NEW_WORK);
  keepWork();
  lastRun = null;
  isRunWanted = false;
  clearReport();
  showStatus();
  byId("handed-in").textContent = "";
  askIfSure(false);
  byId("run").focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

showWork({ ...NEW_WORK, ...kept("localStorage", WORK_KEY) });
document.addEventListener("input", noteChange);
byId("run").addEventListener("click", askForARun);
byId("start-again").addEventListener("click", () => askIfSure(true));
byId("not-sure").addEventListener("click", () => askIfSure(false));
byId("clear").addEventListener("click", startAgain);
