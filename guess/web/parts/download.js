// Downloads Pyodide's files as plain bytes, and moves the bar while it does.
/* exported downloadRuntime */
/* global byId */
"use strict";

const DOWNLOAD_SHARE_OF_BAR = 0.9; // The rest is for starting Python.

// Gives an object from each file's name to a Blob of its bytes.
async function downloadRuntime({ runtime, packed, sizes }) {
  if (packed && !window.DecompressionStream) {
    throw new DOMException("it has no DecompressionStream", "NotSupportedError");
  }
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
  const isEncoded = response.headers.has("Content-Encoding"); // Then the length is no guide.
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
