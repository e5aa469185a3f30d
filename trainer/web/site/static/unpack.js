// A worker that unpacks one file of xz, which checks its own contents.

/* global importScripts */
importScripts("../runtime/xz.js");

onmessage = async ({ data: packed }) => {
  const chunks = new self["xz-decompress"].XzReadableStream(packed.stream()).getReader();
  try {
    const parts = [];
    for (let read; !(read = await chunks.read()).done;) parts.push(read.value);
    postMessage(new Blob(parts));
  } catch (error) {
    postMessage(error.message.includes("error code") ? "damaged" : "failed");
  }
};
postMessage("loaded");
