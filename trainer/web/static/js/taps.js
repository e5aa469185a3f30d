// A tap or a key that was meant for the last screen does nothing on the next one.
//
// After a tap, a clear shield lies over the spot until the page has answered and the player has had time to see it.
// Controls marked `data-repeat`, such as Undo, stay where they are and mean the same each time, so they get none.

import { h } from "./dom.js";

const DOUBLE_TAP_MS = 450;
const REACTION_MS = 250;
const MARGIN = 8; // pixels around the control, since a second tap drifts

const shield = h("div.shield", { hidden: true, onmousedown: (event) => event.preventDefault() });
let [waits, until, timer] = [0, 0, null];
let lastKey = null; // the key that pressed the last control, while a second press would be an echo
let key = null; // the key that is pressing one now
let isHeld = false;

function settleIn(milliseconds) {
  until = Math.max(until, performance.now() + milliseconds);
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (waits) return;
    shield.hidden = true;
    lastKey = null;
  }, until - performance.now());
}

/** Keeps the shield up until `work`, which answers the last tap, is done and has been seen. */
export async function shielded(work) {
  waits += 1;
  try {
    return await work();
  } finally {
    waits -= 1;
    settleIn(REACTION_MS);
  }
}

function cover(control) {
  const { left, top, width, height } = control.getBoundingClientRect();
  const box = { left: left - MARGIN, top: top - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  for (const [side, pixels] of Object.entries(box)) shield.style[side] = `${pixels}px`;
  shield.hidden = false;
}

function onClick(event) {
  const control = event.target.closest("main button, main a");
  if (!control || control.matches("[data-repeat]")) return;
  if (event.detail) cover(control);
  else if (key && (isHeld || key === lastKey)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  lastKey = key;
  settleIn(DOUBLE_TAP_MS);
}

function onKey(event) {
  if (event.key !== lastKey) lastKey = null;
  key = event.key;
  isHeld = event.repeat && key !== " "; // Space presses only when it is let go
}

/** A key presses the control that names it in `aria-keyshortcuts`. */
function pressShortcut(event) {
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox])");
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
  const controls = [...document.querySelectorAll("[aria-keyshortcuts]:not(:disabled)")];
  const control = controls.find((each) => each.getAttribute("aria-keyshortcuts") === event.key && each.offsetParent);
  if (!control || (event.repeat && !event.key.startsWith("Arrow"))) return;
  event.preventDefault();
  control.click();
}

export function guardInput() {
  document.body.append(shield);
  document.addEventListener("click", onClick, true);
  document.addEventListener("keydown", onKey, true);
  document.addEventListener("keydown", pressShortcut);
  document.addEventListener("input", () => (lastKey = null), true); // Enter after a paste is no echo
  document.addEventListener("pointerdown", () => (key = null), true);
}
