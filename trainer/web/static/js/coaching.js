// What a review opens with: one thing done well, and the leaks that cost most. Its words come from Python.

import { withSuits } from "./cards.js";
import { button, h, panel } from "./dom.js";
import { lessonLink } from "./question.js";
import { gradeTag } from "./verdict.js";

export const trendLine = (trend) => trend && h("p.trend", { class: trend.direction }, trend.words);

/** With `isTold`, the position and the reason too. A phone has them folded, to keep every leak near the top. */
function spot(found, onShow, isTold) {
  const place = h("button.link", { type: "button", onclick: () => onShow(found) }, h("bdi", {}, found.where));
  const account = h(
    "details",
    { open: matchMedia("(min-width: 861px)").matches },
    h("summary", {}, "The cards, and why"),
    found.scene.map((line) => h("p.small", {}, h("bdi", {}, withSuits(line)))),
    h("p", {}, withSuits(found.why)),
  );
  const heading = h("p", {}, place, " ", found.loss > 0 && gradeTag(found.grade));
  return h("li", {}, heading, h("p", {}, withSuits(found.text)), isTold && account);
}

function leak(found, order, { onShow, driller }) {
  const { title, words, advice, trend, hands, errors, lesson, drill } = found;
  return h(
    "section.leak",
    {},
    h("h3", {}, `${order + 1}. ${title}`),
    h("p", {}, h("b", {}, words), " ", withSuits(advice)),
    trendLine(trend),
    h("div.row", {}, drill && driller(found), lessonLink(lesson)),
    h(
      "ol.spots",
      {},
      hands.map((each, at) => spot(each, onShow, at === 0)),
    ),
    errors > hands.length && h("p.small", {}, `And ${errors - hands.length} more.`),
  );
}

function inFull({ praise, leaks, words, note }, handlers) {
  const praised =
    praise &&
    h(
      "section.leak.praise",
      {},
      h("h3", {}, `Well done: ${praise.title.toLowerCase()}`),
      h("ol.spots", {}, spot(praise, handlers.onShow, true)),
    );
  const parts = leaks.map((each, order) => leak(each, order, handlers));
  return [h("p", {}, words), h("div.leaks", {}, praised, parts), note && h("p.small", {}, note)];
}

function inBrief({ name, coaching: { leaks, words } }, onChoose) {
  const worst = leaks.length ? `${leaks[0].title}: ${leaks[0].words}` : words;
  const control = { type: "button", "data-key": `choose ${name}`, onclick: () => onChoose(name) };
  return h("button.button.choose", control, h("b", {}, h("bdi", {}, name)), h("span.small", {}, worst));
}

/**
 * For the `chosen` one of the `players`, or else a line on each. `onChoose(name)` changes that, `onShow(spot)` goes to
 * a decision, and `driller(leak)` gives the control that drills a leak.
 */
export function coachingPanel(players, chosen, handlers) {
  if (!chosen) {
    const choices = players.map((player) => inBrief(player, handlers.onChoose));
    return panel("What to work on", h("p.small", {}, "Choose a player."), h("div.leaks", {}, choices));
  }
  const others = players.length > 1 && button("Others", () => handlers.onChoose(null), { class: "quiet" });
  const heading = h("h2", { tabindex: -1, "data-next": true }, "What to work on: ", h("bdi", {}, chosen.name));
  return panel(null, h("div.row.spread.coached", {}, heading, others), inFull(chosen.coaching, handlers));
}
