// The page's way into the offline copy that service-worker.js keeps, so that nothing is downloaded twice.

const RELEASE = new URL("../", import.meta.url);
const NAME = `euchre ${new URL("../", RELEASE)} ${RELEASE.pathname.split("/").at(-2)}`;

export const addressOf = (path) => new URL(path, RELEASE).href;

export async function kept(path) {
  try {
    return await (await caches.match(addressOf(path), { cacheName: NAME, ignoreVary: true }))?.blob();
  } catch {
    return undefined;
  }
}

export async function keep(path, blob) {
  try {
    await (await caches.open(NAME)).put(addressOf(path), new Response(blob));
  } catch {
    // Storage is full or refused, which offline.js finds and says.
  }
}

/** For the player's own files. Gives up the unpacked copies, or else the large files if they can be had again. */
export async function makeRoom() {
  try {
    const cache = await caches.open(NAME);
    const held = await cache.keys();
    const ending = (end) => held.filter(({ url }) => url.endsWith(end));
    const spare = ending(ending(".unpacked").length || !navigator.onLine ? ".unpacked" : ".bin");
    if (!spare.length) return false;
    await Promise.all(spare.map((request) => cache.delete(request)));
    if (spare[0].url.endsWith(".bin")) dispatchEvent(new Event("offlinecopylost"));
    return true;
  } catch {
    return false;
  }
}
