// Starts the page, or says why it cannot. This file is in the JavaScript of 2009, so that even a
// browser that is too old for the rest can read it.
/* exported byId, onFailedLoad */
/* global Uint8Array, begin, downloadRuntime */
"use strict";

var SLOW_AFTER_MS = 15000;
var STALLED_AFTER_MS = 10000;
var EMPTY_WEBASSEMBLY = [0, 97, 115, 109, 1, 0, 0, 0];

var openedAt = Date.now();
var lastArrival = { amount: 0, at: openedAt };
var watch = setInterval(watchArrivals, 500);
var hasUnreadableScript = false;
var refusedByPolicy = "";

function byId(id) {
  return document.getElementById(id);
}

// `id` is that of the message for the player, or "" for none.
function showMessage(id) {
  var messages = byId("messages").children;
  for (var index = 0; index < messages.length; index += 1) {
    messages[index].hidden = messages[index].id !== id;
  }
  byId("waiting").hidden = ["", "slow", "stalled"].indexOf(id) < 0;
  byId("try-again").hidden = ["stalled", "not-loaded"].indexOf(id) < 0;
}

// `cause` is folded away, for the page's owner.
function showFailure(id, cause) {
  clearInterval(watch);
  showMessage(id);
  byId("for-the-owner").hidden = !cause;
  byId("usual-needs").hidden = id === "forbidden";
  byId("cause").textContent = String(cause);
}

// Try again throws away what has arrived, so it is offered only once nothing more does. This also
// finds a connection that broke in the middle of the page itself, of which Chromium tells nothing.
function watchArrivals() {
  var amount = document.documentElement.textContent.length + byId("progress").value;
  if (amount !== lastArrival.amount) lastArrival = { amount: amount, at: Date.now() };

  if (Date.now() - lastArrival.at > STALLED_AFTER_MS) {
    showMessage(document.readyState === "loading" ? "not-loaded" : "stalled");
  } else {
    showMessage(Date.now() - openedAt > SLOW_AFTER_MS ? "slow" : "");
  }
}

// Each of these came with one of the oldest browsers that Pyodide runs on, or shortly before.
function isRecentEnough() {
  try {
    new RegExp("(?<=a)b");
    return Boolean(WebAssembly.Tag && window.structuredClone && [].findLast);
  } catch (error) {
    return false;
  }
}

function mayRunWebAssembly() {
  try {
    new WebAssembly.Module(new Uint8Array(EMPTY_WEBASSEMBLY));
    return true;
  } catch (error) {
    return false;
  }
}

function showForbidden(what) {
  showFailure("forbidden", "The host's Content-Security-Policy must allow " + what);
}

function onFailedLoad(error) {
  // download.js checks each file's size. If the browser cannot read one even so, it is the browser.
  var isTooOld = ["CompileError", "SyntaxError", "NotSupportedError"].indexOf(error.name) >= 0;
  if (refusedByPolicy) {
    showForbidden(refusedByPolicy);
  } else {
    showFailure(isTooOld ? "too-old" : "not-loaded", error);
  }
}

// `data` is what `guess web` put at the end of the page. Each page has a `begin` of its own.
function load(data) {
  downloadRuntime(data)
    .then(function (files) {
      clearInterval(watch);
      showMessage("");
      var address = new URL(data.runtime, document.baseURI).href;
      return begin({ files: files, address: address, sources: data.sources });
    })
    .catch(function (error) {
      setTimeout(onFailedLoad, 100, error); // The news of a policy's refusal comes a little later.
    });
}

function start() {
  var data;
  if (location.protocol === "file:") {
    showFailure("as-file", "");
    return;
  }
  try {
    data = JSON.parse(byId("data").textContent); // It comes last, so all the rest has arrived.
  } catch (error) {
    showFailure("not-loaded", "The page is cut short");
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
