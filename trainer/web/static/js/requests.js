// Requests that a screen depends on. When one fails the screen stays, with the error and a retry over the top of it.

import { isAbort } from "./api.js";
import { button, h, problem } from "./dom.js";
import { shielded } from "./taps.js";

export const clearFailure = () => document.querySelector(".failure")?.remove();

/** Says why, unless the request was only cancelled. Without `retry` there is nothing to try again. */
export function showFailure(error, retry) {
  if (isAbort(error)) return;
  clearFailure();
  const again = () => {
    clearFailure();
    retry();
  };
  const controls = [
    retry && button("Try again", again, { class: ["quiet", "primary"] }),
    button("Close", clearFailure, { class: "quiet" }),
  ];
  document.querySelector("main").append(h("div.failure", {}, problem(error.message), h("div.row", {}, controls)));
}

/** Wraps a screen's handlers so that while one is under way, the others are ignored. Each must be safe to repeat. */
export function oneAtATime(root) {
  return (work) =>
    async function run(...given) {
      if (root.ariaBusy) return;
      root.ariaBusy = "true";
      clearFailure();
      try {
        await shielded(() => work(...given));
      } catch (error) {
        showFailure(error, () => run(...given));
      } finally {
        root.ariaBusy = null;
      }
    };
}
