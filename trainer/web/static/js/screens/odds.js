// The answers to questions of odds, under the box in which they were asked.

import { follow, isAbort } from "../api.js";
import { withSuits } from "../cards.js";
import { dataTable, h, problem, reveal, show } from "../dom.js";
import { chance } from "../format.js";

function answer({ sentences: [headline, ...rest], rows }) {
  const cells = rows.map((row) => [row.label, h("b", {}, chance(row.chance)), chance(row.by_deal)]);
  return h(
    "div.stack.tight.odds-answer",
    {},
    h("p", {}, h("b", {}, withSuits(headline))),
    rows.some((row) => row.chance) && dataTable(["", "Given the bids and play", "By counting alone"], cells),
    rest.map((sentence) => h("p.small", {}, withSuits(sentence))),
  );
}

/** Fills `root` with the answers to `request`, which the server wrote. */
export async function showOdds(root, request, signal) {
  show(root, h("progress", { "aria-label": "Working out the odds" }));
  try {
    show(root, (await follow("odds", request, signal, () => {})).odds.map(answer));
  } catch (error) {
    if (isAbort(error)) return;
    show(root, problem(error.message));
  }
  reveal(root);
}
