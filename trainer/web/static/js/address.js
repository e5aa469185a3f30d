// A position in the page's address, as in "#analyse?hand=JS.JC.9S.x.xH&up=QD&seat=1&score=6-7&moves=pass.order".
// In an evening the address holds the other hands too, so that a reload, Undo and Back need nothing else.

import { isCard } from "./cards.js";

// Besides cards: a short code for a kind of card, words for one, or one more card of the kind before.
const isHeld = (code) => isCard(code) || /^([x?][CDHS]?|\+|upcard|.+[ -].+)$/.test(code);
const isTurned = (code) => isCard(code) || /^([x?][CDHS]|.+ or .+)$/.test(code);

export const queryOf = (address) => new URLSearchParams(address.split("?")[1]);

export function readSetup(query) {
  const list = (name) => (query.get(name) ?? "").split(".").filter(Boolean);
  const number = (name, pattern) => (pattern.test(query.get(name)) ? Number(query.get(name)) : null);
  const isNew = (code, at, all) => !isCard(code) || all.indexOf(code) === at;
  const hand = list("hand").filter(isHeld).filter(isNew).slice(0, 5);
  const score = query.get("score")?.match(/^(\d{1,3})-(\d{1,3})$/);
  const id = query.get("evening")?.match(/^[a-z0-9]{1,30}$/)?.[0];
  return {
    hand,
    upcard: list("up").find((code) => isTurned(code) && !(isCard(code) && hand.includes(code))) ?? null,
    seat: number("seat", /^[1-4]$/) ?? 1,
    round: query.get("round") === "2" ? 2 : 1,
    score: score ? [Number(score[1]), Number(score[2])] : null,
    rules: query.get("rules") ?? "",
    table: query.get("table") ?? "",
    actions: query.has("moves") ? list("moves") : null,
    taken: list("took").filter(isCard).slice(0, 3),
    trump: query.get("trump")?.match(/^[CDHSN]$/)?.[0] ?? null,
    named: query.get("named")?.match(/^[CDHS]$/)?.[0] ?? null, // by the dealer, when the joker is turned up
    shape: query.get("shape"),
    dead: query.get("dead"),
    suppose: query.get("suppose"),
    since: number("since", /^[0-3]?\d$/),
    result: query.get("result")?.match(/^([0-5]|euchred|made|march)$/)?.[0] ?? null,
    about: number("about", /^[0-3]?\d$/), // the move that a question asked about
    at: number("at", /^[0-3]?\d$/), // the move that the player has gone back to, with the later ones kept
    ...(id && { evening: { id, before: query.getAll("before"), after: query.getAll("after") } }),
  };
}

export function addressOf({ hand, upcard, seat, round, score, rules, table, actions, taken, evening, ...told }) {
  const parts = {
    hand: hand.join(".") || null,
    up: upcard,
    named: told.named,
    seat,
    round: round === 2 && !actions ? 2 : null,
    score: score?.join("-"),
    rules: rules || null,
    table: table || null,
    trump: told.trump,
    shape: told.shape || null,
    dead: told.dead || null,
    suppose: told.suppose || null,
    since: told.suppose ? told.since : null,
    moves: actions?.join("."),
    took: taken?.join(".") || null,
    result: told.result,
    about: told.about,
    at: told.at,
    evening: evening?.id,
  };
  const query = new URLSearchParams(Object.entries(parts).filter(([, value]) => (value ?? null) !== null));
  for (const side of ["before", "after"]) for (const other of evening?.[side] ?? []) query.append(side, other);
  return `#analyse?${query}`;
}

/** A place in a review, as in "at=0.4.7&player=S": the game, the hand and the step, from 0, and how they are seen. */
export function readPlace(query) {
  const [game, hand, step] = (query.get("at") ?? "").split(".").map((part) => Math.max(0, parseInt(part) || 0));
  const seat = (name) => query.get(name)?.match(/^[NESW]$/)?.[0];
  return { game, hand, step, player: seat("player"), bottom: seat("bottom"), isCovered: query.has("covered") };
}

/** The parts of an address that `readPlace` reads. */
export function placeParts({ game, hand, step, player, bottom, isCovered }) {
  const at = [game, hand, step].filter((part) => part !== undefined).join(".");
  const parts = [
    at !== "0" && `at=${at}`,
    player && `player=${player}`,
    bottom && `bottom=${bottom}`,
    isCovered && "covered",
  ];
  return parts.filter(Boolean);
}

/** A setup with no cards, moves or what-ifs. */
export const emptySetup = () => ({ ...readSetup(new URLSearchParams()), evening: null });
