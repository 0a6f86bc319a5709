// Stores the pupil's work (code, range, name and scores) in localStorage, where all tabs share it.
// docs/browser.md describes the format.
/* exported changeWork, forgetWork, onChangeElsewhere, storedWork */
/* global byId */
"use strict";

const WORK_KEY = "exact-guess/strategy";
const NEW_WORK = { code: byId("code").defaultValue, limit: 100, name: "", scores: [], ran: null };

let unsavedWork = null; // This holds the work while localStorage is blocked or full.

// Returns the pupil's current work, or the starter work if none is stored.
function storedWork() {
  try {
    return unsavedWork ?? { ...NEW_WORK, ...JSON.parse(localStorage.getItem(WORK_KEY)) };
  } catch {
    return NEW_WORK;
  }
}

// Saves changes to the work, and shows a warning if that fails. `change` holds only the fields that
// changed, so that one tab cannot overwrite another tab's newer values.
function changeWork(change) {
  const work = { ...storedWork(), ...change };
  try {
    localStorage.setItem(WORK_KEY, JSON.stringify(work));
    unsavedWork = null;
  } catch {
    unsavedWork = work;
  }
  byId("not-kept").hidden = unsavedWork === null;
}

// Deletes the stored work.
function forgetWork() {
  unsavedWork = null;
  try {
    localStorage.removeItem(WORK_KEY);
  } catch {
    // localStorage is blocked, so nothing was stored.
  }
}

// Calls `listener` whenever another tab may have changed the work. Its argument says whether the
// work may have been cleared.
function onChangeElsewhere(listener) {
  window.addEventListener("storage", ({ key, newValue }) => {
    if (key !== WORK_KEY && key !== null) return;
    if (newValue === null) unsavedWork = null;
    listener(newValue === null);
  });
  // A page that is restored by the Back button has missed any storage events.
  window.addEventListener("pageshow", (event) => event.persisted && listener(true));
}
