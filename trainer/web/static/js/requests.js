// Taps that change something on the server.

import { isAbort } from "./api.js";
import { problem, reveal } from "./dom.js";

/** Wraps handlers so that a second tap is ignored while the first is under way, and a failure shows atop `root`. */
export function oneAtATime(root) {
  return (work) =>
    async (...given) => {
      if (root.ariaBusy) return;
      root.ariaBusy = "true";
      try {
        await work(...given);
      } catch (error) {
        if (isAbort(error)) return;
        root.querySelector(":scope > .problem")?.remove();
        root.prepend(problem(error.message));
        reveal(root.firstChild);
      } finally {
        root.ariaBusy = null;
      }
    };
}
