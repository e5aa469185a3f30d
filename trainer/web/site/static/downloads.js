// The site's large files, fetched and unpacked once for all the workers.

import { addressOf, keep, kept } from "./cache.js";
import { NOT_LOADED, loadedWorker, receive } from "./connection.js";
import { STOPPED, showLoading, showLoadingVariants } from "./notices.js";
import { RELEASE } from "./release.js";

const sizeOf = (name) => RELEASE.sizes[`${name}.bin`];
const FIRST = ["python", "standard", "program"];
const TOTAL = [...FIRST, "engine"].reduce((sum, name) => sum + sizeOf(name), 0);
const [started, received, cut, damaged] = [new Map(), new Map(), new Set(), new Set()];

export const VARIANTS_SIZE = `${Math.ceil(sizeOf("variants") / 1e6)} MB`;
const NO_VARIANTS = "This copy of the site was built without the joker, no trump and the other euchres.";
const VARIANTS_NOT_LOADED =
  `These rules need one more download, of ${VARIANTS_SIZE}, and it could not be fetched. Go online, take any update ` +
  "that this page offers, and try again. After that they work offline too. Standard euchre needs nothing more.";

/** The player is waiting for this one. If it cannot even begin, they are told so, and can turn to something else. */
async function receiveVariants(path, cache) {
  if (!sizeOf("variants")) throw new Error(NO_VARIANTS);
  let hasBegun = false;
  const onProgress = (bytes, isCut) => {
    hasBegun ||= bytes > 0;
    if (!hasBegun && isCut) throw new Error(NOT_LOADED);
    showLoadingVariants(bytes / sizeOf("variants"), isCut);
  };
  onProgress(0, false);
  return receive(addressOf(path), sizeOf("variants"), onProgress, cache).catch((cause) => {
    throw new Error(VARIANTS_NOT_LOADED, { cause });
  });
}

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
    const fetched = () =>
      name === "variants" ? receiveVariants(path, cache) : receive(addressOf(path), sizeOf(name), onProgress, cache);
    const packed = (await kept(path)) ?? (await fetched());
    whole = await unpack(name, packed);
    await keep(path, packed);
    // The next visit starts sooner, and this one can leave the file on disk.
    await keep(unpackedPath, whole);
    whole = (await kept(unpackedPath)) ?? whole;
  }
  if (name === "variants") {
    showLoading(null);
    dispatchEvent(new Event("variantsfetched"));
  } else report(name, sizeOf(name), false);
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
