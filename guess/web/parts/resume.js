// Keeps the run's journal (see journal.py), so that the run goes on after a reload.
//
// It is kept in two places. The tab's sessionStorage outlives the browser's own error page, which
// a reload shows while the connection is down. The tab's history works where storage is blocked.
/* exported keepJournal, journalToResume */
"use strict";

const JOURNAL_KEY = `exact-guess/run${location.pathname}${location.search}`;

function keepJournal(journal, isBetweenRounds) {
  const kept = { journal, isBetweenRounds };
  try {
    history.replaceState(kept, "");
  } catch {
    // Safari limits how often. The next line brings the journal up to date.
  }
  try {
    sessionStorage.removeItem(JOURNAL_KEY); // if there is no room, an old one must not stay
    sessionStorage.setItem(JOURNAL_KEY, JSON.stringify(kept));
  } catch {
    // The history has it.
  }
}

function journalToResume() {
  let kept = history.state;
  try {
    kept = JSON.parse(sessionStorage.getItem(JOURNAL_KEY)) ?? kept;
  } catch {
    // Storage is blocked.
  }
  if (!kept) return "";
  // Whoever opens the link anew after a round is likely to be the next pupil.
  const isOpenedAnew = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isOpenedAnew && kept.isBetweenRounds) return "";
  return kept.journal ?? "";
}
