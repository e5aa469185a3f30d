// What to say of the home screen. On an iPhone the icon there starts with empty storage, so progress has to be carried.

import { button, h } from "../js/dom.js";
import { CARRYING, SEVEN_DAYS, isApple, isInstalled } from "../js/home_screen.js";
import { recall, remember } from "../js/storage.js";
import { closeUrgent, tell } from "./notices.js";

const ELSEWHERE = "To install it, add it to your home screen from the browser's menu. Your progress comes with it.";
const STARTS_EMPTY =
  "An icon on the Home Screen is safe from that, but starts empty until you carry your progress over.";
const LEFT_BEHIND = "Have you played in the browser before? That progress is not here until you carry it over.";

export function adviseOnInstalling() {
  const how = () => h("a.button.quiet", { href: CARRYING, onclick: closeUrgent }, "Show me how");
  if (!isApple()) return isInstalled() || tell("installing", ELSEWHERE);
  if (!isInstalled()) return tell("installing", `${SEVEN_DAYS} ${STARTS_EMPTY}`, { control: how });
  if (recall("carried")) return;
  const done = () => {
    remember("carried", true);
    tell("installing", null);
  };
  addEventListener("imported", done);
  const control = () => [how(), button("Nothing to carry", done, { class: "quiet" })];
  tell("installing", LEFT_BEHIND, { isUrgent: true, control });
}
