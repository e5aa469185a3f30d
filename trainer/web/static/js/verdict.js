// A verdict: what each choice is worth, best first, and why. Its words come from trainer/wording/verdicts.py.

import { withSuits } from "./cards.js";
import { h } from "./dom.js";
import { capital, percent } from "./format.js";

export const GRADE_SIGNS = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

export const gradeTag = (grade, text = capital(grade)) =>
  h("span.grade", { class: grade }, h("span", { "aria-hidden": "true" }, GRADE_SIGNS[grade]), ` ${text}`);

export const playedChoice = (verdict) => verdict.choices.find(({ action }) => action === verdict.played);
/** The grade of the choice made, unless it could not be told. */
export function playedTag(verdict) {
  const { grade, words } = playedChoice(verdict);
  return words.doubt ? h("span.grade", {}, capital(words.doubt)) : gradeTag(grade);
}
const bestChoices = (verdict) => verdict.choices.filter(({ grade }) => grade === "best");

/** Words for the cards or bids that a verdict picks out, to show on the table. */
export function verdictFlags(verdict) {
  const best = Object.fromEntries(bestChoices(verdict).map(({ action }) => [action, "★ Best"]));
  return verdict.played ? { [verdict.played]: "Chosen", ...best } : best;
}

/** The headline under its caption, which it needs only if it picks something out. */
export function bestLine(verdict, caption = "Best") {
  const isChoice = bestChoices(verdict).length < verdict.choices.length;
  return h("span", {}, isChoice && `${caption}: `, h("b", {}, withSuits(verdict.headline)));
}

function bar({ points, points_error: error }, low, high) {
  const place = (value) => percent((value - low) / (high - low), 1);
  const span = (name, from, to) => h("span", { class: name, "--from": place(from), "--to": place(to) });
  return h(
    "div.bar",
    { "aria-hidden": "true" },
    span(["fill", points < 0 && "minus"], Math.min(points, 0), Math.max(points, 0)),
    span("zero", 0, 0),
    span("whisker", points - error, points + error),
  );
}

function choiceRow(choice, verdict, low, high) {
  const { words } = choice;
  const isPlayed = choice.action === verdict.played;
  return h(
    "li.choice",
    { class: [choice.grade === "best" && "is-best", isPlayed && "is-played"] },
    h(
      "div.what",
      {},
      h("strong", {}, withSuits(choice.label)),
      choice.grade === "best" && gradeTag("best", capital(words.grade)),
      words.remarks.map((remark) => h("span.cost", {}, remark)),
      isPlayed && h("span.chosen", {}, "Chosen"),
    ),
    h(
      "div.loss",
      {},
      h("small", {}, "loss "),
      h("strong", {}, words.loss),
      words.goal !== "" && h("small", {}, ` · ${words.goal_line}`),
    ),
    h(
      "div.gauge",
      {},
      bar(choice, low, high),
      h("span.worth", {}, words.points.replace("-", "−"), h("small", {}, ` ${words.error}`)),
    ),
    h(
      "div.chances",
      {},
      words.best_in !== "" && h("b", {}, words.best_in_line),
      words.details.map((line) => h("span", {}, line)),
    ),
  );
}

/** How the choice that was made compares with the best. */
export function judgement(verdict) {
  const { grade, words } = playedChoice(verdict);
  const line = h("span", {}, withSuits(words.judgement));
  return h("p.judgement", { class: words.doubt ? "unsettled" : grade }, playedTag(verdict), " ", line);
}

export function verdictPanel(verdict, caption = "Best choice") {
  const low = Math.min(0, ...verdict.choices.map((choice) => choice.points - choice.points_error));
  const high = Math.max(low + 1, 0, ...verdict.choices.map((choice) => choice.points + choice.points_error));
  return h(
    "section.panel.verdict",
    { "aria-label": "Verdict" },
    verdict.played && judgement(verdict),
    h("p.eyebrow", {}, caption),
    h("h2", {}, withSuits(verdict.headline)),
    verdict.reason && h("p.reason", {}, withSuits(verdict.reason)),
    [...verdict.notes, ...(verdict.depends_on ?? [])].map((note) => h("p.note", {}, withSuits(note))),
    (verdict.examples ?? []).map(({ text }) => h("p.small", {}, withSuits(text))),
    h(
      "ol.choices",
      {},
      verdict.choices.map((choice) => choiceRow(choice, verdict, low, high)),
    ),
    h(
      "p.small",
      {},
      `The loss sets the grade. Bars are the points to expect from this hand. ${verdict.averaged} ${verdict.basis}`,
    ),
  );
}
