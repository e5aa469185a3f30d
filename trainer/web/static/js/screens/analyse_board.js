// The table on the Analyse screen, where the player also taps in what the others did.

import { SUITS, chips, suitIcon } from "../cards.js";
import { button, h, show } from "../dom.js";
import { capital } from "../format.js";
import { answerTo, bidding, promptLine, question, stage } from "../stage.js";
import { cardTable } from "../table.js";
import { forgetButton, withVague } from "./vague_cards.js";

/** The three cards that came from the kitty. The third tap enters them. */
function takenCards({ table, deck, possible }, onTaken) {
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
    show(
      root,
      promptLine("Tap the three cards that you took"),
      chips(deck, "Cards that you could take", state, table.marks),
    );
  }
  draw([]);
  return root;
}

function winners({ table, winners: able }, onWinner) {
  const choice = ({ name }) => {
    const action = able.find(({ label }) => label === name)?.action;
    return button(name, () => onWinner(action), { class: "winner", disabled: !action });
  };
  return [promptLine("Who took the trick?"), h("div.bids", { role: "group" }, table.seats.map(choice))];
}

function anyCard({ table, deck, possible, vague }, ask, label, onAction) {
  const state = (code) => ({ disabled: ![...possible, ...vague].includes(code), onclick: () => onAction(code) });
  return withVague(promptLine(ask), chips(deck, label, state, table.marks), state);
}

function ownSeat(position, onAction) {
  const { table, possible, vague } = position;
  if (possible.length) {
    const deed = { discard: "discard", exchange: "pass", play: "play" }[table.phase];
    return anyCard(position, `What do you ${deed}?`, `Cards that you could ${deed}`, onAction);
  }
  return [
    bidding(table, question(table), onAction),
    vague.length > 0 && h("div.row.centred", {}, forgetButton(onAction)),
  ];
}

/** The joker is turned up, and the dealer names a suit before looking. */
function naming({ table }, onNamed) {
  const { seat, name } = table.seats.find(({ dealer }) => dealer);
  const choice = ([letter, suit]) =>
    button([suitIcon(letter), capital(suit)], () => onNamed(letter), {
      class: "named-suit",
      "data-key": `named ${letter}`,
    });
  const ask = `Which suit did ${seat === table.seats[0].seat ? "you" : name} name?`;
  return [promptLine(ask), h("div.bids", { role: "group", "aria-label": ask }, Object.entries(SUITS).map(choice))];
}

/** Where several have yet to answer the call, one tap passes for them all. */
const nobodyAlone = ({ all_pass: passes }, onActions) =>
  passes.length > 0 &&
  h(
    "div.row.centred",
    {},
    button("Nobody else went alone", () => onActions(passes), { class: "quiet" }),
  );

function otherSeat(position, onAction, onActions) {
  const { table } = position;
  const { name } = table.seats.find(({ seat }) => seat === table.turn);
  if (table.answering_loner)
    return [bidding(table, `Did ${name} ${answerTo(table)}?`, onAction), nobodyAlone(position, onActions)];
  if (table.is_named) return bidding(table, `Did ${name} go alone?`, onAction);
  if (table.passing) return anyCard(position, `What did ${name} pass?`, `Cards that ${name} could pass`, onAction);
  if (table.phase === "bid") return bidding(table, `What did ${name} bid?`, onAction);
  return anyCard(position, `What did ${name} play?`, `Cards that ${name} could play`, onAction);
}

/** A `dock` takes the place of the moves on offer. */
export function board(position, banner, { onAction, onActions, onNamed, onTaken, onWinner }, dock) {
  const { table } = position;
  if (dock) return stage(cardTable(table), dock, banner);
  if (position.naming) return stage(cardTable(table), naming(position, onNamed), banner);
  if (position.taking) return stage(cardTable(table), takenCards(position, onTaken), banner);
  if (position.winners.length) return stage(cardTable(table), winners(position, onWinner), banner);
  if (table.turn === table.seats[0].seat)
    return stage(cardTable(table, { onAction }), ownSeat(position, onAction), banner);
  return stage(
    cardTable(table),
    table.turn ? otherSeat(position, onAction, onActions) : promptLine("The hand is over."),
    banner,
  );
}
