// Starts the page, or says why it cannot. This file is in the JavaScript of 2009, so that even a
// browser that is too old for the rest can read it.
/* exported byId */
/* global loadAndPlay */
"use strict";

var hasUnreadableScript = false;

function byId(id) {
  return document.getElementById(id);
}

// `id` is that of the message for the player. `cause` is folded away, for the page's owner.
function showFailure(id, cause) {
  byId("waiting").hidden = true;
  byId("slow").hidden = true;
  byId(id).hidden = false;
  byId("try-again").hidden = id !== "not-loaded";
  byId("for-the-owner").hidden = !cause;
  byId("cause").textContent = String(cause);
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

function onFailedLoad(error) {
  // load.js checks each file's size. If the browser cannot read one even so, it is the browser.
  var isTooOld = ["CompileError", "SyntaxError", "NotSupportedError"].indexOf(error.name) >= 0;
  showFailure(isTooOld ? "too-old" : "not-loaded", error);
}

function start() {
  var data;
  if (location.protocol === "file:") {
    showFailure("as-file", "");
    return;
  }
  try {
    data = JSON.parse(byId("data").textContent); // it comes last, so all the rest has arrived
  } catch (error) {
    showFailure("not-loaded", "index.html is cut short");
    return;
  }
  if (hasUnreadableScript || !isRecentEnough()) {
    showFailure("too-old", navigator.userAgent);
    return;
  }
  loadAndPlay(data).catch(onFailedLoad);
}

window.addEventListener("error", function (event) {
  if (event.error instanceof SyntaxError) {
    hasUnreadableScript = true;
  }
});
byId("try-again").addEventListener("click", function () {
  location.reload();
});
// If the connection breaks in the middle of index.html, not every browser sends DOMContentLoaded.
document.addEventListener("readystatechange", function onceRead() {
  document.removeEventListener("readystatechange", onceRead);
  start();
});
