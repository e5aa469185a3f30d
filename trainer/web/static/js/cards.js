// Card faces. A card is its code, such as "TH"; a mark is "right", "left" or "trump", and comes from the server.
// One that is told in part has a code such as "x", "xH", "?H" or "?", or words such as "green ace".

import { UPSIDE_DOWN, colour, jester, picture, pip } from "./card_art.js";
import { h, svg } from "./dom.js";
import { JOKER, RANKS } from "./known_cards.js";

export const SUITS = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
export const NO_TRUMP = "N"; // in place of a suit's letter
const MARKS = { right: "right bower", left: "left bower", trump: "trump" };
const MARK_SIGNS = { right: "R", left: "L", trump: "★" };

const MOST_WHOLE = 7; // in a row of the deck on a phone: more than these get small faces
const LABELS = Object.values(RANKS).map(({ label }) => label);
const NAMED = RegExp(`((?:${LABELS.join("|")})[♣♦♥♠])`);

export const rankText = (rank) => RANKS[rank].label;

export const isCard = (code) => code === JOKER || (/^.[CDHS]$/.test(code) && code[0] in RANKS);

const VAGUE_NAMES = { x: "small card", "?": "unknown card", "+": "and one more", upcard: "the up-card" };
const suitTold = (code) => /^[x?]([CDHS])$/.exec(code)?.[1];

export function cardName(code, mark) {
  const [rank, suit] = code;
  if (suitTold(code)) return `${rank === "x" ? "small" : "any"} ${SUITS[suit].slice(0, -1)}`;
  if (!isCard(code)) return VAGUE_NAMES[code] ?? code;
  return `${code === JOKER ? "joker" : `${RANKS[rank].name} of ${SUITS[suit]}`}${mark ? `, ${MARKS[mark]}` : ""}`;
}

function corner(rank, suit, transform) {
  const squeeze = rank === "T" ? { textLength: 20, lengthAdjust: "spacingAndGlyphs" } : {};
  const text = svg("text", { class: "index", x: 14, y: 26, ...squeeze }, rankText(rank));
  return svg("g", { transform }, text, pip(suit, 14, 39, 0.8));
}

function band(text, top) {
  const shape = `M1 ${top}H99V131a8 8 0 0 1-8 8H9a8 8 0 0 1-8-8Z`;
  const fit = text.length > 1 ? { textLength: 17 * text.length, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("g", { class: "band" }, svg("path", { d: shape }), svg("text", { x: 50, y: 133, ...fit }, text));
}

function blank(classes, name, ...drawing) {
  const label = name ? { role: "img", "aria-label": name } : { "aria-hidden": "true" };
  const paper = svg("rect", { class: "paper", x: 0.5, y: 0.5, width: 99, height: 139, rx: 8.5 });
  return svg("svg", { class: ["card", ...classes], viewBox: "0 0 100 140", ...label }, paper, drawing);
}

function vagueFace(code, ...classes) {
  const [suit, name] = [suitTold(code), cardName(code)];
  const [fits, leading] = classes.includes("small") ? [4, 32] : [6, 26];
  const line = (text, y, kind) => {
    const squeeze = text.length > fits ? { textLength: 90, lengthAdjust: "spacingAndGlyphs" } : {};
    return svg("text", { class: kind, x: 50, y, ...squeeze }, text);
  };
  const words = name.split(" ").slice(0, 140 / leading);
  let drawing = words.map((word, at) => line(word, 66 + leading * (at + 1 - words.length / 2), "words"));
  if (code === "?") drawing = line("?", 94, "sign");
  if (suit) drawing = [code[0] === "x" ? line("small", 50, "words") : line("?", 62, "sign"), pip(suit, 50, 97, 2.5)];
  return blank([...classes, "told", suit && colour(suit)], name, drawing);
}

// JOKER, down the edge. It is drawn, since type of this size would be too small to read.
const JOKER_LETTERS =
  "M15 9V17q0 4-4 4T7 17M11 26q-4.5 0-4.5 6t4.5 6 4.5-6-4.5-6M7.5 43V55M15 43L7.5 50M10 48L15.5 55" +
  "M15 60H7.5V72H15M7.5 66H13.5M7.5 89V77H11q4 0 4 3.3T11 83.6H7.5M11 83.6L15.5 89";
const jokerCorner = (transform) => svg("path", { class: "letters", d: JOKER_LETTERS, transform });

export function cardFace(code, mark) {
  if (!isCard(code)) return vagueFace(code);
  const [rank, suit] = code;
  const edge = (transform) => (code === JOKER ? jokerCorner(transform) : corner(rank, suit, transform));
  const middle = picture(code, mark && "translate(7 -2) scale(.9)");
  const foot = mark ? band(mark.toUpperCase(), 120) : edge(UPSIDE_DOWN);
  return blank([colour(suit)], cardName(code, mark), middle, edge(), foot);
}

/** Just the rank and suit, for where a whole face would be too small to read. */
export function smallFace(code, mark) {
  if (!isCard(code)) return vagueFace(code, "small");
  const [rank, suit] = code;
  const drawing =
    code === JOKER
      ? jester(50, mark ? 53 : 66, 1.6)
      : [
          svg("text", { class: "index", x: 50, y: mark ? 52 : 60 }, rankText(rank)),
          mark ? pip(suit, 50, 80, 2.1) : pip(suit, 50, 99, 2.7),
        ];
  return blank(["small", colour(suit)], cardName(code, mark), drawing, mark && band(MARK_SIGNS[mark], 104));
}

export const cardBack = () => blank(["back"], null, svg("use", { href: "#card-back" }));

export const jokerIcon = () =>
  svg("svg", { class: "jester", viewBox: "-30 -32 60 64", "aria-hidden": "true" }, jester(0, 0, 1));

export function suitIcon(suit) {
  if (suit === NO_TRUMP) return h("b.no-trump", { role: "img", "aria-label": "no trump" }, "NT");
  return svg(
    "svg",
    { class: ["suit", colour(suit)], viewBox: "-11 -11 22 22", "aria-hidden": "true" },
    pip(suit, 0, 0, 1),
  );
}

/** Text in which cards such as "10♥" stand out in their colour. */
export function withSuits(text) {
  const parts = text.split(NAMED);
  // U+FE0E keeps phones from drawing the suit as an emoji.
  return parts.map((part, index) =>
    index % 2 ? h("b.named", { class: /[♦♥]/.test(part) && "red" }, `${part}\ufe0e`) : part,
  );
}

/**
 * The cards that the rules have, a suit to a row, and any joker beside them. Arrow keys move among them. `state(code)`
 * gives each button's attributes.
 */
export function deck({ ranks, joker }, label, state, marks = {}, face = null) {
  const columns = ranks.length + joker;
  face ??= columns > MOST_WHOLE ? smallFace : cardFace;
  const codes = Object.keys(SUITS).flatMap((suit) => ranks.map((rank) => rank + suit));
  const buttons = codes.concat(joker ? JOKER : []).map((code) => {
    const attributes = { type: "button", class: code === JOKER && "joker", "data-key": `deck ${code}` };
    return h("button.pick", { ...attributes, ...state(code) }, face(code, marks[code]));
  });
  const move = (event) => {
    const across = getComputedStyle(event.currentTarget).gridTemplateColumns.split(" ").length - joker;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (!step) return;
    event.preventDefault();
    let index = buttons.indexOf(event.target) + step;
    while (buttons[index]?.disabled) index += step;
    buttons[index]?.focus();
  };
  const grid = {
    class: columns > MOST_WHOLE && "crowded",
    "--one-suit": columns,
    "--two-suits": columns + ranks.length,
  };
  return h("div.deck", { role: "group", "aria-label": label, onkeydown: move, ...grid }, buttons);
}

function chip(code, mark) {
  const [rank, suit] = code;
  const named = { class: [colour(suit), mark && "is-trump"], role: "img", "aria-label": cardName(code, mark) };
  if (code === JOKER) return h("span.chip", named, jokerIcon(), h("span", {}, "Joker"));
  return h(
    "span.chip",
    named,
    rankText(rank),
    suitIcon(suit),
    rank === "J" && mark && h("small", {}, MARK_SIGNS[mark]),
  );
}

/** The deck, flat enough to fit under a table. */
export const chips = (cards, label, state, marks) => deck(cards, label, state, marks, chip);
