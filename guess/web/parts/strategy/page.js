// Runs the strategy page: it shows the pupil's work, sends the code to be scored, and shows the
// report. The scores and the feedback all come from strategy_page.py.
/* exported begin */
/* global byId, drawItem, drawLines, element, onFailedLoad, percent, runInWorker, startWorker */
/* global changeWork, focusAndShow, forgetWork, onChangeElsewhere, scrollToShow, storedWork */
"use strict";

const MOST_SCORES = 6;

let runtime = null;
let python = "starting"; // Later it is "ready", "running" or "starting again".
let isRunWanted = false; // True while a click on Run is waiting for Python to be ready.
let lastRun = null; // The work as it was when the latest run started.

// Starts Python in a worker. start.js calls this once Pyodide has been downloaded.
async function begin(downloaded) {
  runtime = downloaded;
  await startWorker(runtime);
  byId("loading").hidden = true;
  setPythonState("ready");
}

// Starts a new worker after the old one had to be stopped.
function startPythonAgain() {
  setPythonState("starting again");
  begin(runtime).catch((error) => {
    setPythonState("starting");
    byId("loading").hidden = false;
    onFailedLoad(error);
  });
}

// Records what Python is doing, and starts a requested run if Python is now ready.
function setPythonState(state) {
  python = state;
  if (python === "ready" && isRunWanted) run();
  showStatus();
}

// Returns whether the code and the range are the same as in the latest run.
function isUnchangedSinceRun() {
  return lastRun?.code === storedWork().code && lastRun.limit === storedWork().limit;
}

// Handles the Run button: runs the code now, or as soon as Python is ready.
function requestRun() {
  focusAndShow(byId("run")); // Otherwise an iPad's keyboard stays open, and covers the score.
  if (python === "running" && isUnchangedSinceRun()) return;
  isRunWanted = true;
  setPythonState(python);
}

// Scores the pupil's code and shows the report.
async function run() {
  const thisRun = { ...storedWork() };
  lastRun = thisRun;
  isRunWanted = false;
  python = "running";
  clearReport();

  // If "Start again" is pressed during the run, the next pupil must not see its report.
  const report = await runInWorker(thisRun.code, thisRun.limit);
  if (lastRun === thisRun) showReport(report);
  if (report.needsRestart) {
    startPythonAgain();
  } else {
    setPythonState("ready");
  }
}

// Updates the status line under the Run button, such as "Running...".
function showStatus() {
  let text = "";
  if (python === "starting again") {
    text = "Python is restarting. You can keep typing.";
  } else if (python === "running" && lastRun) {
    text = "Running...";
  } else if (lastRun && !isUnchangedSinceRun()) {
    text = "These results are out of date. Press Run to update them.";
  }
  const hasLoadFailed = byId("waiting").hidden;
  if (isRunWanted && !hasLoadFailed) text += " Your code will run as soon as Python is ready.";
  // Change the text only if it differs, or a screen reader would repeat it after every key.
  if (byId("status").textContent !== text) byId("status").textContent = text;
}

function clearReport() {
  for (const id of ["error", "score", "bars", "printed", "round-shown", "handed-in"]) byId(id).replaceChildren();
  for (const id of ["error", "printing", "guesses"]) byId(id).hidden = true;
  drawLines(0);
}

// Shows the report from strategy_page.py, and adds its score to the pupil's saved scores.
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
  if (remarks) {
    for (const remark of remarks.split("\n")) byId("score").append(element("p", "notice", remark));
  }
  if (score) {
    showBars(bars);
    const { scores } = storedWork();
    if (scores[0] !== forTheList) changeWork({ scores: [forTheList, ...scores].slice(0, MOST_SCORES) });
    showWork(false);
  }
  if (document.hasFocus() && document.activeElement === byId("run")) {
    scrollToShow(byId(error ? "error" : "bars"));
  }
}

// Shows the bar chart that compares the pupil's score with the baseline strategies.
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

// Replaces a text field with a new one that holds `text`. This is the only way to clear its Undo
// history, which could otherwise bring back the previous pupil's text.
function resetField(id, text) {
  byId(id).replaceWith(byId(id).cloneNode(true));
  byId(id).value = text;
}

// Updates the page to match the stored work. If `wasCleared`, the text fields are always reset.
function showWork(wasCleared) {
  const { code, limit, name, scores } = storedWork();
  if (wasCleared || byId("name").value !== name) resetField("name", name);
  if (wasCleared || byId("code").value !== code) {
    resetField("code", code);
    lastRun = null;
    isRunWanted = false;
    clearReport();
  }
  for (const choice of document.querySelectorAll("#limits input")) choice.checked = Number(choice.value) === limit;
  byId("scores").replaceChildren(...scores.map((text) => element("li", "", text)));
  byId("progress-so-far").hidden = scores.length === 0;
  showStatus();
}

// Stores the value of a field that the pupil has edited. The field's `name` is its key in the work.
function saveChange({ target: { name, value } }) {
  changeWork({ [name]: name === "limit" ? Number(value) : value });
  if (name === "code") drawLines(0);
  byId("handed-in").textContent = "";
  showStatus();
}

// Shows or hides the question that confirms "Start again".
function showConfirmation(isAsking) {
  byId("sure").hidden = !isAsking;
  byId("start-again").hidden = isAsking;
  focusAndShow(byId(isAsking ? "not-sure" : "start-again"));
}

// Clears the code, the name and the scores for the next pupil.
function startAgain() {
  forgetWork();
  showWork(true);
  showConfirmation(false);
  byId("run").focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

showWork(false);
drawLines(0);
onChangeElsewhere(showWork);
// start.js hides the progress bar when the load fails.
new MutationObserver(showStatus).observe(byId("waiting"), { attributeFilter: ["hidden"] });
document.addEventListener("input", saveChange);
byId("run").addEventListener("click", requestRun);
byId("start-again").addEventListener("click", () => showConfirmation(true));
byId("not-sure").addEventListener("click", () => showConfirmation(false));
byId("clear").addEventListener("click", startAgain);
