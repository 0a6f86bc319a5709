// Loads Pyodide and the game, and hands over to page.js.
// It is a plain script because a page opened as a file may run no module, and must still say so.
"use strict";

const RUNTIME = new URL(document.currentScript.dataset.runtime, location.href).href;
const RUNTIME_BYTES = 12_500_000;
const PATIENCE_MS = 30_000;

// Runs in Python: writes the package's sources, and gives back its front.
const UNPACK = `
import json, os
for path, source in json.loads(sources).items():
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        file.write(source)
from guess.web.page import Page
Page`;

function fail(id) {
  document.getElementById("loading").hidden = true;
  document.getElementById(id).hidden = false;
}

// Pyodide reports no progress, and waits for ever if a download fails. So watch what it fetches.
function watchDownloads() {
  const progress = document.getElementById("progress");
  const { fetch } = window;
  const { instantiateStreaming } = WebAssembly;
  const failed = (error) => {
    fail("not-loaded");
    throw error;
  };
  let timer;
  const advance = (bytes) => {
    progress.value += (0.9 * bytes) / RUNTIME_BYTES;
    clearTimeout(timer);
    timer = setTimeout(fail, PATIENCE_MS, "not-loaded");
  };
  const count = async (...request) => {
    const response = await fetch(...request);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        advance(chunk.length);
        output.enqueue(chunk);
      },
    });
    // Only WebAssembly minds its type, and some hosts give it the wrong one.
    const headers = { "Content-Type": "application/wasm" };
    return new Response(response.body.pipeThrough(counter), { headers });
  };
  window.fetch = (...request) => count(...request).catch(failed);
  WebAssembly.instantiateStreaming = (...parts) => instantiateStreaming(...parts).catch(failed);
  advance(0);
  return () => {
    clearTimeout(timer);
    window.fetch = fetch;
  };
}

async function load() {
  const stopWatching = watchDownloads();
  try {
    const [pyodide, sources, { play }] = await Promise.all([
      import(`${RUNTIME}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: RUNTIME })),
      fetch("game.json", { cache: "no-cache" }).then((response) => response.text()),
      import("./page.js"),
    ]);
    play(pyodide.runPython(UNPACK, { globals: pyodide.toPy({ sources }) }));
    document.getElementById("loading").remove();
    document.getElementById("failure").remove();
  } finally {
    stopWatching();
  }
}

if (location.protocol === "file:") {
  fail("as-file");
} else {
  load().catch((error) => {
    console.error(error);
    fail("not-loaded");
  });
}
