// Controls the Web Worker in worker.js: starts it, sends it code, and stops it if it gets stuck.
/* exported runInWorker, startWorker */
/* global byId */
"use strict";

let worker = null;
// The time limit and the error messages, from `timeout_and_error_messages` in strategy_page.py.
let ready = null;

// Starts a new worker, and returns a promise that resolves when its Python is ready.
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

// Scores `code` in the worker, and returns a promise of the report. If the report has
// `needsRestart`, the worker has been stopped.
function runInWorker(code, limit) {
  return new Promise((resolve) => {
    const timer = setTimeout(giveUp, 1000 * ready.seconds, "timedOut");

    // Stops the worker, and reports the error message that `reason` names.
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
