// After a hand in Play: every card, and the hand again from a decision. A replay's moves are kept in the address.

import { call } from "../api.js";
import { withSuits } from "../cards.js";
import { button, h, panel } from "../dom.js";

const replayAddress = ({ id, hand_number: hand }, at, moves = []) =>
  `#play?${new URLSearchParams({ game: id, hand, at, moves: moves.join(".") })}`;

/** The table is cleared, and each seat has its cards again. */
export function allFourHands(table, { hands }) {
  const dealt = (seat) => ({ ...seat, cards: hands[seat.seat], hidden: 0, played: null });
  return { ...table, seats: table.seats.map(dealt) };
}

export const kittyBanner = ({ kitty }, note) => h("div.banner", {}, h("p", {}, note ?? withSuits(kitty)));

export function replayButton({ decisions }) {
  const toChoices = () => {
    document.querySelector(".replays").scrollIntoView({ block: "center" });
    document.querySelector(".replays a").focus({ preventScroll: true });
  };
  return decisions.length > 0 && button("Replay…", toChoices, { "aria-keyshortcuts": "r" });
}

export function replayChoices(game) {
  const { decisions, unrated } = game.deal;
  const link = ({ at, label }) => h("a.button", { href: replayAddress(game, at) }, h("span", {}, withSuits(label)));
  return (
    decisions.length > 0 &&
    panel("Replay this hand from", h("div.row.replays", {}, decisions.map(link)), h("p.small", {}, unrated))
  );
}

export function replaying(query, signal) {
  const route = `games/${encodeURIComponent(query.get("game"))}/replay`;
  const start = { hand: query.get("hand"), at: query.get("at") };
  const send = ({ moves }, what, body, stop) => {
    if (what === "hint") return call(`${route}/hint`, { ...start, moves }, stop);
    const step = what === "act" ? { moves: [...moves, body.action] } : { moves, advance: true };
    return call(route, { ...start, ...step }, stop);
  };
  return {
    open: () => call(route, { ...start, moves: (query.get("moves") ?? "").split(".").filter(Boolean) }, signal),
    send,
    address: (game) => replayAddress(game, start.at, game.moves),
  };
}
