// A position in the page's address, as in "#analyse?hand=JS.JC.9S.AH.TD&up=QD&seat=1&score=6-7&moves=pass.order".

const CARD = /^[9TJQKA][CDHS]$/;

export const queryOf = (address) => new URLSearchParams(address.split("?")[1]);

export function readSetup(query) {
  const list = (name) => (query.get(name) ?? "").split(".").filter(Boolean);
  const hand = [...new Set(list("hand").filter((code) => CARD.test(code)))].slice(0, 5);
  const upcard = list("up").find((code) => CARD.test(code) && !hand.includes(code)) ?? null;
  const score = query.get("score")?.match(/^(\d{1,3})-(\d{1,3})$/);
  return {
    hand,
    upcard,
    seat: /^[1-4]$/.test(query.get("seat")) ? Number(query.get("seat")) : 1,
    round: query.get("round") === "2" ? 2 : 1,
    score: score ? [Number(score[1]), Number(score[2])] : null,
    rules: query.get("rules") ?? "",
    table: query.get("table") ?? "",
    actions: query.has("moves") ? list("moves") : null,
    taken: list("took")
      .filter((code) => CARD.test(code))
      .slice(0, 3),
  };
}

export function addressOf({ hand, upcard, seat, round, score, rules, table, actions, taken }) {
  const parts = {
    hand: hand.join(".") || null,
    up: upcard,
    seat,
    round: round === 2 && !actions ? 2 : null,
    score: score?.join("-"),
    rules: rules || null,
    table: table || null,
    moves: actions?.join("."),
    took: taken?.join(".") || null,
  };
  return `#analyse?${new URLSearchParams(Object.entries(parts).filter(([, value]) => (value ?? null) !== null))}`;
}
