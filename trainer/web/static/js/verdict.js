// A verdict: what each choice is worth, best first, and why.

import { withSuits } from "./cards.js";
import { h } from "./dom.js";
import { capital, chance, count, percent, signed } from "./format.js";

export const GRADE_SIGNS = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

const LONGEST_HEADLINE = 40; // characters: ten ways of going under can tie

export const gradeTag = (grade, text = capital(grade)) =>
  h("span.grade", { class: grade }, h("span", { "aria-hidden": "true" }, GRADE_SIGNS[grade]), ` ${text}`);

export const playedChoice = (verdict) => verdict.choices.find(({ action }) => action === verdict.played);
/** The grade of the choice made, unless it could not be told. */
export function playedTag(verdict) {
  const { grade, unsettled } = playedChoice(verdict);
  return unsettled || verdict.unclear ? h("span.grade", {}, unsettled ? "Unsettled" : "Unclear") : gradeTag(grade);
}
const bestChoices = (verdict) => verdict.choices.filter(({ grade }) => grade === "best");

/** Words for the cards or bids that a verdict picks out, to show on the table. */
export function verdictFlags(verdict) {
  const best = Object.fromEntries(bestChoices(verdict).map(({ action }) => [action, "★ Best"]));
  return verdict.played ? { [verdict.played]: "Chosen", ...best } : best;
}

export function headline(verdict) {
  const best = bestChoices(verdict).map(({ label }) => label);
  if (verdict.choices.length === 1) return `${best[0]} is the only choice`;
  if (best.length === verdict.choices.length) return "No choice is clearly better";
  const verb = { bid: "", discard: "Discard ", play: "Play " }[verdict.decision];
  const all =
    verb + best.map((label, index) => (index && !verb ? label[0].toLowerCase() + label.slice(1) : label)).join(" or ");
  return all.length > LONGEST_HEADLINE ? `${verb}${best[0]} (tied with ${count(best.length - 1, "other")})` : all;
}

/** The headline under its caption, which it needs only if it picks something out. */
export function bestLine(verdict, caption = "Best") {
  const isChoice = bestChoices(verdict).length < verdict.choices.length;
  return h("span", {}, isChoice && `${caption}: `, h("b", {}, withSuits(headline(verdict))));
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

function chances(who, { march, point, euchred }) {
  if (march + point + euchred < 0.005) return null;
  return h("span", {}, `${who} march ${chance(march)}, make a point ${chance(point)}, are euchred ${chance(euchred)}`);
}

const popularity = ({ popularity: share }, { choices }) =>
  choices.length > 1 && (share ?? null) !== null && h("span", {}, `Chosen by about ${chance(share)} of strong players`);

function choiceRow(choice, verdict, low, high) {
  const isTied = choice.grade === "best" && bestChoices(verdict).length > 1;
  const isPlayed = choice.action === verdict.played;
  return h(
    "li.choice",
    { class: [choice.grade === "best" && "is-best", isPlayed && "is-played"] },
    h(
      "div.what",
      {},
      h("strong", {}, withSuits(choice.label)),
      choice.grade === "best"
        ? gradeTag("best", isTied ? "Tied" : "Best")
        : h("span.cost", {}, `costs ${choice.brief_cost}`),
      choice.partnership_style && h("span.cost", {}, "a matter of style"),
      choice.unsettled && h("span.cost", {}, "depends on the missing cards"),
      isPlayed && h("span.chosen", {}, "Chosen"),
    ),
    h("div.worth", {}, h("strong", {}, signed(choice.points)), h("small", {}, ` ±${choice.points_error.toFixed(2)}`)),
    h(
      "div.gauge",
      {},
      bar(choice, low, high),
      verdict.objective === "win" && h("b", {}, `${chance(choice.win, 1)} to win`),
      verdict.objective === "total" && h("b", {}, `${choice.total.toFixed(2)} final total`),
    ),
    h(
      "div.chances",
      {},
      verdict.completions > 1 && h("b", {}, `Best for ${chance(choice.best_in)} of the possible cards`),
      chances("We", choice.ours),
      chances("They", choice.theirs),
      popularity(choice, verdict),
    ),
  );
}

/** How the choice that was made compares with the best. */
export function judgement(verdict) {
  const played = playedChoice(verdict);
  if (played.unsettled || verdict.unclear) {
    const why = played.unsettled ? "it depends on the missing cards" : "too few samples to tell";
    return h("p.judgement.unsettled", {}, playedTag(verdict), " ", h("span", {}, withSuits(`${played.label}: ${why}`)));
  }
  const cost = played.grade === "best" ? "" : ` cost ${played.cost}`;
  return h(
    "p.judgement",
    { class: played.grade },
    gradeTag(played.grade),
    " ",
    h("span", {}, withSuits(played.label + cost)),
  );
}

export function verdictPanel(verdict, caption = "Best choice") {
  const low = Math.min(0, ...verdict.choices.map((choice) => choice.points - choice.points_error));
  const high = Math.max(low + 1, 0, ...verdict.choices.map((choice) => choice.points + choice.points_error));
  return h(
    "section.panel.verdict",
    { "aria-label": "Verdict" },
    verdict.played && judgement(verdict),
    h("p.eyebrow", {}, caption),
    h("h2", {}, withSuits(headline(verdict))),
    verdict.reason && h("p.reason", {}, withSuits(verdict.reason)),
    [...verdict.notes, ...(verdict.depends_on ?? [])].map((note) => h("p.note", {}, withSuits(note))),
    (verdict.examples ?? []).map(({ text }) => h("p.small", {}, withSuits(text))),
    h(
      "ol.choices",
      {},
      verdict.choices.map((choice) => choiceRow(choice, verdict, low, high)),
    ),
    h("p.small", {}, `Bars are the points to expect from this hand. ${verdict.averaged} ${verdict.basis}`),
  );
}
