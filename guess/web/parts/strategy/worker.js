// The Web Worker that runs the pupil's code. strategy.html puts python.js in front of this script.
//
// Starting Python takes seconds, so every run uses the same interpreter. To keep the runs apart,
// its whole memory is copied once, and restored before each call. A JavaScript reference to a
// Python object that is newer than the copy would then be invalid, so only text is passed between
// the two.
/* global startPython */
"use strict";

const MOST_MEMORY_BYTES = 256 * 2 ** 20;
const PAGE_BYTES = 2 ** 16; // WebAssembly's memory grows in pages of this size.
const STANDARD_STREAMS = 3;

let pyodide = null;
let python = null; // The functions of strategy_page.py.
let memorySnapshot = null;
let wasRefusedMemory = false;

// A tablet closes a tab that uses too much memory. This limit causes a MemoryError before that.
const realGrow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_MEMORY_BYTES) {
    wasRefusedMemory = true;
    throw new RangeError("That is too much memory");
  }
  return realGrow.call(this, pages);
};

// Starts Python, takes a snapshot of its memory, and returns the message that says it is ready.
async function start({ runtime, maxTouchPoints }) {
  // Pyodide tells an iPad from a Mac by this, and a worker's navigator does not have it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  const ignore = () => {};
  const env = { PYTHONHASHSEED: "0" }; // A set of strings then has the same order on every visit.
  pyodide = await startPython(runtime, { env, jsglobals: {}, stdout: ignore, stderr: ignore });
  const module = pyodide.pyimport("guess.web.strategy_page");
  python = { score: module.score, report: module.report };
  const ready = module.timeout_and_error_messages();
  memorySnapshot = pyodide._module.HEAPU8.slice();
  return { ready: JSON.parse(ready) };
}

// Restores Python's memory from the snapshot, and closes any files that were left open.
function resetPython() {
  pyodide._module.HEAPU8.set(memorySnapshot);
  for (const file of pyodide.FS.streams.slice(STANDARD_STREAMS)) {
    if (file) pyodide.FS.close(file);
  }
}

// Scores the code, and returns a message with the report, or with the reason that Python failed.
function run({ code, limit }) {
  wasRefusedMemory = false;
  try {
    resetPython();
    const scored = python.score(code, limit, "/tmp");
    resetPython();
    return { report: JSON.parse(python.report(scored, limit)) };
  } catch {
    return { broken: wasRefusedMemory ? "outOfMemory" : "crashed" };
  }
}

self.onmessage = async ({ data }) => {
  if (!data.runtime) {
    postMessage(run(data));
    return;
  }
  try {
    postMessage(await start(data));
  } catch (error) {
    postMessage({ notStarted: { name: error.name, message: error.message } });
  }
};
