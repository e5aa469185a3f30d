// What the site has to say of itself: how loading goes, and what this browser cannot do.

import { button, h, show } from "../js/dom.js";
import { percent } from "../js/format.js";

export const STOPPED = "The engine stopped. The browser may be short of memory: close other tabs, and try again.";

const loading = h("p.warming", { hidden: true });
const footer = h("footer.site-notes.stack");
const urgent = h("div");
const notes = new Map();
let urgentTopic = null;
document.body.append(loading, urgent, footer);

/** `share` is how much of the engine has been downloaded, or null to say nothing. */
export function showLoading(share, isCut) {
  loading.hidden = share === null;
  if (isCut) loading.textContent = `No connection at ${percent(share)}. Loading will go on by itself.`;
  else loading.textContent = share < 1 ? `Loading the engine: ${percent(share)}` : "The engine is warming up…";
}

export function showLoadingVariants(share, isCut) {
  showLoading(share, isCut);
  if (!isCut) loading.textContent = `Loading these rules, this once: ${percent(share)}`;
}

export const closeUrgent = () => show(urgent);

/** It stays at the foot of every screen, until it is told again with no text. An urgent one also shows over the top. */
export function tell(topic, text, { isUrgent, control } = {}) {
  notes.set(topic, text && h("div.note.stack", { role: "status" }, h("p", {}, text), control && h("div.row", {}, control())));
  show(footer, [...notes.values()]);
  if (!text && topic === urgentTopic) closeUrgent();
  if (!isUrgent) return;
  urgentTopic = topic;
  const close = button("Close", closeUrgent, { class: "quiet" });
  show(urgent, h("div.notice", { role: "alert" }, h("p.note", {}, text), h("div.row", {}, control?.(), close)));
}
