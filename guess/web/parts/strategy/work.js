// The one copy of the pupil's work, which all tabs share. docs/browser.md has its format.
/* exported changeWork, forgetWork, onChangeElsewhere, storedWork */
/* global byId */
"use strict";

const WORK_KEY = "exact-guess/strategy";
const NEW_WORK = { code: byId("code").defaultValue, limit: 100, name: "", scores: [], ran: null };

let notKept = null; // While the storage is blocked or full, this takes its place.

function storedWork() {
  try {
    return notKept ?? { ...NEW_WORK, ...JSON.parse(localStorage.getItem(WORK_KEY)) };
  } catch {
    return NEW_WORK;
  }
}

// `change` has only the fields that changed, so a tab cannot write old ones over new ones.
function changeWork(change) {
  const work = { ...storedWork(), ...change };
  try {
    localStorage.setItem(WORK_KEY, JSON.stringify(work));
    notKept = null;
  } catch {
    notKept = work;
  }
  byId("not-kept").hidden = notKept === null;
}

function forgetWork() {
  notKept = null;
  try {
    localStorage.removeItem(WORK_KEY);
  } catch {
    // It is blocked, so nothing was stored.
  }
}

// `follow` is told whether the work may have been cleared.
function onChangeElsewhere(follow) {
  window.addEventListener("storage", ({ key, newValue }) => {
    if (key !== WORK_KEY && key !== null) return;
    if (newValue === null) notKept = null;
    follow(newValue === null);
  });
  // A page that Back brings out of the browser's memory has missed those events.
  window.addEventListener("pageshow", (event) => event.persisted && follow(true));
}
