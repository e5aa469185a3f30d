// Several games together: each player's totals, and how each leans.

import { dataTable, h, panel } from "./dom.js";
import { count } from "./format.js";

/** The columns that a table of one game and a table of many share, after the name. */
export const LOSS_HEADINGS = ["Bidding", "Play", "Decisions", "Per decision"];
export const losses = ({ figures: [bidding, play, each], decisions, unclear }) => [
  bidding,
  play,
  [decisions, unclear > 0 && h("span.small.block", {}, `${unclear} unclear`)],
  each,
];

function leanings({ name, scouting }) {
  const lines = [scouting.words, scouting.text, ...scouting.leanings.map(({ text }) => text)].filter(Boolean);
  const items = lines.map((text) => h("li", {}, text));
  return h("details", {}, h("summary", {}, "How ", h("bdi", {}, name), " leans"), h("ul.costliest", {}, items));
}

export function totalsPanel({ games, totals, unclear }) {
  const rows = totals.map((each) => [
    [h("bdi", {}, each.name), h("span.small.block", {}, count(each.games, "game"))],
    ...losses(each),
  ]);
  const scouted = totals.filter((each) => each.games > 1).map(leanings);
  const title = `Points lost over ${count(games.length, "game")}`;
  return panel(
    title,
    dataTable(["Player", ...LOSS_HEADINGS], rows),
    unclear && h("p.note", {}, unclear),
    h("div", {}, scouted),
  );
}
