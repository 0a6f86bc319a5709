// Runs the game page: it sends each answer to page.py, and shows the reply. None of the scripts
// knows any of the game's modes or rules.
/* exported begin */
/* global byId, drawItem, hideControls, startPython, setUpControls, showControls, showFrom */
"use strict";

// The storage that browser_history.py uses. If localStorage is blocked, even reading that variable
// throws, so it is read only inside each call.
const storage = {
  items: () => JSON.stringify({ ...localStorage }),
  put: (key, value) => localStorage.setItem(key, value),
  remove: (key) => localStorage.removeItem(key),
};

// Some platforms escape a link as if it were HTML, even twice, so that & becomes &amp; or &#38;.
const ESCAPED_AMPERSAND = /&((amp|#0*38|#x0*26)(;|%3B))+/gi;
const QUERY = new URL(location.href.replace(ESCAPED_AMPERSAND, "&")).search;
const JOURNAL_KEY = `exact-guess/run${location.pathname}${QUERY}`;

let Page = null; // The Python class.
let page = null;

// Starts Python and opens the game. start.js calls this once Pyodide has been downloaded.
async function begin(runtime) {
  const pyodide = await startPython(runtime);
  Page = pyodide.pyimport("guess.web.page").Page;
  setUpControls(sendLine, startAgain);
  byId("not-mine").addEventListener("click", startAgain);
  byId("loading").remove();
  openRun(savedJournal());

  // After Back or Forward, a browser may bring the page back just as it was left.
  window.addEventListener("pageshow", (event) => {
    if (event.persisted) openRun(savedJournal());
  });
}

// Saves the journal (see journal.py), so that this tab can restore the game after a reload.
//
// It is saved in two places. sessionStorage survives the error page that a reload shows when the
// connection is down, and history.state works where sessionStorage is blocked.
function saveJournal(journal) {
  try {
    history.replaceState({ journal }, "");
  } catch {
    // Safari limits how often this can be called. The next call will catch up.
  }
  try {
    sessionStorage.removeItem(JOURNAL_KEY); // If saving fails, an old journal must not remain.
    sessionStorage.setItem(JOURNAL_KEY, JSON.stringify({ journal }));
  } catch {
    // history.state still has the journal.
  }
}

// Returns the journal that this tab saved, or "" if there is none.
function savedJournal() {
  try {
    return JSON.parse(sessionStorage.getItem(JOURNAL_KEY)).journal;
  } catch {
    return history.state?.journal ?? "";
  }
}

// Sends the player's answer to the game, and shows the reply.
function sendLine(typed) {
  showReply(JSON.parse(page.answer(typed)));
}

function startAgain() {
  openRun("");
}

// Starts the game, or restores it from `journal`. A different person may be at the computer now, so
// a restored game stays hidden until the player chooses "Carry on".
function openRun(journal) {
  byId("past").replaceChildren();
  byId("log").replaceChildren();
  hideControls();
  page?.destroy(); // JavaScript does not free a Python object by itself.
  page = Page(JSON.stringify([...new URLSearchParams(QUERY)]), journal, storage);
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

// Updates the whole page from one of page.py's replies, and saves the journal.
function showReply({ heading, isAtMenu, past, items, controls, journal }) {
  saveJournal(journal);
  byId("kept").hidden = true;
  showHeading(heading);
  byId("other-page").hidden = !isAtMenu;
  byId("past").append(...past.map(drawItem));
  const lines = items.map(drawItem);
  byId("log").append(...lines);
  showControls(controls, items.find((item) => item.kind === "answer")?.text);
  showFrom(lines.find((line) => !line.classList.contains("answer")));
}
