// A line chart. Only the line is SVG, stretched to fit; the labels are text, so they keep their size on a phone.

import { h, svg } from "./dom.js";
import { percent } from "./format.js";

/**
 * `points` are `{x, y, text, sign, tone, onclick}` with x from 0 to 1; `text` says the point in words.
 * `levels` are `[y, label]` from the bottom up, and set the scale. `ticks` are `[x, label]`.
 */
export function lineChart(title, points, levels, ticks) {
  const [low, high] = [levels[0][0], levels.at(-1)[0]];
  const height = (y) => (y - low) / (high - low);
  const at = (x, y) => ({ "--x": percent(x, 2), "--y": percent(height(y), 2) });
  const line = points.map(({ x, y }) => `${100 * x},${100 - 100 * height(y)}`).join(" ");
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("polygon", { points: `${100 * points[0].x},100 ${line} ${100 * points.at(-1).x},100` }),
    svg("polyline", { points: line }),
  );
  const dot = ({ x, y, text, sign, tone, onclick }) => {
    const common = { class: tone, title: text, "aria-label": text, ...at(x, y) };
    if (!onclick) return h("span.dot", { role: "img", ...common });
    return h("button.dot", { type: "button", "data-key": text, onclick, ...common }, sign && h("b", {}, sign));
  };
  return h(
    "div.chart",
    { role: "group", "aria-label": title },
    levels.map(([y, label]) => h("span.level", { "aria-hidden": "true", ...at(0, y) }, h("span", {}, label))),
    drawing,
    ticks.map(([x, label]) => h("span.tick", { "aria-hidden": "true", ...at(x, low) }, label)),
    points.map(dot),
  );
}

/** Round levels that take in all of `values`, a multiple of `unit` apart. */
export function levelsFor(values, unit, label) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = unit * Math.max(1, Math.ceil((most - least) / unit / 4));
  const first = Math.floor(least / step);
  const length = Math.max(2, Math.ceil(most / step) - first + 1);
  return Array.from({ length }, (_, index) => (first + index) * step).map((value) => [value, label(value)]);
}
