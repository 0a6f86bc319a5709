// The page's side of worker.js: it starts the worker, gives it code, and stops it if it must.
/* exported runInWorker, startWorker */
/* global byId */
"use strict";

let worker = null;
let ready = null; // What `for_when_python_is_stuck` in strategy_page.py returned.

// The promise is kept once Python is ready.
function startWorker(runtime) {
  const script = new Blob([byId("worker").textContent], { type: "text/javascript" });
  worker = new Worker(URL.createObjectURL(script), { type: "module" });
  worker.postMessage({ runtime, maxTouchPoints: navigator.maxTouchPoints });
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message ?? "The Web Worker did not start"));
    worker.onmessage = ({ data }) => {
      if (data.notStarted) {
        reject(new DOMException(data.notStarted.message, data.notStarted.name));
      } else {
        ready = data.ready;
        resolve();
      }
    };
  });
}

// Gives the report. If that has `needsRestart`, the worker has been stopped.
function runInWorker(code, limit) {
  return new Promise((resolve) => {
    const timer = setTimeout(giveUp, 1000 * ready.seconds, "timedOut");

    function giveUp(reason) {
      clearTimeout(timer);
      worker.onmessage = null;
      worker.terminate();
      resolve({ error: ready[reason], line: 0, printed: "", round: [], needsRestart: true });
    }

    worker.onmessage = ({ data }) => {
      if (data.broken) {
        giveUp(data.broken);
      } else {
        clearTimeout(timer);
        resolve(data.report);
      }
    };
    worker.postMessage({ code, limit });
  });
}
