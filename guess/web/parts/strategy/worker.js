// The Web Worker in which the pupil's code runs. python.js is put in front of it.
//
// Starting Python takes seconds, so one Python does every run. To keep the runs apart, its whole
// memory is copied once, and put back before each call. A JavaScript handle on a Python object
// that is newer than the copy would then point at nothing, so only text passes between the two.
/* global startPython */
"use strict";

const MOST_MEMORY_BYTES = 256 * 2 ** 20;
const PAGE_BYTES = 2 ** 16; // WebAssembly's memory grows by so much at a time.
const STANDARD_STREAMS = 3;

let pyodide = null;
let python = null; // The functions of strategy_page.py.
let freshMemory = null;
let wasRefusedMemory = false;

// A tablet closes a tab that takes too much. With this limit, Python raises MemoryError first.
const realGrow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_MEMORY_BYTES) {
    wasRefusedMemory = true;
    throw new RangeError("That is too much memory");
  }
  return realGrow.call(this, pages);
};

async function start({ runtime, maxTouchPoints }) {
  // Pyodide tells an iPad from a Mac by this, and a worker's navigator does not have it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  const ignore = () => {};
  pyodide = await startPython(runtime, { jsglobals: {}, stdout: ignore, stderr: ignore });
  const module = pyodide.pyimport("guess.web.strategy_page");
  python = { score: module.score, report: module.report };
  const ready = module.for_when_python_is_stuck();
  freshMemory = pyodide._module.HEAPU8.slice();
  return { ready: JSON.parse(ready) };
}

function makePythonFresh() {
  pyodide._module.HEAPU8.set(freshMemory);
  for (const file of pyodide.FS.streams.slice(STANDARD_STREAMS)) {
    if (file) pyodide.FS.close(file);
  }
}

function run({ code, limit }) {
  wasRefusedMemory = false;
  try {
    makePythonFresh();
    const scored = python.score(code, limit, "/tmp");
    makePythonFresh();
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
