// Controls for the house rules. They only edit the words of a `rules:` line; the server knows what those mean.

import { checkbox, h, select } from "./dom.js";

const SWITCHES = {
  "no-stick": "The dealer may pass in round two",
  canadian: "The dealer's partner who orders goes alone",
  "loner-lead-left": "The player left of a loner leads",
  points: "Scored on total points",
};
const TARGETS = Array.from({ length: 17 }, (_, index) => [index + 5, index + 5]);

export const targetOf = (rules) => Math.min(21, Number(rules.match(/\bto=(\d+)/)?.[1] ?? 10));

export function houseRules(rules, onChange) {
  const words = rules.split(/,\s*/).filter(Boolean);
  const change = (isOld, ...added) => onChange([...words.filter((word) => !isOld(word)), ...added].join(", "));
  const switches = Object.entries(SWITCHES).map(([name, label]) =>
    checkbox(label, words.includes(name), (isOn) => change((word) => word === name, ...(isOn ? [name] : []))),
  );
  const target = select("Game to", TARGETS, targetOf(rules), (value) =>
    change((word) => word.startsWith("to="), `to=${value}`),
  );
  return h("div", { role: "group", "aria-label": "House rules" }, switches, target);
}
