// Downloads Pyodide, starts it with the game's Python, and hands over to page.js.
//
// A browser refuses a module or WebAssembly that its host has given the wrong type. So each file
// is fetched as plain bytes, and is given its type here.
/* exported loadAndPlay */
/* global byId, keepInView, play */
"use strict";

const SLOW_AFTER_MS = 15_000;
const DOWNLOAD_SHARE_OF_BAR = 0.9; // the rest is for starting Python

// This runs in Python. It writes the package's files, and gives back the class Page.
const UNPACK = `
import json, os
for path, source in json.loads(sources).items():
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        file.write(source)
from guess.web.page import Page
Page`;

// `data` is what `guess web` put at the end of index.html.
async function loadAndPlay(data) {
  if (data.packed && !window.DecompressionStream) {
    throw new DOMException("it has no DecompressionStream", "NotSupportedError");
  }
  const slowTimer = setTimeout(showThatItIsSlow, SLOW_AFTER_MS);
  try {
    const pyodide = await startPyodide(await downloadRuntime(data));
    const globals = pyodide.toPy({ sources: JSON.stringify(data.sources) });
    play(pyodide.runPython(UNPACK, { globals }));
    byId("loading").remove();
    keepInView();
  } finally {
    clearTimeout(slowTimer);
  }
}

function showThatItIsSlow() {
  byId("slow").hidden = false;
  byId("try-again").hidden = false;
}

// Gives an object from each file's name to a Blob of its bytes.
async function downloadRuntime({ runtime, packed, sizes }) {
  const files = {};
  const names = Object.keys(sizes);
  byId("progress").max = Object.values(sizes).reduce((a, b) => a + b) / DOWNLOAD_SHARE_OF_BAR;

  async function download(name) {
    const address = runtime + name + (packed ? ".gz" : "");
    try {
      // Our own copy may be replaced, so its host is asked if it has changed. The CDN's never is.
      const response = await fetch(address, { cache: packed ? "no-cache" : "default" });
      if (!response.ok) throw new Error(`the host answered ${response.status}`);
      files[name] = await unpacked(await readWithProgress(response, sizes[name]));
      if (files[name].size !== sizes[name]) throw new Error("it is not the file that was written");
    } catch (error) {
      throw new Error(`${address}: ${error.message}`, { cause: error });
    }
  }

  await Promise.all(names.map(download));
  return files;
}

// Moves the bar on by `fullSize` in all, however much smaller the file is on its way here.
async function readWithProgress(response, fullSize) {
  const isEncoded = response.headers.has("Content-Encoding"); // then the length is no guide
  const expected = (!isEncoded && Number(response.headers.get("Content-Length"))) || fullSize;
  const reader = response.body.getReader();
  const chunks = [];
  let counted = 0;
  while (true) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks);
    chunks.push(value);
    const step = Math.min(fullSize - counted, (fullSize * value.length) / expected);
    counted += step;
    byId("progress").value += step;
  }
}

// Some hosts have the browser unpack a .gz file on the way, so look at what has arrived.
async function unpacked(blob) {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  if (!isGzip) return blob;
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

function importBlob(blob) {
  return import(URL.createObjectURL(new Blob([blob], { type: "text/javascript" })));
}

async function startPyodide(files) {
  const { loadPyodide } = await importBlob(files["pyodide.mjs"]);
  const { default: createPyodideModule } = await importBlob(files["pyodide.asm.mjs"]);

  // Pyodide fetches its other files by itself. While it starts, it gets them from us.
  const realFetch = window.fetch;
  window.fetch = async (address) => {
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
    return await Promise.race([loadPyodide({ indexURL: "pyodide/", createPyodideModule }), failure]);
  } finally {
    window.fetch = realFetch;
    WebAssembly.instantiateStreaming = realInstantiate;
  }
}
