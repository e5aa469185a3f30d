// The drawings that cards are made of, defined once and used by id. A card is 100 by 140.

import { svg } from "./dom.js";
import { JOKER, RANKS } from "./known_cards.js";

const GOLD = "#e0ae3c";
const BLUE = "#2f5d8f";
const SKIN = "#fbe3c6";
const WHITE = "#fffdf7";
const INK = "#23201c";
const SUIT = "currentColor";

// Each pip is 20 across, about its centre.
const PIPS = {
  C: "M0-10a4.7 4.7 0 0 1 3.7 7.6 4.7 4.7 0 1 1-2.7 6.2Q1.2 8 3.8 10H-3.8Q-1.2 8-1 3.8a4.7 4.7 0 1 1-2.7-6.2A4.7 4.7 0 0 1 0-10Z",
  D: "M0-10.5Q3.6-4.6 8.2 0 3.6 4.6 0 10.5-3.6 4.6-8.2 0-3.6-4.6 0-10.5Z",
  H: "M0 10C-2.5 5.5-9.5 1-9.5-4.3a4.9 4.9 0 0 1 9.5-1.7 4.9 4.9 0 0 1 9.5 1.7C9.5 1 2.5 5.5 0 10Z",
  S: "M0-10.5C2.5-6 9-2.5 9 2.4a4.2 4.2 0 0 1-8 1.8Q1.2 8 3.8 10H-3.8Q-1.2 8-1 4.2a4.2 4.2 0 0 1-8-1.8C-9-2.5-2.5-6 0-10.5Z",
};

// A figure is a list of [path, fill], back to front. It is the top half: the card shows it again upside down.
const ROBE = [
  ["M25 70V64Q27 53 42 50H58Q73 53 75 64V70Z", SUIT],
  ["M40 51H60L57 70H43Z", BLUE],
  ["M36 52L41 50 45 70H40ZM64 52L59 50 55 70H60Z", GOLD],
  ["M50 60l2.5 4-2.5 4-2.5-4Z", WHITE],
];
const FACE = [
  ["M46 44H54V51Q50 55 46 51Z", SKIN],
  ["M41.5 29H58.5V38Q58 47.5 50 48.5 42 47.5 41.5 38Z", SKIN],
  ["M44 33.5q2-1.3 4 0M52 33.5q2-1.3 4 0M50.3 36l-1.3 4.3h1.8", "none"],
  ["M45.3 36a.8.8 0 1 0 1.6 0 .8.8 0 1 0-1.6 0M53.1 36a.8.8 0 1 0 1.6 0 .8.8 0 1 0-1.6 0", INK],
];
const COURTS = {
  J: [
    ["M40 28Q36 38 37 45q3 4 7 1H56q4 3 7-1Q64 38 60 28Z", GOLD],
    ...ROBE,
    ["M39 50L46 48 50 53 54 48 61 50 56 58 50 54 44 58Z", WHITE],
    ...FACE,
    ["M47.5 43.5q2.5 1.5 5-.4", "none"],
    ["M54 24Q56 12 70 13 69 21 58 26Z", WHITE],
    ["M37 28Q33 20 45 18.5 60 17 63 25L61 29Z", SUIT],
    ["M38.5 27L61.5 26 61 30.5 39.5 31.5Z", BLUE],
    ["M69.5 40H71.5V70H69.5Z", GOLD],
    ["M70.5 27Q76 35 70.5 42 65 35 70.5 27Z", BLUE],
  ],
  Q: [
    ["M41 27Q35 36 37 44 33 51 36 56H64Q67 51 63 44 65 36 59 27Z", "#a8622d"],
    ...ROBE,
    ["M41 50.5L46 49H54L59 50.5Q57 59 50 59 43 59 41 50.5Z", SKIN],
    ...FACE,
    ["M47.5 43.5q1.3-1.2 2.5-.4 1.2-.8 2.5.4-2.5 2.4-5 0Z", "#c0262d"],
    ["M41 35Q41 28 50 28 59 28 59 35 54 33 50 30 46 33 41 35Z", "#a8622d"],
    ["M41 29L38.5 19Q43 24 45.5 23 48 21 50 15.5 52 21 54.5 23 57 24 61.5 19L59 29Q50 26 41 29Z", GOLD],
    ["M50 21.5l1.8 2.3-1.8 2.2-1.8-2.2Z", SUIT],
    ["M69.5 44H70.5L68 62H67Z", "#3f7d4e"],
    ["M70 37a2.6 2.6 0 1 1 3 3 2.6 2.6 0 1 1-3 3 2.6 2.6 0 1 1-3-3 2.6 2.6 0 1 1 3-3Z", GOLD],
  ],
  K: [
    ["M40 28Q36 38 37 47q3 3 7 0H56q4 3 7 0Q64 38 60 28Z", "#d9d4c7"],
    ...ROBE,
    ["M31 55Q36 50 43 49H57Q64 50 69 55 60 61 50 59 40 61 31 55Z", WHITE],
    ["M37 54v2M42 55v2M58 55v2M63 54v2", "none"],
    ...FACE,
    ["M41.5 38Q44 43 50 41.3 56 43 58.5 38 60 51 50 57 40 51 41.5 38Z", "#d9d4c7"],
    ["M44.5 44.5Q48 44.5 50 42 52 44.5 55.5 44.5M48.3 45.8h3.4M50 49v4", "none"],
    ["M41 27Q41 18 50 18T59 27Z", SUIT],
    ["M40 30.5L37 17 44.5 23.5 50 14 55.5 23.5 63 17 60 30.5Z", GOLD],
    ["M39.5 27.5H60.5", "none"],
    ["M69 56V22L71 17 73 22V56Z", "#dfe6ee"],
    ["M66.5 55H75.5V58H72.3V65H69.7V58H66.5Z", GOLD],
  ],
};

const RED = "#c0262d";
const PURPLE = "#5b3a8e";
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0 ${r} ${r} 0 1 0 ${-2 * r} 0Z`;
// The joker's cap and head, which a small face shows alone, and the rest of him. He is not shown upside down.
const JESTER = [
  ["M38 50Q35 56 38 62H62Q65 56 62 50Z", "#a8622d"],
  ["M39.5 46H60.5V57Q59.5 69 50 71 40.5 69 39.5 57Z", SKIN],
  ["M42.5 52.5q2.6-2.4 5.2 0M52.3 52.5q2.6-2.4 5.2 0", "none"],
  [disc(45.2, 55, 1) + disc(54.8, 55, 1), INK],
  ["M43.5 61.5Q50 64 56.5 61.5 55 67.5 50 67.5T43.5 61.5Z", WHITE],
  [disc(50, 58.6, 1.9), RED],
  ["M43 46Q41 28 52 17 52 30 58 46Z", GOLD],
  ["M39 48Q36 36 26 42 27 27 38 29 48 32 50 46Z", RED],
  ["M61 48Q64 36 74 42 73 27 62 29 52 32 50 46Z", PURPLE],
  ["M38 45.5Q50 41.5 62 45.5V50Q50 46 38 50Z", GOLD],
  [disc(26, 45, 3) + disc(74, 45, 3) + disc(53, 14.5, 3), GOLD],
];
const MOTLEY = [
  ["M50 72H40Q26 78 27 96L30 116 40 110 50 120Z", PURPLE],
  ["M50 72H60Q74 78 73 96L70 116 60 110 50 120Z", RED],
  ["M39 92l4 6.5-4 6.5-4-6.5ZM61 92l4 6.5-4 6.5-4-6.5Z", WHITE],
  ["M42 66Q34 68 27 78L38 77 37 87 45 81 50 91 55 81 63 87 62 77 73 78Q66 68 58 66Z", GOLD],
  [disc(50, 93, 2.2) + disc(30, 118.5, 2.5) + disc(50, 122.5, 2.5) + disc(70, 118.5, 2.5), GOLD],
];

const COLUMNS = [35, 65].flatMap((x) => [27, 55.5, 84.5, 113].map((y) => [x, y]));
const SEVEN = [...[35, 65].flatMap((x) => [27, 70, 113].map((y) => [x, y])), [50, 48.5]];
const PIP_PLACES = {
  7: SEVEN,
  8: [...SEVEN, [50, 91.5]],
  9: [...COLUMNS, [50, 70]],
  T: [...COLUMNS, [50, 41], [50, 99]],
};
export const UPSIDE_DOWN = "rotate(180 50 70)";

export const colour = (suit) => ("HD".includes(suit) ? "red" : "black");

export function pip(suit, x, y, scale, flipped = false) {
  return svg("use", {
    href: `#pip-${suit}`,
    transform: `translate(${x} ${y}) scale(${scale}) rotate(${flipped ? 180 : 0})`,
  });
}

function centre(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, suit === "S" ? 2.9 : 2.4);
  if (rank in PIP_PLACES) return PIP_PLACES[rank].map(([x, y]) => pip(suit, x, y, 0.86, y > 70));
  const half = (transform) => svg("g", { transform }, svg("use", { href: `#court-${rank}` }), pip(suit, 31, 19, 0.45));
  return [svg("rect", { class: "court", x: 25, y: 10, width: 50, height: 120, rx: 2 }), half(null), half(UPSIDE_DOWN)];
}

// Paint, since `use` copies a figure's every path into each card, and a deck is drawn again at every tap.
function paint(code, ink, drawing) {
  const tile = { patternUnits: "userSpaceOnUse", width: 100, height: 140 };
  return svg("pattern", { id: `picture-${code}`, class: ["picture", ink], ...tile }, drawing);
}

/** What a card has between its corners. */
export const picture = (code, transform) =>
  svg("rect", { x: 18, y: 6, width: 64, height: 128, fill: `url(#picture-${code})`, transform });

/** The joker's head, about its centre. At a `scale` of 1 it is 54 across. */
export const jester = (x, y, scale) =>
  svg("use", { href: "#jester", transform: `translate(${x} ${y}) scale(${scale}) translate(-50 -42)` });

function back() {
  const lattice = svg(
    "pattern",
    {
      id: "lattice",
      width: 14,
      height: 14,
      patternUnits: "userSpaceOnUse",
      patternTransform: "translate(50 70) rotate(45)",
    },
    svg("rect", { width: 14, height: 14, fill: "#8c2230" }),
    svg("path", { d: "M0 7H14M7 0V14", stroke: "#e9c9a0", "stroke-width": 1.3, opacity: 0.7 }),
  );
  const face = svg(
    "g",
    { id: "card-back" },
    svg("rect", { x: 7, y: 7, width: 86, height: 126, rx: 4, fill: "url(#lattice)" }),
    svg("circle", { cx: 50, cy: 70, r: 19, fill: "#8c2230", stroke: WHITE, "stroke-width": 3 }),
    svg("use", { href: "#pip-S", fill: WHITE, transform: "translate(50 69.5) scale(1.1)" }),
  );
  return [lattice, face];
}

export function cardArt() {
  const pips = Object.entries(PIPS).map(([suit, d]) => svg("path", { id: `pip-${suit}`, d }));
  const figure = (id, parts) =>
    svg(
      "g",
      { id, stroke: INK, "stroke-width": 0.7, "stroke-linejoin": "round", "stroke-linecap": "round" },
      parts.map(([d, fill]) => svg("path", { d, fill })),
    );
  const courts = Object.entries(COURTS).map(([rank, parts]) => figure(`court-${rank}`, parts));
  const pictures = Object.keys(PIPS).map((suit) =>
    Object.keys(RANKS).map((rank) => paint(rank + suit, colour(suit), centre(rank, suit))),
  );
  const joker = paint(
    JOKER,
    null,
    svg("g", { transform: "translate(2 0)" }, figure(null, MOTLEY), figure("jester", JESTER)),
  );
  return svg("svg", { class: "unseen", "aria-hidden": "true" }, svg("defs", {}, pips, courts, pictures, joker, back()));
}
