// Keeps one whole release for use offline. The build puts `RELEASE` above this: its `name`, its `files` with their
// checksums, and the `texts` of the page and the manifest. The player's data is elsewhere, and is never touched.

const PREFIX = `euchre ${registration.scope} `;
const CACHE = PREFIX + RELEASE.name;
const AT_ONCE = 6; // each download holds memory

const VARIANTS = "/runtime/variants.bin";

/** The other euchres are fetched by the page, when one is first played. Whoever has them gets each release's. */
async function hasVariants() {
  for (const name of (await caches.keys()).filter((each) => each.startsWith(PREFIX)))
    if ((await (await caches.open(name)).keys()).some(({ url }) => url.endsWith(VARIANTS))) return true;
  return false;
}

/** Fetches what is missing. The days' puzzles are left to the page: offline, Python has them all. */
async function fill() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const spared = ["/advance/daily-", ...((await hasVariants()) ? [] : [VARIANTS])];
  const isMissing = ([path]) => !held.has(registration.scope + path) && !spared.some((part) => path.includes(part));
  const missing = Object.entries(RELEASE.files).filter(isMissing).values();
  const keepSome = async () => {
    for (const [path, integrity] of missing) {
      const response = await fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" }));
      await cache.put(path, response);
    }
  };
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, keepSome));
  const failed = outcomes.find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}

/** File by file, since a deleted cache takes up room for as long as any page has it open. */
async function discard() {
  const cache = await caches.open(CACHE);
  await Promise.all((await cache.keys()).map((request) => cache.delete(request)));
  await caches.delete(CACHE);
}

/** If any file is missing or is not this release's, the release before stays in use. */
async function install() {
  try {
    await fill();
  } catch (error) {
    // A first visit keeps what has come for its next try, unless the player's own files need the room.
    if (registration.active || error.name === "QuotaExceededError") await discard();
    throw error;
  }
}

async function check(port) {
  port.postMessage(
    await fill().then(
      () => true,
      () => false,
    ),
  );
}

async function activate() {
  await clients.claim();
  for (const client of await clients.matchAll()) client.postMessage(RELEASE.name);
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(event.data === "check" ? check(event.ports[0]) : skipWaiting()));
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(registration.scope)) return;
  const path = address.slice(registration.scope.length) || "index.html";
  if (Object.hasOwn(RELEASE.texts, path)) {
    const [text, type] = RELEASE.texts[path];
    event.respondWith(new Response(text, { headers: { "Content-Type": type } }));
  } else if (Object.hasOwn(RELEASE.files, path))
    event.respondWith(
      caches.match(path, { cacheName: CACHE, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)),
    );
});
