// Starts Pyodide from the files that download.js fetched, and gives it the game's Python.
//
// A browser refuses a module or WebAssembly that its host has given the wrong type. So each file
// is given its type here.
/* exported startPython */
"use strict";

const UNPACK = `
import json, os
for path, source in json.loads(sources).items():
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        file.write(source)`;

// `address` is where the files came from. Pyodide needs it in full, though it fetches nothing there.
async function startPython({ files, address, sources }, settings = {}) {
  const pyodide = await startPyodide(files, { ...settings, indexURL: address });
  const globals = pyodide.toPy({ sources: JSON.stringify(sources) });
  pyodide.runPython(UNPACK, { globals });
  return pyodide;
}

function importBlob(blob) {
  return import(URL.createObjectURL(new Blob([blob], { type: "text/javascript" })));
}

async function startPyodide(files, settings) {
  const { loadPyodide } = await importBlob(files["pyodide.mjs"]);
  const { default: createPyodideModule } = await importBlob(files["pyodide.asm.mjs"]);

  // Pyodide fetches its other files by itself. While it starts, it gets them from us.
  const realFetch = self.fetch;
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(files[name], { headers: { "Content-Type": type } });
  };

  // If its WebAssembly cannot be started, Pyodide only waits for ever. So watch for that too.
  const realInstantiate = WebAssembly.instantiateStreaming;
  const failure = new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (response, imports) => {
      const started = realInstantiate(response, imports);
      started.catch(reject);
      return started;
    };
  });

  try {
    return await Promise.race([loadPyodide({ ...settings, createPyodideModule }), failure]);
  } finally {
    self.fetch = realFetch;
    WebAssembly.instantiateStreaming = realInstantiate;
  }
}
