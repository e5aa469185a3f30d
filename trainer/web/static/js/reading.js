// "Who has what?": a button on a card table, and the picture of the other hands that it opens.

import { follow, isAbort, latestOnly } from "./api.js";
import { colour } from "./card_art.js";
import { NO_TRUMP, SUITS, cardName, jokerIcon, rankText, suitIcon, withSuits } from "./cards.js";
import { button, dataTable, h, problem, show } from "./dom.js";
import { capital, chance, count } from "./format.js";
import { JOKER } from "./known_cards.js";

const TITLE = "Who has what?";
const PLACES = ["left", "top", "right"];
const AS_SENT = ["South", "West", "North", "East"]; // a setup has its player sitting South
const KEY = "✓ is certain, and – is impossible. Buried cards are in the kitty or discarded.";

/** A chance in as few signs as will tell it from a certainty. */
function figure(share) {
  const rounded = Math.round(100 * share);
  const text = share === 1 ? "✓" : share === 0 ? "–" : rounded === 0 ? "<1" : rounded === 100 ? ">99" : rounded;
  return h("span.odds-figure", { "aria-hidden": "true" }, String(text));
}

const inWords = (share) => (share === 1 ? "certain" : share === 0 ? "impossible" : chance(share));

const item = (label, share, ...drawing) =>
  h(
    "li",
    { class: [share === 1 && "sure", share === 0 && "never"], "--share": share },
    h("span.unseen", {}, `${label}: ${inWords(share)}`),
    drawing,
  );

const shownOnly = (...children) => h("span.odds-sign", { "aria-hidden": "true" }, children);
const part = (caption, kind, items) => h("div.odds-part", {}, h("small", {}, caption), h("ul", { class: kind }, items));

/** In type, since a drawn face of this size could not be read. */
function tile(card, mark) {
  const [rank, suit] = card;
  const band = mark && h("b", {}, { right: "R", left: "L", trump: "★" }[mark]);
  const face = [h("span", {}, card === JOKER ? jokerIcon() : [rankText(rank), suitIcon(suit)]), band];
  return h("span.odds-tile", { class: colour(suit), "aria-hidden": "true" }, face);
}

function cardRow(cards, place) {
  const one = ({ card, mark, chances }) =>
    item(cardName(card, mark), chances[place], tile(card, mark), figure(chances[place]));
  return h("ul.odds-cards", {}, cards.map(one));
}

function seatPicture(seat, place, cards, name, most) {
  const trumps = seat.trumps
    .slice(0, most + 1)
    .map((share, held) => item(count(held, "trump"), share, figure(share), h("i"), shownOnly(String(held))));
  const voids = Object.entries(seat.void).map(([suit, share]) =>
    item(`No ${SUITS[suit]}`, share, figure(share), shownOnly(suitIcon(suit))),
  );
  return h(
    "section.odds-seat",
    { class: [PLACES[place], seat.sits_out && "is-out"], "aria-label": name },
    h("h3", {}, h("bdi", {}, name), h("small", {}, seat.sits_out ? "sits out" : count(seat.size, "card"))),
    cardRow(cards, place),
    h(
      "div.odds-shape",
      {},
      trumps.length > 0 && part("Trumps held", "odds-trumps", trumps),
      part("Void in", "odds-voids", voids),
    ),
  );
}

/** `names` go from the player round to the left. `onSuit(letter)` takes another suit for trump. */
function picture(reading, names, onSuit) {
  const { seats, cards } = reading;
  const key = cards.filter((card) => card.is_key);
  const named = (text) => withSuits(text.replace(/\b(West|North|East)\b/g, (seat) => names[AS_SENT.indexOf(seat)]));
  const list = (title, lines) => [
    h("h3", {}, title),
    h(
      "ul.odds-words",
      { class: title.toLowerCase() },
      lines.map((line) => h("li", {}, named(line))),
    ),
  ];
  // Four or five trumps get a bar only if somebody may well hold them.
  const most = Math.max(3, ...seats.map(({ trumps }) => trumps.findLastIndex((share) => share >= 0.005)));
  const suit = (letter) =>
    button(letter === NO_TRUMP ? "No trump" : [suitIcon(letter), capital(SUITS[letter])], () => onSuit(letter), {
      class: "quiet",
      "data-key": letter,
      "aria-pressed": String(letter === reading.trump),
    });
  const row = ({ card, mark, chances }) => [
    h("span", { role: "img", "aria-label": cardName(card, mark) }, tile(card, mark)),
    ...chances.map((share) => chance(share)),
  ];
  return [
    onSuit && reading.suits.length > 0
      ? h("div.row", { role: "group", "aria-label": "Trump" }, h("span.small", {}, "As trump"), reading.suits.map(suit))
      : h("p.small", {}, reading.caption),
    h(
      "div.odds-felt",
      {},
      seats.map((seat, place) => seatPicture(seat, place, key, names[place + 1], most)),
      h("section.odds-seat.buried", { "aria-label": "Buried" }, h("h3", {}, "Buried"), cardRow(key, seats.length)),
    ),
    h("p.small", {}, KEY),
    list("Certain", reading.certain),
    list("Likely", reading.clues),
    reading.footnote && h("p.small", {}, reading.footnote),
    key.length < cards.length &&
      h(
        "details",
        {},
        h("summary", {}, "Every unseen card"),
        dataTable(["Card", ...names.slice(1), "Buried"], cards.map(row)),
      ),
  ];
}

function open({ setup, ready, names = AS_SENT, viewer }) {
  const closed = new AbortController();
  const restart = latestOnly(closed.signal);
  const body = h("div.stack", { "aria-live": "polite" });
  const close = () => sheet.close();
  const whose = viewer ? [h("bdi", {}, viewer), "’s"] : "your";
  const heading = h("div", {}, h("h2", {}, TITLE), h("p.small", {}, "Chances in %, from ", whose, " seat"));
  const sheet = h(
    "dialog.who-has-what",
    {
      "aria-label": TITLE,
      onclick: (event) => event.target === sheet && close(),
      onkeydown: (event) => event.stopPropagation(), // or a key would play a card behind it
      onclose: () => {
        closed.abort();
        sheet.remove();
      },
    },
    h("div.stack", {}, h("header", {}, heading, button("Close", close, { class: "quiet" })), body),
  );

  async function load(suit) {
    if (!body.firstChild) show(body, h("progress", { "aria-label": "Reading the table" }));
    try {
      const { reading } = await follow("reading", { ...setup, suit }, restart(), () => {});
      show(body, picture(reading, names, load));
    } catch (error) {
      if (isAbort(error)) return;
      show(body, problem(error.message), !error.isRefusal && button("Try again", () => load(suit)));
    }
  }

  document.body.append(sheet);
  addEventListener("hashchange", close, { signal: closed.signal });
  sheet.showModal();
  if (ready) show(body, picture(ready, names));
  else load();
}

/**
 * Puts the button on the card table in `root`, and returns `root`. The picture is of a `setup`, or is `ready` in a page
 * with no Python behind it; with neither there is no button. `names` go from the setup's player round to the left, and
 * `viewer` is that player, if not the reader.
 */
export function withReading(root, source) {
  if (!source?.setup && !source?.ready) return root;
  const keys = { type: "button", "data-key": TITLE, "aria-keyshortcuts": "w", "aria-haspopup": "dialog" };
  root.querySelector(".felt")?.append(h("button.read-table", { ...keys, onclick: () => open(source) }, TITLE));
  return root;
}
