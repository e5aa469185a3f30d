// The typical deal of an explanation: the four hands, and each line of play with a mark where the two part.

import { withSuits } from "./cards.js";
import { h } from "./dom.js";
import { cardTable, handLog } from "./table.js";

function line(table, choice, trick) {
  const log = handLog(table);
  const marked = log?.children[table.log.findIndex(({ title }) => title === `Trick ${trick}`)];
  marked?.classList.add("parting");
  marked?.append(h("b", {}, "The lines part here"));
  return h(
    "details",
    {},
    h("summary", {}, withSuits(`${choice}: how the hand goes`)),
    log,
    h("p.small", {}, withSuits(table.situation)),
  );
}

export const typicalDeal = ({ example, lines, compared, parting }) =>
  example && [
    h("h3", {}, "A deal in which it matters"),
    cardTable(example),
    h("p.reason", {}, withSuits(parting.text)),
    lines.map((table, index) => line(table, compared[index], parting.trick)),
  ];
