// Evenings and settings. The browser has the working copy, which needs no wait. Python has another, for an export and
// for a server's other browsers. On the site both lie in the same browser, so they meet only at an export or import.

import { call, isSite } from "./api.js";
import { recall, remember } from "./storage.js";

const SETTINGS = ["rules", "table", "strength", "tutor", "pace"];

// Storage 1 has Play's choices together under "settings", and no times or edits.
export const setting = (name, fallback = null) => recall(name, recall("settings")?.[name] ?? fallback);
export const keptEvenings = () =>
  recall("evenings", []).map((kept) => ({ edits: { [`${kept.hands} hands`]: 1 }, changed: 0, ...kept }));

const settingRow = (name) => ({ name, value: setting(name), changed: recall("changed", {})[name] ?? 0 });
const send = (evenings, settings, signal) => call("saved", new Blob([JSON.stringify({ evenings, settings })]), signal);

/** If this fails, the next visit or export sends everything again. */
const sendSoon = (evenings, settings) => isSite() || send(evenings, settings).catch(() => {});

function store({ name, value, changed }) {
  remember(name, value);
  remember("changed", { ...recall("changed", {}), [name]: changed });
}

export function keepSetting(name, value) {
  if (value === setting(name)) return;
  store({ name, value, changed: Math.max(Date.now(), settingRow(name).changed + 1) });
  sendSoon([], [settingRow(name)]);
}

export function keepEvenings(added, others) {
  remember("evenings", [...added, ...others]);
  sendSoon(added, []);
}

/** Brings both copies up to date. */
export async function syncSaved(signal) {
  const own = [keptEvenings(), SETTINGS.map(settingRow).filter(({ value }) => value !== null)];
  if (own.flat().length) await send(...own, signal);
  const { evenings, settings } = await call("saved", undefined, signal);
  remember("evenings", evenings);
  settings.forEach(store);
}
