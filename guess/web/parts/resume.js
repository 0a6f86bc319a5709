// Keeps the run's journal (see journal.py), so that the run goes on when the page is opened again.
//
// It is kept in two places. The tab's sessionStorage outlives the browser's own error page, which
// a reload shows while the connection is down. The tab's history works where storage is blocked.
/* exported keepJournal, keptJournal */
"use strict";

const JOURNAL_KEY = `exact-guess/run${location.pathname}${location.search}`;

function keepJournal(journal) {
  try {
    history.replaceState({ journal }, "");
  } catch {
    // Safari limits how often. The next line brings the journal up to date.
  }
  try {
    sessionStorage.removeItem(JOURNAL_KEY); // If there is no room, an old one must not stay.
    sessionStorage.setItem(JOURNAL_KEY, JSON.stringify({ journal }));
  } catch {
    // The history has it.
  }
}

function keptJournal() {
  let kept = history.state;
  try {
    kept = JSON.parse(sessionStorage.getItem(JOURNAL_KEY)) ?? kept;
  } catch {
    // Storage is blocked.
  }
  return kept?.journal ?? "";
}
