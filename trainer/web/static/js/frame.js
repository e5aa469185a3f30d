// What every page has: the card art, the guard on taps and keys, and the switch between light and dark.

import { cardArt } from "./card_art.js";
import { h, svg } from "./dom.js";
import { recall, remember } from "./storage.js";
import { guardInput } from "./taps.js";

function themeSwitch() {
  const root = document.documentElement;
  const isDark = () =>
    root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  if (recall("theme")) root.dataset.theme = recall("theme");
  const icon = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("circle", { cx: 12, cy: 12, r: 8.5, fill: "none", stroke: "currentColor", "stroke-width": 1.8 }),
    svg("path", { d: "M12 3.5a8.5 8.5 0 0 1 0 17z", fill: "currentColor" }),
  );
  const control = h(
    "button.theme",
    { type: "button", "aria-label": "Dark theme", "aria-pressed": String(isDark()) },
    icon,
  );
  control.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    remember("theme", root.dataset.theme);
    control.setAttribute("aria-pressed", isDark());
  });
  return control;
}

/** Finding a font for these takes a browser a moment, which is better spent now than on the first verdict. */
function warmFonts() {
  const signs = "★✓♣\ufe0e♦\ufe0e♥\ufe0e♠\ufe0e±−";
  return h(
    "div.unseen",
    { "aria-hidden": "true" },
    signs,
    h("b", {}, signs),
    h("i", {}, "Pass"),
    h("span.brand", {}, signs),
  );
}

export function setUpFrame() {
  document.body.append(cardArt(), warmFonts(), h("p.unseen", { id: "announcer", role: "status" }));
  document.querySelector(".masthead").append(themeSwitch());
  guardInput();
}

/** The data written into a page that stands alone. */
export const pageData = () => JSON.parse(document.querySelector("#data").textContent);
