// A heat map, drawn from the server's description of it.

import { h } from "./dom.js";

const MOST_SIGNS = 2; // more than these do not fit a tile, and its words name them all
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// U+FE0E keeps phones from drawing a suit as an emoji.
const asText = (sign) => sign.replace(/[♣♦♥♠]/g, "$&\ufe0e");

function face({ signs, margin, is_marked: isMarked, is_guess: isGuess }, digits) {
  const [first, ...ties] = signs.map(asText);
  if (isGuess) return [h("b", {}, first), h("i", {}, "?")];
  const rest = `/${ties[0]}${signs.length > MOST_SIGNS ? "…" : ""}`;
  return [h("b", {}, first, isMarked && "*"), ties.length ? h("i", {}, rest) : h("small", {}, margin.toFixed(digits))];
}

function moveFocus(event) {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const cell = event.target.closest("td");
  let [row, column] = [cell.parentElement.sectionRowIndex, cell.cellIndex];
  for (let next = cell; next;) {
    [row, column] = [row + step[0], column + step[1]];
    next = event.currentTarget.rows[row]?.cells[column];
    if (next?.querySelector("button")) return next.firstChild.focus();
  }
}

/** With `onTile(tile, place)`, tiles can be tapped, and arrow keys move among them. `place` is the row and column. */
export function heatMap({ corner, headings, columns, rows }, onTile) {
  const isGrouped = headings.length > 1;
  let tabStop = null;
  function tile(found, place) {
    const colours = {
      class: found.signs.some((sign) => sign.length > 1) && "long",
      "--hue": found.tones[0],
      "--rival": found.tones[1],
      "--lead": found.margin,
    };
    const parts = face(found, isGrouped ? 1 : 2);
    if (!onTile) return h("span.tile", colours, parts);
    const onclick = () => {
      for (const other of root.querySelectorAll("[aria-pressed=true]")) other.ariaPressed = false;
      [tabStop.tabIndex, tabStop] = [-1, control];
      [control.tabIndex, control.ariaPressed] = [0, true];
      onTile(found, place);
    };
    const label = isGrouped ? found.words : `${place}: ${found.words}`; // a chart's words name the hand themselves
    const named = { "aria-label": label, "data-key": place, "aria-pressed": "false" };
    const keys = { type: "button", tabindex: tabStop ? -1 : 0, "data-repeat": true, onclick };
    const control = h("button.tile", { ...colours, ...named, ...keys }, parts);
    tabStop ??= control;
    return control;
  }
  const over = headings.flatMap(({ label, span }) => Array(span).fill(label));
  const line = ({ label, tiles }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      tiles.map((each, at) => h("td", {}, each && tile(each, `${corner} ${label}, ${over[at]} ${columns[at]}`))),
    );
  const head = [
    [
      h("th.corner", { rowspan: 2 }, corner),
      headings.map(({ label, span }) => h("th", { scope: "colgroup", colspan: span }, label)),
    ],
    columns.map((label) => h("th", { scope: "col" }, label)),
  ].map((cells) => h("tr", {}, cells));
  const root = h(
    "div.heat",
    { class: isGrouped ? "grouped" : /^\d+$/.test(rows[0].label) && "numbered", "--columns": columns.length },
    h("table", {}, h("thead", {}, head), h("tbody", { onkeydown: moveFocus }, rows.map(line))),
  );
  return root;
}

export const legend = (heat) =>
  h(
    "ul.legend",
    {},
    heat.legend.map(({ sign, meaning, tone }) => h("li", {}, h("b", { "--hue": tone }, asText(sign)), ` ${meaning}`)),
  );
