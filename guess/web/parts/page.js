// The page's half of the loop: it sends each line to page.py, and shows the reply.
// No script here knows a mode or a rule of the game.
/* exported play */
/* global byId, drawItem, journalToResume, keepJournal, setUpControls, showControls, showFrom */
"use strict";

// Merely naming localStorage throws where it is blocked, so each call names it anew.
const storage = {
  items: () => JSON.stringify({ ...localStorage }),
  put: (key, value) => localStorage.setItem(key, value),
  remove: (key) => localStorage.removeItem(key),
};

// `Page` is the Python class.
function play(Page) {
  const address = JSON.stringify([...new URLSearchParams(location.search)]);
  let page = null;

  function startRun(journal) {
    byId("past").replaceChildren();
    byId("log").replaceChildren();
    page?.destroy(); // JavaScript does not free a Python object by itself
    page = Page(address, journal, storage);
    showControls(null);
    showReply(page.start());
  }

  setUpControls(
    (typed) => showReply(page.answer(typed)),
    () => startRun(""),
  );
  startRun(journalToResume());
}

function showReply(json) {
  const { heading, past, items, controls, journal } = JSON.parse(json);
  keepJournal(journal, Boolean(controls?.result));
  byId("title").textContent = heading.title;
  byId("about").textContent = heading.about;
  byId("past").append(...past.map(drawItem));
  const lines = items.map(drawItem);
  byId("log").append(...lines);
  showControls(controls);
  showFrom(lines.find((line) => !line.classList.contains("answer")));
}
