// Keeps one whole release for use offline. The build puts `RELEASE` above this: its `name`, its `files` with their
// checksums, and the `texts` of the page and the manifest. The player's data is elsewhere, and is never touched.

const PREFIX = `euchre ${registration.scope} `;
const CACHE = PREFIX + RELEASE.name;

/** If any file is missing or is not this release's, the release before stays in use. */
async function install() {
  const cache = await caches.open(CACHE);
  const keep = async ([path, integrity]) => {
    if (await cache.match(path)) return;
    const response = await fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" }));
    await cache.put(path, response);
  };
  const outcomes = await Promise.allSettled(Object.entries(RELEASE.files).map(keep));
  const failed = outcomes.find(({ status }) => status === "rejected");
  if (!failed) return;
  await caches.delete(CACHE);
  throw failed.reason;
}

async function activate() {
  await clients.claim();
  for (const client of await clients.matchAll()) client.postMessage(RELEASE.name);
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(registration.scope)) return;
  const path = address.slice(registration.scope.length) || "index.html";
  if (Object.hasOwn(RELEASE.texts, path)) {
    const [text, type] = RELEASE.texts[path];
    event.respondWith(new Response(text, { headers: { "Content-Type": type } }));
  } else if (Object.hasOwn(RELEASE.files, path))
    event.respondWith(caches.match(path, { cacheName: CACHE, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
});
