// The addresses that Analyse has shown in this tab, for Undo and Redo. Each is also a step of the browser's history.

import { recall, remember } from "../storage.js";

const LONGEST = 300;
const MOST_CHARACTERS = 1_000_000; // an evening's address is long, and the browser's storage is not endless

export function openTrail() {
  // A stop is `{address, isLink}`. A link arrived whole, so its moves are not on the trail.
  let { stops, at } = recall("trail", { stops: [], at: -1 }, "sessionStorage");

  function settle(method) {
    const most = Math.min(LONGEST, Math.ceil(MOST_CHARACTERS / stops[at].address.length));
    const extra = Math.max(0, Math.min(at, stops.length - most));
    [stops, at] = [stops.slice(extra), at - extra];
    remember("trail", { stops, at }, "sessionStorage");
    if (location.hash !== stops[at].address) history[method](null, "", stops[at].address);
    return stops[at].address;
  }

  return {
    current: () => stops[at],
    canUndo: () => at > 0,
    canRedo: () => at < stops.length - 1,
    /** By a link, a reload, or the browser's Back and Forward. Returns whether it is a stop next to the last. */
    arrive(address) {
      const near = [at, at - 1, at + 1].find((index) => stops[index]?.address === address);
      if (near === undefined) stops = [...stops.slice(0, ++at), { address, isLink: true }];
      else at = near;
      settle("replaceState");
      return near !== undefined;
    },
    add(address) {
      if (address !== stops[at].address) stops = [...stops.slice(0, ++at), { address }];
      settle("pushState");
    },
    amend(address) {
      stops[at] = { ...stops[at], address };
      settle("replaceState");
    },
    /** Goes back to a stop that was never shown: a link without its last move. */
    insert(address) {
      stops = stops.toSpliced(at, 1, { address, isLink: true }, { address: stops[at].address });
      return settle("pushState");
    },
    step(by) {
      at += by;
      return settle("pushState");
    },
  };
}
