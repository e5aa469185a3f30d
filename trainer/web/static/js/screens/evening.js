// An evening in Analyse: one hand is on the table, and the others wait `before` and `after` it, each as its address.
// The server carries the deal and the score from hand to hand. A hand's own `score` is one that the player corrected.

import { addressOf, emptySetup, readSetup } from "../address.js";
import { call } from "../api.js";
import { mediumDate } from "../format.js";
import { keepEvenings, keptEvenings } from "../saved.js";
import { isDealt } from "./slots.js";

const packed = (setup) => addressOf({ ...setup, rules: "", table: "", evening: null, at: null }).split("?")[1];
const unpacked = (query) => readSetup(new URLSearchParams(query));
const handsOf = (setup) => [...setup.evening.before, packed(setup), ...setup.evening.after];
export const placeOf = (setup) => setup.evening.before.length;

function opened({ rules, table, evening: { id } }, hands, at) {
  return {
    ...unpacked(hands[at]),
    rules,
    table,
    evening: { id, before: hands.slice(0, at), after: hands.slice(at + 1) },
  };
}

/** It starts with the deal on show. The id starts with the time. */
export const begun = (setup) => ({
  ...setup,
  actions: isDealt(setup) ? setup.actions : [], // nobody is taken to have passed
  evening: { id: Date.now().toString(36), before: [], after: [] },
});
export const atHand = (setup, at) => opened(setup, handsOf(setup), at);

export function withNewHand(setup, sheet) {
  const at = placeOf(setup);
  const hand = packed({ ...emptySetup(), actions: [], seat: sheet.hands[at].next_seat });
  return opened(setup, handsOf(setup).toSpliced(at + 1, 0, hand), at + 1);
}

export function withoutHand(setup) {
  const hands = handsOf(setup).toSpliced(placeOf(setup), 1);
  return opened(setup, hands, Math.min(placeOf(setup), hands.length - 1));
}

export function readSheet(setup, signal) {
  const sent = ({ evening, at, ...hand }) => (isDealt(hand) ? hand : { seat: hand.seat, score: hand.score });
  return call(
    "evening",
    { hands: handsOf(setup).map(unpacked).map(sent), rules: setup.rules, table: setup.table },
    signal,
  );
}

export function dayOf(id) {
  const start = new Date(parseInt(id.slice(0, 9), 36));
  return mediumDate(new Date(start - start.getTimezoneOffset() * 60_000).toISOString().slice(0, 10));
}

const randomName = () => Math.random().toString(36).slice(2, 10);

/**
 * Returns `keep(before, setup, isUndo)`, which saves the evening on show in place of the version `before` it.
 * Going back to fewer hands also keeps the longer version. Each version counts the edits that led to it, by visit, so
 * that an import can tell a later version from one that was carried on differently.
 */
export function eveningKeeper() {
  const visit = randomName();
  return (before, setup, isUndo) => {
    if (!setup.evening) return;
    const [{ id }, address, kept] = [setup.evening, addressOf(setup), keptEvenings()];
    const hands = handsOf(setup).filter((hand) => isDealt(unpacked(hand))).length;
    const versions = kept.filter((each) => each.id === id);
    const replaced = versions.filter((each) => [address, addressOf(before)].includes(each.address));
    if (replaced.length ? replaced.every((each) => each.address === address) : !hands) return;

    const edits = replaced.length ? {} : { [randomName()]: 1 };
    for (const [name, count] of replaced.flatMap((each) => Object.entries(each.edits)))
      edits[name] = Math.max(edits[name] ?? 0, count);
    edits[visit] = (edits[visit] ?? 0) + 1;
    const isLongest = (version) => versions.every((each) => replaced.includes(each) || each.hands < version.hands);
    const longer = replaced.filter((each) => isUndo && each.hands > hands && isLongest(each));
    keepEvenings(
      [
        { id, hands, address, edits, changed: Date.now() },
        ...longer.map((each) => ({ ...each, edits: { [randomName()]: 1 } })),
      ],
      kept.filter((each) => !replaced.includes(each)),
    );
  };
}

export async function openReview({ evening: { id } }, sheet, signal) {
  const name = new URLSearchParams({ name: `Evening of ${dayOf(id)}` });
  const { games, faults } = await call(`reviews/evening-${id}/files?${name}`, new Blob([sheet.hand_file]), signal);
  if (!games) throw new Error(faults[0]);
  location.hash = `review?id=evening-${id}&player=S`;
}
