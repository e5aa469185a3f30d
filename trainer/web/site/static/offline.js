// Keeping the site for use offline, and changing to a new release when the player is ready.

import { button } from "../js/dom.js";
import { whenBack } from "../js/return.js";
import { tell } from "./notices.js";

const KEPT = "This page now works offline. To install it, add it to your home screen from the browser's menu.";
const NOT_SECURE = "This page will not work offline: that needs an https address, and a browser that allows it.";
const NOT_KEPT =
  "This page could not be kept for use offline. The connection may have dropped, or the browser's storage may be full.";

function offerUpdate(waiting) {
  const control = () => button("Update now", () => waiting.postMessage("take over"), { class: ["quiet", "primary"] });
  tell("offline", "A new version is ready. Your progress will be kept.", { isUrgent: true, control });
}

export async function keepOffline() {
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("service-worker.js", { updateViaCache: "none" }).catch(() => null);
  if (!registration) return workers?.controller || tell("offline", isSecureContext && workers ? NOT_KEPT : NOT_SECURE);
  const isFirst = !registration.active;
  const follow = (worker) =>
    worker?.addEventListener("statechange", () => {
      if (worker.state === "installed" && registration.active) offerUpdate(worker);
      if (worker.state === "activated" && isFirst) tell("offline", KEPT);
      if (worker.state === "redundant" && !registration.active) tell("offline", NOT_KEPT);
    });
  follow(registration.installing);
  registration.addEventListener("updatefound", () => follow(registration.installing));
  if (registration.waiting && registration.active) offerUpdate(registration.waiting);
  // On a home screen it can stay open for weeks.
  whenBack(() => registration.update().catch(() => {}));
}

// The old release's files are gone then, so every tab goes over together.
navigator.serviceWorker?.addEventListener("message", ({ data }) => import.meta.url.includes(data) || location.reload());
navigator.serviceWorker?.startMessages();
