// The six places of a deal, each with a card's code or null: five for the hand, and then the up-card.

import { isCard } from "../cards.js";

export const UP = 5;
const MORE = "+"; // one more card of the kind before it, such as a doubleton

export const slotsOf = ({ hand, upcard }) => [0, 1, 2, 3, 4].map((index) => hand[index] ?? null).concat(upcard);
export const isDealt = (setup) => slotsOf(setup).every(Boolean);
export const firstEmpty = (slots) => (slots.includes(null) ? slots.indexOf(null) : null);

/** The slots after a tap on the deck, while the one at `picking` is being filled. */
export function picked(before, picking, code) {
  const slots = [...before];
  const from = isCard(code) ? slots.indexOf(code) : -1;
  // A card that is already out changes places with the one being replaced, or else goes back in the deck.
  if (from >= 0 && (from === picking || !slots[picking])) return from === picking ? slots : slots.with(from, null);
  if (from >= 0) slots[from] = isCard(slots[picking]) ? slots[picking] : null;
  // Cards that were told together go together.
  let [first, last] = [picking, picking];
  while (slots[first] === MORE) first -= 1;
  while (slots[last + 1] === MORE) last += 1;
  return slots.fill(null, Math.max(first, 0), last + 1).with(picking, code);
}
