// The site on an iPhone, an iPad or Safari, where the browser and the icon on the Home Screen each keep their own progress.

import { h } from "./dom.js";

export const CARRYING = "#progress?carry";
export const SEVEN_DAYS = "Safari deletes your progress here if you use it for seven days without opening this page.";

// An iPad calls itself a Mac, and every browser on either device is Safari within.
export const isApple = () => navigator.vendor.startsWith("Apple") || /iPhone|iPad/.test(navigator.userAgent);
export const isInstalled = () => Boolean(navigator.standalone) || matchMedia("(display-mode: standalone)").matches;

const IN_BROWSER = [
  "Tap Export, below, and save the file.",
  "Tap the browser's Share button, then Add to Home Screen (on a Mac, Add to Dock).",
  "Open the new icon, go to Progress, tap Import and choose that file from Downloads.",
  "From then on, play from the icon. What you do in the browser does not reach it.",
];
const INSTALLED = [
  "Open this site in the browser where you played.",
  "There, go to Progress, tap Export and save the file.",
  "Come back here, tap Import, below, and choose that file from Downloads.",
];

export function carryingSteps() {
  const [title, why, steps] = isInstalled()
    ? ["Bring your progress from the browser", "This icon and the browser each keep their own.", INSTALLED]
    : ["Move to the Home Screen", `${SEVEN_DAYS} An icon is safe from that, but starts empty.`, IN_BROWSER];
  const items = steps.map((step, at) => h("li", {}, h("b", {}, `${at + 1}. `), step));
  return h("div.note.stack.tight.carrying", {}, h("h3", {}, title), h("p", {}, why), h("ol.stack.tight", {}, items));
}
