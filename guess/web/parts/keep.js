// Keeps what was typed, so that it is still there when the page is opened again.
//
// It is kept in two places. A storage outlives the browser's own error page, which a reload shows
// while the connection is down. The tab's history works where storage is blocked.
/* exported keep, kept */
"use strict";

// The storage is given by its name, because merely using it throws where it is blocked.
function keep(storageName, key, state) {
  try {
    history.replaceState(state, "");
  } catch {
    // Safari limits how often. The next call brings it up to date.
  }
  try {
    window[storageName].removeItem(key); // If there is no room, an old one must not stay.
    window[storageName].setItem(key, JSON.stringify(state));
  } catch {
    // The history has it.
  }
}

// Gives null if nothing was kept.
function kept(storageName, key) {
  try {
    return JSON.parse(window[storageName].getItem(key)) ?? history.state;
  } catch {
    return history.state;
  }
}
