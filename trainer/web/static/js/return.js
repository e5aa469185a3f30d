// Noticing that the player has come back to a page that was left open, perhaps overnight.

const CHECK_MS = 60_000;
const IDLE_MS = 10 * 60_000;

/** Calls `onReturn` when the page comes back into sight, and now and then while it lies untouched. */
export function whenBack(onReturn, signal) {
  let touched = Date.now();
  const listen = (type, handler) => addEventListener(type, handler, { signal, capture: true });
  for (const type of ["pointerdown", "keydown"]) listen(type, () => (touched = Date.now()));
  listen("visibilitychange", () => document.hidden || onReturn());
  addEventListener("focus", onReturn, { signal });
  const timer = setInterval(() => !document.hidden && Date.now() - touched > IDLE_MS && onReturn(), CHECK_MS);
  signal?.addEventListener("abort", () => clearInterval(timer));
}
