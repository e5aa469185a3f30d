// The card table, drawn from the server's description of it. The first seat is at the bottom.

import { NO_TRUMP, SUITS, cardBack, cardFace, isCard, smallFace, suitIcon, withSuits } from "./cards.js";
import { h } from "./dom.js";
import { capital, count } from "./format.js";
import { GRADE_SIGNS } from "./verdict.js";

export const COMPASS = ["North", "East", "South", "West"];
const PLACES = ["bottom", "left", "top", "right"];

function namePlate(seat, table, isYou) {
  return h(
    "div.plate",
    { class: [seat.seat === table.turn && "on-turn"] },
    !COMPASS.includes(seat.name) && h("small", {}, seat.seat),
    h("bdi.name", { title: seat.name }, seat.name),
    isYou && "(you)",
    seat.seat === table.turn && h("span.unseen", {}, "(on turn)"),
    seat.tricks > 0 && h("span.won", { role: "img", "aria-label": `${count(seat.tricks, "trick")} won` }, seat.tricks),
  );
}

function badges(seat, table) {
  return h(
    "div.badges",
    {},
    seat.dealer && h("span.badge.dealer", {}, "Dealer"),
    seat.maker && h("span.badge.maker", {}, seat.alone ? "Alone" : "Called", suitIcon(table.trump)),
    seat.was_taken_over && h("span.badge.out", {}, "Called"),
    seat.defends_alone && h("span.badge.maker", {}, "Defends alone"),
    seat.went_under && h("span.badge.out", {}, "Went under"),
    seat.style && h("span.badge.out", {}, `${seat.style} style`),
    seat.out && h("span.badge.out", {}, "Sits out"),
    seat.gone > 0 && h("span.badge.out", {}, `${seat.gone} of these gone`),
  );
}

/** In the bottom hand, unless nothing of it is known, these are drawn as large as the rest. */
const unknownCards = (seat) => (seat.cards.length ? seat.hidden : 0);

function ownHand(seat, table, { onAction, heldBack, flags = {} }) {
  const isChoosing = onAction && seat.seat === table.turn && table.phase !== "bid";
  return [...seat.cards, ...Array(unknownCards(seat)).fill("?")].map((code, index) => {
    const face = [cardFace(code, table.marks[code]), flags[code] && h("span.flag", {}, flags[code])];
    if (!isChoosing || !isCard(code)) return h("span.held", {}, face);
    const disabled = code === heldBack || !table.legal.some(({ action }) => action === code);
    const keys = { "data-key": code, "aria-keyshortcuts": index + 1 };
    return h("button.held", { type: "button", disabled, onclick: () => onAction(code), ...keys }, face);
  });
}

function seatArea(seat, place, table, options) {
  const faces =
    place === "bottom" ? ownHand(seat, table, options) : seat.cards.map((code) => smallFace(code, table.marks[code]));
  const backs =
    seat.hidden > (place === "bottom" ? unknownCards(seat) : 0) &&
    h(
      "span.backs",
      { role: "img", "aria-label": `${count(seat.hidden, "card")} face down` },
      Array.from({ length: seat.hidden }, cardBack),
    );
  return h(
    "div.seat",
    // A loner's partner may still have a card to pass.
    { class: [place, seat.out && seat.seat !== table.turn && "is-out"], role: "group", "aria-label": seat.name },
    h("div.who", {}, namePlate(seat, table, place === "bottom" && !options.isReplay), badges(seat, table)),
    h("div.cards", {}, faces, backs),
  );
}

const bothFaces = (code, mark) => [cardFace(code, mark), smallFace(code, mark)];

function middle(table) {
  const spots = table.seats.map((seat, index) => {
    if (seat.said) return h("span.said", { class: PLACES[index] }, h("span.unseen", {}, `${seat.name}: `), seat.said);
    if (!seat.played) return null;
    const flag = seat.winning && h("span.flag", {}, table.trick_is_over ? "Won" : "High");
    const classes = [PLACES[index], table.trick_is_over && !seat.winning && "beaten"];
    return h(
      "span.played",
      { class: classes },
      h("span.unseen", {}, `${seat.name} played`),
      bothFaces(seat.played, table.marks[seat.played]),
      flag,
    );
  });
  const upcard =
    !table.seats.some((seat) => seat.played || seat.cards.includes(table.upcard)) &&
    h(
      "div.upcard",
      { class: [table.turned_down && "down"] },
      bothFaces(table.upcard, table.trump && table.marks[table.upcard]),
      h("span", {}, table.turned_down ? "Turned down" : table.picked_up ? "Picked up" : "Up-card"),
    );
  return h("div.middle", {}, upcard, spots);
}

function scoreboard(table) {
  const hasScore = table.sides[0].score !== null;
  if (!hasScore && !table.trump) return null;
  const row = (side) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", "aria-label": side.name }, side.name.replace(/[a-z]/g, "").replace("-", "–")),
      hasScore && h("td", {}, side.score),
      table.trump && h("td", {}, side.tricks),
    );
  const head = h(
    "tr",
    {},
    h("td"),
    hasScore && h("th", { scope: "col" }, "Score"),
    table.trump && h("th", { scope: "col" }, "Tricks"),
  );
  return h("table.scoreboard", {}, head, table.sides.map(row));
}

function trumpSign(table) {
  const suit = table.trump ?? (table.turned_down ? null : (table.upcard[1] ?? table.joker_suit));
  if (!suit) return null;
  if (suit === NO_TRUMP)
    return h("div.trump", {}, h("span.disc", { "aria-hidden": "true" }, suitIcon(suit)), "No trump");
  const words = h(
    "span",
    {},
    h("small", {}, table.trump ? "Trump " : table.is_named ? "Named " : "On offer "),
    capital(SUITS[suit]),
  );
  return h("div.trump", { class: !table.trump && "offered" }, h("span.disc", {}, suitIcon(suit)), words);
}

/**
 * Options: `onAction(code)` lets the bottom seat tap a legal card, other than `heldBack`; `flags` puts a word on some of its cards;
 * `isReplay` says that the bottom seat is not the reader's own.
 */
export function cardTable(table, options = {}) {
  const seats = table.seats.map((seat, index) => seatArea(seat, PLACES[index], table, options));
  return h(
    "section.table",
    { "aria-label": "Card table", class: table.rules && "has-rules" },
    h("div.felt", {}, scoreboard(table), trumpSign(table), seats.slice(1), middle(table), seats[0]),
    h(
      "p.situation",
      {},
      h("span", {}, withSuits(table.situation)),
      table.rules && h("small", {}, `House rules: ${table.rule_names}.`),
    ),
  );
}

const winner = () => h("small.took", {}, "won");

/** The bids and tricks so far. With `onMove(at)`, each is a button that goes to just before it. `grades` marks errors,
 * and `current` is the move that has been gone back to. */
export function handLog(table, onMove, grades = [], current = null) {
  if (!table.log.length) return null;
  const move = ({ at, name, label, won }) => {
    const sign = grades[at] && h("b.sign", { role: "img", "aria-label": grades[at] }, GRADE_SIGNS[grades[at]]);
    const words = [
      h("small", {}, h("bdi", {}, name)),
      " ",
      h("span", {}, withSuits(label), " ", won && winner(), sign),
    ];
    const classes = [won && "winner", grades[at], at === current && "current"];
    if (!onMove) return h("span.move", { class: classes }, words);
    return h(
      "button.move",
      { type: "button", class: classes, title: "Go to here", "data-key": `move ${at}`, onclick: () => onMove(at) },
      words,
    );
  };
  const rows = table.log.map(({ title, moves }) => h("li", {}, h("span", {}, title), moves.map(move)));
  return h("ol.log", { "aria-label": "Bids and tricks" }, rows);
}
