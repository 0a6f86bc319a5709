// Starts the page, or says why it cannot start. This file is written in ES5, so that it runs even
// in a browser that is too old for the other scripts.
/* exported byId, onFailedLoad */
/* global Uint8Array, begin, downloadRuntime */
"use strict";

var SLOW_AFTER_MS = 15000;
var STALLED_AFTER_MS = 10000;
var EMPTY_WEBASSEMBLY = [0, 97, 115, 109, 1, 0, 0, 0];

var openedAt = Date.now();
var lastProgress = { amount: 0, at: openedAt };
var progressTimer = setInterval(checkProgress, 500);
var hasUnreadableScript = false;
var refusedByPolicy = "";

// Returns the element with this id.
function byId(id) {
  return document.getElementById(id);
}

// Shows the loading message with this id, and hides the others. Pass "" to show none.
function showMessage(id) {
  var messages = byId("messages").children;
  for (var index = 0; index < messages.length; index += 1) {
    messages[index].hidden = messages[index].id !== id;
  }
  byId("waiting").hidden = ["", "slow", "stalled"].indexOf(id) < 0;
  byId("try-again").hidden = ["stalled", "not-loaded"].indexOf(id) < 0;
}

// Tells the player that loading has failed. `cause` is the technical reason, which goes in a
// collapsed section for the page's owner.
function showFailure(id, cause) {
  clearInterval(progressTimer);
  showMessage(id);
  byId("for-the-owner").hidden = !cause;
  byId("usual-needs").hidden = id === "forbidden";
  byId("cause").textContent = String(cause);
}

// Checks whether data is still arriving, and shows a message if loading is slow or has stalled.
//
// "Try again" discards what has been downloaded, so it is offered only after a stall. This also
// detects a connection that broke partway through the page itself, which Chromium does not report.
function checkProgress() {
  var amount = document.documentElement.textContent.length + byId("progress").value;
  if (amount !== lastProgress.amount) lastProgress = { amount: amount, at: Date.now() };

  if (Date.now() - lastProgress.at > STALLED_AFTER_MS) {
    showMessage(document.readyState === "loading" ? "not-loaded" : "stalled");
  } else {
    showMessage(Date.now() - openedAt > SLOW_AFTER_MS ? "slow" : "");
  }
}

// Returns whether the browser is new enough to run Pyodide. Each feature tested here was added in,
// or shortly before, the oldest supported version of one of the browsers.
function isRecentEnough() {
  try {
    new RegExp("(?<=a)b");
    return Boolean(WebAssembly.Tag && window.structuredClone && [].findLast);
  } catch (error) {
    return false;
  }
}

// Returns whether the site's security policy allows WebAssembly.
function mayRunWebAssembly() {
  try {
    new WebAssembly.Module(new Uint8Array(EMPTY_WEBASSEMBLY));
    return true;
  } catch (error) {
    return false;
  }
}

// Reports that the site's Content-Security-Policy blocks `what`, which the page needs.
function showForbidden(what) {
  showFailure("forbidden", "The host's Content-Security-Policy must allow " + what);
}

// Shows the right message for an error in downloading or starting Python.
function onFailedLoad(error) {
  // download.js has checked each file's size, so if a file cannot be parsed, the browser is too
  // old.
  var isTooOld = ["CompileError", "SyntaxError", "NotSupportedError"].indexOf(error.name) >= 0;
  if (refusedByPolicy) {
    showForbidden(refusedByPolicy);
  } else {
    showFailure(isTooOld ? "too-old" : "not-loaded", error);
  }
}

// Downloads Pyodide, and then calls `begin`, which each page defines. `data` is the JSON that
// `guess web` put at the end of the page.
function load(data) {
  downloadRuntime(data)
    .then(function (files) {
      clearInterval(progressTimer);
      showMessage("");
      var address = new URL(data.runtime, document.baseURI).href;
      return begin({ files: files, address: address, sources: data.sources });
    })
    .catch(function (error) {
      // Wait, because a security policy violation is reported slightly after the error.
      setTimeout(onFailedLoad, 100, error);
    });
}

// Checks that the page can run in this browser, and then loads it or says what is wrong.
function start() {
  var data;
  if (location.protocol === "file:") {
    showFailure("as-file", "");
    return;
  }
  try {
    // The data comes last, so if it is complete, the whole page has arrived.
    data = JSON.parse(byId("data").textContent);
  } catch (error) {
    showFailure("not-loaded", "Only part of the page was downloaded");
    return;
  }
  if (hasUnreadableScript || !isRecentEnough()) {
    showFailure("too-old", navigator.userAgent);
  } else if (!mayRunWebAssembly()) {
    showForbidden("'wasm-unsafe-eval' in script-src");
  } else {
    load(data);
  }
}

byId("no-script").hidden = true;
showMessage("");
window.addEventListener("error", function (event) {
  if (event.error instanceof SyntaxError) {
    hasUnreadableScript = true;
  }
});
document.addEventListener("securitypolicyviolation", function (event) {
  var isNeeded = /^(script|connect|worker)-src/.test(event.effectiveDirective);
  if (isNeeded && event.disposition === "enforce") {
    refusedByPolicy = event.blockedURI + " in " + event.effectiveDirective;
  }
});
byId("try-again").addEventListener("click", function () {
  location.reload();
});
// If the page is cut short, not every browser sends DOMContentLoaded.
document.addEventListener("readystatechange", function onceRead() {
  document.removeEventListener("readystatechange", onceRead);
  start();
});
