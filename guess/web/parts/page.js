// The page's half of the loop: it sends each line to page.py, and shows the reply.
// No script here knows a mode or a rule of the game.
/* exported begin */
/* global byId, drawItem, keep, kept, startPython */
/* global hideControls, setUpControls, showControls, showFrom */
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

// The journal (see journal.py) lets the run go on in this tab.
function keptJournal() {
  return kept("sessionStorage", JOURNAL_KEY)?.journal ?? "";
}

function sendLine(typed) {
  showReply(JSON.parse(page.answer(typed)));
}

function startAgain() {
  openRun("");
}

// Nobody can tell who has opened the page. So a run that has shown a secret waits to be asked for.
function openRun(journal) {
  byId("past").replaceChildren();
  byId("log").replaceChildren();
  hideControls();
  page?.destroy(); // JavaScript does not free a Python object by itself.
  page = Page(JSON.stringify([...new URLSearchParams(location.search)]), journal, storage);
  const reply = JSON.parse(page.start());
  if (!reply.hasShownASecret) {
    showReply(reply);
    return;
  }
  showHeading({ title: document.title, about: "", round: "" });
  byId("other-page").hidden = true;
  byId("kept").hidden = false;
  byId("carry-on").onclick = () => showReply(reply);
  byId("carry-on").focus();
}

function showHeading({ title, about, round }) {
  byId("title").textContent = title;
  byId("about").textContent = about;
  byId("round").textContent = round;
}

function showReply({ heading, isAtMenu, past, items, controls, journal }) {
  keep("sessionStorage", JOURNAL_KEY, { journal });
  byId("kept").hidden = true;
  showHeading(heading);
  byId("other-page").hidden = !isAtMenu;
  byId("past").append(...past.map(drawItem));
  const lines = items.map(drawItem);
  byId("log").append(...lines);
  showControls(controls, items.find((item) => item.kind === "answer")?.text);
  showFrom(lines.find((line) => !line.classList.contains("answer")));
}
