// Getting files over a phone's connection, which comes and goes.

export const NOT_LOADED =
  "The engine could not be downloaded. Check your connection, and try again or reload the page.";

const SILENCE_MS = 15_000; // after which a connection is taken for dead
const LONGEST_PAUSE_MS = 8000;
const WORKER_TRIES = 3;

/** Waits longer after each failure, but not once the browser says that it is back online. */
export function pause(failures, longest = LONGEST_PAUSE_MS) {
  const waiting = new AbortController();
  return new Promise((resolve) => {
    setTimeout(resolve, Math.min(500 * 2 ** failures, longest));
    addEventListener("online", resolve, { signal: waiting.signal });
  }).finally(() => waiting.abort());
}

/** The host has answered, and has no such file. Some send their front page for one. */
const isRefusal = ({ status, headers }) =>
  status < 300 ? headers.get("Content-Type")?.includes("html") : status < 500 && ![408, 429].includes(status);

/** Goes on from where each cut left it. `onProgress(bytes, isCut)` hears of every change. */
export async function receive(address, size, onProgress, cache) {
  let [chunks, bytes, failures] = [[], 0, 0];
  for (;;) {
    const stop = new AbortController();
    let timer = setTimeout(() => stop.abort(), SILENCE_MS);
    const headers = bytes ? { Range: `bytes=${bytes}-` } : {};
    const response = await fetch(address, { signal: stop.signal, headers, cache }).catch(() => null);
    if (response && isRefusal(response)) throw new Error(NOT_LOADED);
    if (response?.ok) {
      if (response.status !== 206)
        [chunks, bytes] = [[], 0]; // this host can only start again
      else failures = 0;
      const reader = response.body.getReader();
      for (let chunk; (chunk = (await reader.read().catch(() => null))?.value);) {
        chunks.push(chunk);
        onProgress((bytes += chunk.length), false);
        clearTimeout(timer);
        timer = setTimeout(() => stop.abort(), SILENCE_MS);
      }
    }
    clearTimeout(timer);
    if (bytes >= size) return new Blob(chunks);
    onProgress(bytes, true);
    await pause(failures++);
  }
}

const answers = (address) => fetch(address, { cache: "no-store" }).then(Boolean, () => false);

/** Gives a worker whose scripts have all come, which it says with a first message. */
export async function loadedWorker(name, type) {
  const address = new URL(name, import.meta.url);
  for (let tries = 1; tries <= WORKER_TRIES; tries += 1) {
    const worker = new Worker(address, { type });
    const hasLoaded = await new Promise((resolve) => {
      worker.onmessage = () => resolve(true);
      worker.onerror = (event) => resolve(event.preventDefault());
      setTimeout(resolve, 4 * SILENCE_MS * tries);
    });
    if (hasLoaded) return worker;
    worker.terminate();
    let failures = 0;
    do await pause(failures++);
    while (!(await answers(address)));
  }
  throw new Error(NOT_LOADED);
}
