// The player's files, in IndexedDB. Each has a version, and a write goes through only over the version that it read,
// so no tab can undo another's. There are no locks for a closed or frozen tab to keep.

import { makeRoom } from "./cache.js";
import { tell } from "./notices.js";

const VERSIONS = ""; // the key of the one record that lists every file
const REFUSED =
  "This browser does not let the page store anything, so your answers, games and reviews will be gone when you close or " +
  "reload it. Allow site data for this page, or export your progress before you leave.";
const FULL = "That was not saved, because the browser's storage is full. Free some space on this device, and try again.";
const FAILED = "That was not saved, because the browser's storage failed. Try again, or reload the page.";
const MAY_BE_CLEARED =
  "The browser has not promised to keep your progress, and may clear it when space is short or after a time away. " +
  "Export a copy from Progress now and then.";

const memory = new Map(); // stands in where storage is refused
let [opening, wasOpened, hasAsked] = [null, false, false];

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  try {
    const request = indexedDB.open("euchre", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    const database = await resultOf(request);
    database.onversionchange = () => database.close();
    wasOpened = true;
    return database;
  } catch (error) {
    if (wasOpened) throw error;
    tell("refused", REFUSED, { isUrgent: true });
    return null;
  }
}

/** Runs `work({ get, put })` all or nothing, and resolves once it is on disk. */
async function transact(mode, work) {
  let transaction;
  try {
    const database = await (opening ??= open());
    if (!database) return await inMemory(work);
    transaction = database.transaction("files", mode, { durability: "strict" });
    const files = transaction.objectStore("files");
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const put = (key, value) => (value ? files.put(value, key) : files.delete(key));
    return (await Promise.all([work({ get: (key) => resultOf(files.get(key)), put }), ended]))[0];
  } catch (cause) {
    opening = null; // a browser may drop the connection of a page that was out of sight
    try {
      transaction?.abort();
    } catch {
      // It has ended already.
    }
    const isFull = cause?.name === "QuotaExceededError";
    if (isFull && (await makeRoom())) return transact(mode, work);
    throw new Error(isFull ? FULL : FAILED, { cause });
  }
}

let lastInMemory = Promise.resolve();
const inMemory = (work) =>
  (lastInMemory = lastInMemory.then(() => work({ get: (key) => memory.get(key), put: memory.set.bind(memory) })));

/** The `versions` now, and the `files` that differ from those `known`: their bytes, or null for one that is gone. */
export function changesSince(known, isWanted = () => true) {
  return transact("readonly", async ({ get }) => {
    const versions = (await get(VERSIONS)) ?? {};
    const paths = Object.keys({ ...known, ...versions }).filter((path) => known[path] !== versions[path]);
    const read = async (path) => [path, (await get(path)) ?? null];
    return { versions, files: new Map(await Promise.all(paths.filter(isWanted).map(read))) };
  });
}

/** Stores the files `written` over the versions `read`, and returns those brought up to date. Null if it was too late. */
export async function commit(read, written) {
  const stored = await transact("readwrite", async ({ get, put }) => {
    const [versions, own] = [{ ...(await get(VERSIONS)) }, { ...read }];
    if ([...written.keys()].some((path) => versions[path] !== read[path])) return null;
    for (const [path, bytes] of written) {
      put(path, bytes);
      versions[path] = own[path] = crypto.getRandomValues(new Uint32Array(2)).join();
      if (!bytes) for (const each of [versions, own]) delete each[path];
    }
    put(VERSIONS, versions);
    return own;
  });
  if (stored && wasOpened) askToPersist();
  return stored;
}

/** Only once there is something to lose, since some browsers put the question to the player. */
async function askToPersist() {
  if (hasAsked) return;
  hasAsked = true;
  if (await navigator.storage?.persisted?.().catch(() => false)) return;
  tell("fragile", MAY_BE_CLEARED);
  if (await navigator.storage?.persist?.().catch(() => false)) tell("fragile", null);
}
