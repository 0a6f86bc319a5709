// Downloads Pyodide's files as plain bytes, and updates the progress bar.
/* exported downloadRuntime */
/* global byId */
"use strict";

const DOWNLOAD_SHARE_OF_BAR = 0.9; // The rest is for starting Python.

// Downloads all of Pyodide's files, and returns an object that maps each name to a Blob.
async function downloadRuntime({ runtime, packed, sizes }) {
  if (packed && !window.DecompressionStream) {
    throw new DOMException("This browser does not support DecompressionStream", "NotSupportedError");
  }
  const files = {};
  const names = Object.keys(sizes);
  byId("progress").max = Object.values(sizes).reduce((a, b) => a + b) / DOWNLOAD_SHARE_OF_BAR;

  async function download(name) {
    const address = runtime + name + (packed ? ".gz" : "");
    try {
      // The site's own copy may be replaced, so check for changes. The CDN's files never change.
      const response = await fetch(address, { cache: packed ? "no-cache" : "default" });
      if (!response.ok) throw new Error(`the server returned status ${response.status}`);
      files[name] = await unpacked(await readWithProgress(response, sizes[name]));
      if (files[name].size !== sizes[name]) throw new Error("the file is damaged or is the wrong version");
    } catch (error) {
      throw new Error(`${address}: ${error.message}`, { cause: error });
    }
  }

  await Promise.all(names.map(download));
  return files;
}

// Reads a response into a Blob, while advancing the progress bar. The bar advances by `fullSize` in
// total, even if the file is compressed and fewer bytes arrive.
async function readWithProgress(response, fullSize) {
  // For an encoded response, Content-Length does not match the bytes that are read.
  const isEncoded = response.headers.has("Content-Encoding");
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

// Returns the blob's contents, decompressed if they are gzipped. This checks the bytes rather than
// the name, because with some hosts the browser has already decompressed a .gz file.
async function unpacked(blob) {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  if (!isGzip) return blob;
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}
