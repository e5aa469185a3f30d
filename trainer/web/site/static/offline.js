// Keeping the site for use offline, and changing to a new release when the player is ready.

import { button } from "../js/dom.js";
import { whenBack } from "../js/return.js";
import { kept } from "./cache.js";
import { pause } from "./connection.js";
import { VARIANTS_SIZE } from "./downloads.js";
import { tell } from "./notices.js";
import { RELEASE } from "./release.js";

const NOT_YET = "This page is not ready for use offline yet. Keep it open until it says here that it is.";
const NOT_SECURE = "This page will not work offline: that needs an https address, and a browser that allows it.";
const NOT_KEPT =
  "This page is not ready for use offline. The connection may have dropped, or the browser's storage may be full.";
const TRIES = 6; // then it waits to be asked, since with full storage each try is a download for nothing

const workers = navigator.serviceWorker;
const isReturn = Boolean(workers?.controller);
let watched = null;

const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

function offerUpdate(waiting) {
  const control = () => button("Update now", () => waiting.postMessage("take over"), { class: ["quiet", "primary"] });
  tell("update", "A new version is ready. Your progress will be kept.", { isUrgent: true, control });
}

function watchForUpdates(registration) {
  if (watched === registration) return;
  watched = registration;
  const follow = (worker) =>
    worker?.addEventListener(
      "statechange",
      () => worker.state === "installed" && registration.active && offerUpdate(worker),
    );
  follow(registration.installing);
  registration.addEventListener("updatefound", () => follow(registration.installing));
  if (registration.waiting && registration.active) offerUpdate(registration.waiting);
  // On a home screen it can stay open for weeks.
  whenBack(() => registration.update().catch(() => {}));
}

/** A browser may have cleared some files since, so the service worker looks for each, and fetches what is missing. */
async function isKept() {
  const registration = await workers
    .register("service-worker.js", { updateViaCache: "none" })
    .catch(() => workers.getRegistration())
    .catch(() => null);
  if (!registration) return false;
  watchForUpdates(registration);
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) await next(worker, "statechange");
  if (worker?.state !== "activated") return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("check", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

async function tellKept() {
  const others = "The joker, no trump and the other euchres";
  const rest = (await kept("runtime/variants.bin"))
    ? `${others} do too.`
    : RELEASE.sizes["variants.bin"] && `${others} need a connection the first time, for ${VARIANTS_SIZE} more.`;
  tell("offline", `This page ${isReturn ? "" : "now "}works offline. ${rest ?? ""}`.trim());
}

/** On a first visit it waits until the engine is `loaded`, which has the network to itself. */
export async function keepOffline(loaded) {
  if (!workers) return tell("offline", NOT_SECURE);
  tell("offline", isReturn ? "Checking that this page works offline…" : NOT_YET);
  if (!isReturn) await loaded;
  for (let failures = 1; ; failures += 1) {
    if (await isKept()) {
      await tellKept();
      addEventListener("variantsfetched", tellKept);
      await next(window, "offlinecopylost");
      removeEventListener("variantsfetched", tellKept);
      failures = TRIES;
    }
    await new Promise((again) => {
      tell("offline", NOT_KEPT, { control: () => button("Try again", again, { class: "quiet" }) });
      (failures < TRIES ? pause(failures, Infinity) : next(window, "online")).then(again);
    });
    tell("offline", NOT_YET);
  }
}

// The old release's files are gone then, so every tab goes over together.
workers?.addEventListener("message", ({ data }) => import.meta.url.includes(data) || location.reload());
workers?.startMessages();
