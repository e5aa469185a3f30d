// The top of the Analyse screen: the five cards, the up-card, the seat and the score.

import { SUITS, cardFace, cardName, deck } from "../cards.js";
import { h, select } from "../dom.js";
import { capital } from "../format.js";
import { JOKER } from "../known_cards.js";
import { UP } from "./slots.js";
import { vagueRows } from "./vague_cards.js";

export const SEAT_OPTIONS = [
  [1, "1st seat"],
  [2, "2nd seat"],
  [3, "3rd seat"],
  [4, "Dealer"],
];

function slotButton(code, index, picking, onSlot) {
  const name = index === UP ? "Up-card" : `Card ${index + 1}`;
  return h(
    "button.slot",
    {
      type: "button",
      class: index === UP && "up",
      "data-key": `slot ${index}`,
      "aria-label": `${name}: ${code ? cardName(code) : "empty"}`,
      "aria-pressed": String(index === picking),
      onclick: () => onSlot(index),
    },
    code && cardFace(code),
  );
}

export function scoreFields({ score }, most, onChange) {
  const options = [
    ["", "–"],
    ...Array.from({ length: Math.max(most, ...(score ?? [])) + 1 }, (_, points) => [points, points]),
  ];
  const change = (side) => (value) =>
    onChange({ score: value === "" ? null : (score ?? [0, 0]).with(side, Number(value)) });
  return [
    select("Our score", options, score?.[0] ?? "", change(0)),
    select("Their score", options, score?.[1] ?? "", change(1)),
  ];
}

export const SUIT_OPTIONS = Object.entries(SUITS).map(([letter, name]) => [letter, capital(name)]);

/**
 * `slots` holds six cards or nulls, and `picking` is the slot that the next tap on the deck fills, if any. `terms` has
 * the rules' `deck` and their `most_score`.
 */
export function dealEditor(setup, slots, picking, terms, { onSlot, onPick, onChange }) {
  const isFull = slots.every(Boolean);
  const ask = isFull
    ? "Tap the card to put in its place"
    : picking === UP
      ? "Now tap the up-card"
      : "Tap your five cards";
  const cardState = (code) => ({ "aria-pressed": String(slots.includes(code)), onclick: () => onPick(code) });
  // Of the up-card, at least the suit is needed.
  const vagueState = (code) => ({ disabled: picking === UP && code.length < 2, onclick: () => onPick(code) });
  const caption = isFull ? "Tap a card to change it" : "Your cards";
  return h(
    "section.panel.editor",
    { "aria-label": "The deal" },
    h(
      "div.deal",
      {},
      h(
        "div.slots",
        {},
        h("span.own", {}, setup.evening ? `Hand ${setup.evening.before.length + 1} · ${caption}` : caption),
        h("span.up", {}, "Up"),
        slots.map((code, index) => slotButton(code, index, picking, onSlot)),
      ),
      h(
        "div.situate",
        {},
        select("Seat", setup.seat ? SEAT_OPTIONS : [["", "?"], ...SEAT_OPTIONS], setup.seat ?? "", (value) =>
          onChange({ seat: Number(value), actions: setup.evening ? [] : null }),
        ),
        // A joker that the dealer must take leaves no second round.
        slots[UP] === JOKER && terms.is_joker_named && setup.named
          ? select("Named", SUIT_OPTIONS, setup.named, (named) => onChange({ named }))
          : select(
              "Round",
              [
                [1, "One"],
                [2, "Two"],
              ],
              setup.round,
              (value) => onChange({ round: Number(value), actions: null }),
            ),
        scoreFields(setup, terms.most_score, onChange),
      ),
    ),
    picking !== null && [
      h("p.prompt", { role: "status" }, ask),
      deck(terms.deck, "The deck", cardState),
      vagueRows(vagueState),
    ],
  );
}
