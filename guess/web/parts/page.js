// The page's half of the loop: it sends each line to page.py, and shows the reply.
// No script here knows a mode or a rule of the game.
/* exported begin */
/* global byId, drawItem, giveFocus, hideControls, startPython, setUpControls, showControls, showFrom */
"use strict";

// Merely naming localStorage throws where it is blocked, so each call names it anew.
const storage = {
  items: () => JSON.stringify({ ...localStorage }),
  put: (key, value) => localStorage.setItem(key, value),
  remove: (key) => localStorage.removeItem(key),
};

const JOURNAL_KEY = `exact-guess/run${location.pathname}${location.search}`;

let Page = null; // The Python class.
let page = null;

async function begin(runtime) {
  const pyodide = await startPython(runtime);
  Page = pyodide.pyimport("guess.web.page").Page;
  setUpControls(sendLine, startAgain);
  byId("not-mine").addEventListener("click", startAgain);
  byId("loading").remove();
  openRun(keptJournal());

  // After Back or Forward, a browser may bring the page back just as it was left.
  window.addEventListener("pageshow", (event) => {
    if (event.persisted) openRun(keptJournal());
  });
}

// The journal (see journal.py) lets the run go on in this tab. sessionStorage outlives the error
// page that a reload shows while the connection is down. The history works where that is blocked.
function keepJournal(journal) {
  try {
    history.replaceState({ journal }, "");
  } catch {
    // Safari limits how often. The next call brings it up to date.
  }
  try {
    sessionStorage.removeItem(JOURNAL_KEY); // If there is no room, an old one must not stay.
    sessionStorage.setItem(JOURNAL_KEY, JSON.stringify({ journal }));
  } catch {
    // The history has it.
  }
}

function keptJournal() {
  try {
    return JSON.parse(sessionStorage.getItem(JOURNAL_KEY)).journal;
  } catch {
    return history.state?.journal ?? "";
  }
}

function sendLine(typed) {
  showReply(JSON.parse(page.answer(typed)));
}

function startAgain() {
  openRun("");
}

// Nobody can tell who has opened the page. So a run in which anything was typed waits to be asked for.
function openRun(journal) {
  byId("past").replaceChildren();
  byId("log").replaceChildren();
  hideControls();
  page?.destroy(); // JavaScript does not free a Python object by itself.
  page = Page(JSON.stringify([...new URLSearchParams(location.search)]), journal, storage);
  const reply = JSON.parse(page.start());
  if (reply.past.length === 0) {
    showReply(reply);
    return;
  }
  showHeading({ title: document.title, about: "", round: "" });
  byId("other-page").hidden = true;
  byId("kept").hidden = false;
  byId("carry-on").onclick = () => showReply(reply);
}

function showHeading({ title, about, round }) {
  byId("title").textContent = title;
  byId("about").textContent = about;
  byId("round").textContent = round;
}

function showReply({ heading, isAtMenu, past, items, controls, journal }) {
  keepJournal(journal);
  byId("kept").hidden = true;
  showHeading(heading);
  byId("other-page").hidden = !isAtMenu;
  byId("past").append(...past.map(drawItem));
  const lines = items.map(drawItem);
  byId("log").append(...lines);
  showControls(controls, items.find((item) => item.kind === "answer")?.text);
  const isARecord = items.some((item) => item.kind === "table");
  if (isARecord) giveFocus(byId("scroller")); // The buttons may be out of sight below it.
  showFrom(lines.find((line) => !line.classList.contains("answer")), isARecord);
}
