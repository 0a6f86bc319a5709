// Starts Pyodide from the files that download.js fetched, and gives it the game's Python.
//
// A browser refuses a module or a WebAssembly file that is served with the wrong content type, so
// this script sets each file's type itself.
/* exported startPython */
"use strict";

const UNPACK = `
import json, os
for path, source in json.loads(sources).items():
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        file.write(source)`;

// Starts Pyodide, writes the game's source files into it, and returns it. `address` is the URL that
// the files came from. Pyodide needs an absolute URL, although it fetches nothing from there.
async function startPython({ files, address, sources }, settings = {}) {
  const pyodide = await startPyodide(files, { ...settings, indexURL: address });
  const globals = pyodide.toPy({ sources: JSON.stringify(sources) });
  pyodide.runPython(UNPACK, { globals });
  return pyodide;
}

// Imports a Blob as a JavaScript module.
function importBlob(blob) {
  return import(URL.createObjectURL(new Blob([blob], { type: "text/javascript" })));
}

// Starts Pyodide from files that have already been downloaded, and returns it.
async function startPyodide(files, settings) {
  const { loadPyodide } = await importBlob(files["pyodide.mjs"]);
  const { default: createPyodideModule } = await importBlob(files["pyodide.asm.mjs"]);

  // Pyodide fetches its other files itself, so replace fetch() with one that returns our copies.
  const realFetch = self.fetch;
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(files[name], { headers: { "Content-Type": type } });
  };

  // If its WebAssembly fails to start, Pyodide waits forever, so detect that failure here.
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
