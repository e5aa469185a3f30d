// The site's large files, fetched once for all the workers.

import { showLoading } from "./notices.js";
import { RELEASE } from "./release.js";

export const NOT_LOADED = "The engine could not be downloaded. Check your connection, and try again or reload the page.";

const sizeOf = (name) => RELEASE.sizes[`${name}.bin`];
const FIRST = ["python", "standard", "program"];
const TOTAL = [...FIRST, "engine"].reduce((sum, name) => sum + sizeOf(name), 0);
const [started, received] = [new Map(), new Map()];

async function receive(name) {
  // The engine comes last, since most screens work without it.
  if (!FIRST.includes(name)) await Promise.all(FIRST.map(download));
  const response = await fetch(new URL(`../runtime/${name}.bin`, import.meta.url));
  const [reader, chunks] = [response.body.getReader(), []];
  received.set(name, 0);
  for (let read; !(read = await reader.read()).done; ) {
    chunks.push(read.value);
    received.set(name, received.get(name) + read.value.length);
    showLoading([...received.values()].reduce((sum, bytes) => sum + bytes) / TOTAL);
  }
  if (received.get(name) !== sizeOf(name)) throw new Error(`${name} is not whole`);
  return new Blob(chunks);
}

/** Gives it still compressed. After a failure, the next call tries again. */
export function download(name) {
  const failed = (cause) => {
    started.delete(name);
    showLoading(null);
    throw new Error(NOT_LOADED, { cause });
  };
  if (!started.has(name)) started.set(name, receive(name).catch(failed));
  return started.get(name);
}
