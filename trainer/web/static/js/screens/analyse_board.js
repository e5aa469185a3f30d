// The table on the Analyse screen, where the player also taps in what the others did.

import { chips } from "../cards.js";
import { h, show } from "../dom.js";
import { bidding, playable, promptLine, stage } from "../stage.js";
import { cardTable } from "../table.js";

/** The three cards that came from the kitty. The third tap enters them. */
function takenCards({ table, possible }, onTaken) {
  const root = h("div.choosing");
  function draw(taken) {
    const toggle = (code) => {
      const now = taken.includes(code) ? taken.filter((each) => each !== code) : [...taken, code];
      if (now.length === 3) onTaken(now);
      else draw(now);
    };
    const state = (code) => ({
      disabled: !possible.includes(code),
      "aria-pressed": String(taken.includes(code)),
      onclick: () => toggle(code),
    });
    show(root, promptLine("Tap the three cards that you took"), chips("Cards that you could take", state, table.marks));
  }
  draw([]);
  return root;
}

function otherSeat({ table, possible }, onAction) {
  const { name } = table.seats.find(({ seat }) => seat === table.turn);
  if (table.answering_loner) return bidding(table, `Did ${name} defend alone?`, onAction);
  if (table.phase === "bid") return bidding(table, `What did ${name} bid?`, onAction);
  const state = (code) => ({ disabled: !possible.includes(code), onclick: () => onAction(code) });
  return [promptLine(`What did ${name} play?`), chips(`Cards that ${name} could play`, state, table.marks)];
}

export function board(position, banner, { onAction, onTaken }) {
  const { table } = position;
  if (position.taking) return stage(cardTable(table), takenCards(position, onTaken), banner);
  if (table.turn === table.seats[0].seat) return playable(table, onAction, { banner });
  return stage(cardTable(table), table.turn ? otherSeat(position, onAction) : promptLine("The hand is over."), banner);
}
