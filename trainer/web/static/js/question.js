// One puzzle, before and after its answer. Daily, Quiz and the club's pages all draw theirs here.

import { addressOf } from "./address.js";
import { announce, button, columns, copyButton, h, panel, reveal } from "./dom.js";
import { capital, mediumDate, signed } from "./format.js";
import { cardTable, handLog, playableTable } from "./table.js";
import { headline, verdictFlags, verdictPanel } from "./verdict.js";

const ASKS = { bid: "What do you bid?", discard: "What do you discard?", play: "Which card do you play?" };

export const themeTags = (themes) =>
  themes.map(({ label, meaning }) => h("p.small", {}, h("b", {}, `${label}. `), meaning));

export function asking(question, onAnswer) {
  const { table, difficulty, source } = question;
  const origin = source === "mistake" ? "One of your mistakes, in other suits" : difficulty && capital(difficulty);
  const brief = panel(null, origin && h("p.eyebrow", {}, origin), h("h2", {}, ASKS[table.phase]), handLog(table));
  return columns(playableTable(table, onAnswer), brief);
}

/** `next` is the label and the action of the button that goes on. */
export function answered(feedback, [label, onNext]) {
  const { table, verdict, right, themes, rating, rating_change: change, comes_back: comesBack, setup } = feedback;
  const details = [rating && `Rating ${rating} (${signed(change, 0)}).`, comesBack && "This one will come back."];
  const result = h(
    "section.panel.result",
    { class: right ? "best" : "mistake" },
    h(
      "div.row.spread",
      {},
      h(
        "div",
        {},
        h("h2", {}, right ? "✓ Right" : "✗ Not the best"),
        h("p.small", {}, details.filter(Boolean).join(" ")),
      ),
      button(label, onNext, { class: "primary", "data-next": true, "aria-keyshortcuts": "n" }),
    ),
  );
  const more = [themeTags(themes), setup && h("a", { href: addressOf(setup) }, "Explore this hand in Analyse")];
  announce(`${right ? "Right" : "Not the best"}. Best: ${headline(verdict)}.`);
  requestAnimationFrame(() => reveal(result.parentElement, "start"));
  return columns(cardTable(table, { flags: verdictFlags(verdict) }), [
    result,
    verdictPanel(verdict),
    (themes.length > 0 || setup) && panel(null, more),
  ]);
}

/**
 * A day's puzzles. `day` has the `date`, the `count`, those `answered`, the open `question`, and at the end a `result`.
 * `looking` is the number of an answered puzzle to show instead; `onLook(number)` changes it, and null goes on.
 */
export function dailyView(day, looking, { onAnswer, onLook, extras }) {
  const step = (_, index) => {
    const done = day.answered[index];
    const isOpen = index === day.answered.length;
    const state = done ? (done.right ? "right" : "missed") : isOpen ? "open" : "to come";
    return h(
      "button",
      {
        type: "button",
        class: done && (done.right ? "best" : "mistake"),
        disabled: !done && !isOpen,
        "data-key": `step ${index}`,
        "aria-label": `Puzzle ${index + 1}, ${state}`,
        "aria-current": index + 1 === (looking ?? day.answered.length + 1) && "step",
        onclick: () => onLook(done ? index + 1 : null),
      },
      done ? (done.right ? "✓" : "✗") : index + 1,
    );
  };
  const head = h(
    "div.row.spread",
    {},
    h("h2", {}, mediumDate(day.date)),
    h("div.steps", {}, Array.from({ length: day.count }, step)),
  );
  if (looking)
    return [
      head,
      answered(day.answered[looking - 1], [day.question ? "Next puzzle" : "See result", () => onLook(null)]),
    ];
  if (day.question) return [head, asking(day.question, onAnswer)];
  const right = day.answered.filter((each) => each.right).length;
  const result = panel(
    `${right} of ${day.count} right`,
    extras,
    h("pre", {}, day.result),
    h("div.row", {}, copyButton("Copy the result", day.result)),
  );
  return [head, h("div.narrow", {}, result)];
}
