// Beside a deck: the buttons for a small card, and for one that is not remembered.

import { SUITS, cardName, suitIcon } from "../cards.js";
import { h } from "../dom.js";

export const FORGOTTEN = "?";
const WORDS = { x: "Small card", [FORGOTTEN]: "Don’t remember" };

/** `face` is shown in place of the usual words. */
function vagueButton(code, state, face = WORDS[code]) {
  const attributes = { type: "button", "data-key": `vague ${code}`, "aria-label": WORDS[code] ?? cardName(code) };
  return h("button.vague", { ...attributes, ...state(code) }, face);
}

const ofSuits = (sign, word, state) =>
  Object.keys(SUITS).map((suit) => vagueButton(sign + suit, state, [word, suitIcon(suit)]));

/** Two rows, to go under the deck that deals a hand. `state(code)` gives each button's attributes. */
export const vagueRows = (state) =>
  h(
    "div.vague-rows",
    { role: "group", "aria-label": "Cards told in part" },
    [...ofSuits("x", "small", state), vagueButton("x", state)],
    [...ofSuits(FORGOTTEN, "any", state), vagueButton(FORGOTTEN, state)],
  );

/** In the dock there is no height to spare: two more columns beside the `deck`, and a button each side of the `prompt`. */
export const withVague = (prompt, deck, state) => [
  h("div.flanked", {}, vagueButton("x", state), prompt, vagueButton(FORGOTTEN, state)),
  h("div.wide-deck", {}, deck, h("div.vague-columns", {}, ofSuits("x", "small", state), ofSuits("?", "any", state))),
];

export const forgetButton = (onAction) => vagueButton(FORGOTTEN, (code) => ({ onclick: () => onAction(code) }));
