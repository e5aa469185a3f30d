// The site's large files, fetched and unpacked once for all the workers.

import { addressOf, keep, kept } from "./cache.js";
import { NOT_LOADED, loadedWorker, receive } from "./connection.js";
import { STOPPED, showLoading } from "./notices.js";
import { RELEASE } from "./release.js";

const sizeOf = (name) => RELEASE.sizes[`${name}.bin`];
const FIRST = ["python", "standard", "program"];
const TOTAL = [...FIRST, "engine"].reduce((sum, name) => sum + sizeOf(name), 0);
const [started, received, cut, damaged] = [new Map(), new Map(), new Set(), new Set()];

function report(name, bytes, isCut) {
  received.set(name, bytes);
  if (isCut) cut.add(name);
  else cut.delete(name);
  showLoading([...received.values()].reduce((sum, each) => sum + each) / TOTAL, cut.size > 0);
}

/** In a worker of its own, so that the memory which it takes is given back. */
async function unpack(name, packed) {
  const worker = await loadedWorker("unpack.js", "classic");
  const { data } = await new Promise((resolve) => {
    worker.onmessage = worker.onerror = resolve;
    worker.postMessage(packed);
  });
  worker.terminate();
  if (data instanceof Blob) return data;
  if (data === "damaged") damaged.add(name);
  throw new Error(data === "damaged" ? NOT_LOADED : STOPPED);
}

async function obtain(name) {
  const [path, unpackedPath] = [`runtime/${name}.bin`, `runtime/${name}.unpacked`];
  let whole = await kept(unpackedPath);
  if (!whole) {
    // The engine comes last, since most screens work without it.
    if (!FIRST.includes(name)) await Promise.all(FIRST.map(download));
    const [onProgress, cache] = [(...news) => report(name, ...news), damaged.has(name) ? "reload" : "default"];
    const packed = (await kept(path)) ?? (await receive(addressOf(path), sizeOf(name), onProgress, cache));
    whole = await unpack(name, packed);
    await keep(path, packed);
    // The next visit starts sooner, and this one can leave the file on disk.
    await keep(unpackedPath, whole);
    whole = (await kept(unpackedPath)) ?? whole;
  }
  report(name, sizeOf(name), false);
  return whole;
}

/** It waits out a lost connection. After any other failure, the next call tries again. */
export function download(name) {
  const failed = (error) => {
    started.delete(name);
    cut.delete(name);
    showLoading(null);
    throw error;
  };
  if (!started.has(name)) started.set(name, obtain(name).catch(failed));
  return started.get(name);
}
