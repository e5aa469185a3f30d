// A reviewed game at a glance: the score, the graph, and the points that each player lost.

import { withSuits } from "./cards.js";
import { lineChart } from "./chart.js";
import { dataTable, h, panel } from "./dom.js";
import { chance, handName, signed } from "./format.js";
import { COMPASS } from "./table.js";
import { LOSS_HEADINGS, losses } from "./totals.js";
import { GRADE_SIGNS, gradeTag } from "./verdict.js";

const name = (text) => h("bdi", {}, text);

function finalScore({ names, score }) {
  const side = (index) =>
    h(
      "div.figure",
      {},
      h("strong", {}, score[index]),
      h("span", {}, name(names[index]), " and ", name(names[index + 2])),
    );
  return h("div.final", {}, side(0), side(1));
}

function graph({ hands, names }, goTo) {
  const hasTarget = hands.every((hand) => hand.win_after !== null);
  const lead = ([ours, theirs]) => ours - theirs;
  const value = (hand, when) => (hasTarget ? hand[`win_${when}`] : lead(hand[`score_${when}`]));
  const say = (y) => (hasTarget ? chance(y) : signed(y, 0));
  const after = hands.map((hand, index) => {
    const worst = ["blunder", "mistake"].find((grade) => hand.steps.some((step) => step.grade === grade));
    const y = value(hand, "after");
    const text = `After hand ${hand.number}, ${hand.score_after.join("–")}: ${say(y)}${worst ? `, with a ${worst}` : ""}`;
    return {
      x: (index + 1) / hands.length,
      y,
      text,
      sign: GRADE_SIGNS[worst],
      tone: worst,
      onclick: () => goTo(index, 0),
    };
  });
  const start = value(hands[0], "before");
  const points = [{ x: 0, y: start, text: `At the start: ${say(start)}` }, ...after];
  const reach = Math.max(1, ...points.map(({ y }) => Math.abs(y)));
  const levels = (hasTarget ? [0, 0.5, 1] : [-reach, 0, reach]).map((y) => [y, say(y)]);
  const ticks = after
    .map(({ x }, index) => [x, index + 1])
    .filter(([, number]) => number % Math.ceil(hands.length / 12) === 0);
  const title = `${hasTarget ? "Chance of winning" : "Lead in points"} for ${names[0]} and ${names[2]}`;
  return [
    h("h3", {}, title),
    lineChart(title, points, levels, ticks),
    h("p.small", {}, "After each hand. ? marks a hand with a mistake, and ?? a blunder."),
  ];
}

function costliest(game, player, goTo) {
  const item = ([index, at]) => {
    const step = game.hands[index].steps[at];
    const place = h(
      "button.link",
      { type: "button", onclick: () => goTo(index, at) },
      `${handName(game, index + 1)}, ${step.moment}`,
    );
    return h(
      "li",
      {},
      place,
      " ",
      gradeTag(step.grade),
      h("p", {}, withSuits(`${step.label} cost ${step.cost}. Better: ${step.verdict.headline}.`)),
      step.scene.map((line) => h("p.small", {}, h("bdi", {}, withSuits(line)))),
      step.verdict.averaged && h("p.small", {}, step.verdict.averaged),
      h("p.reason", {}, withSuits(step.verdict.reason)),
    );
  };
  const themes = player.themes.map((theme) => `${theme.label} (${theme.count})`).join(", ");
  return (
    player.costliest.length > 0 &&
    h(
      "details",
      {},
      h("summary", {}, name(player.name), ": costliest decisions"),
      h("ol.costliest", {}, player.costliest.map(item)),
      h("p.small", {}, `Errors by theme: ${themes}.`),
      player.coaching.habits.map(({ title, words }) => h("p.small", {}, h("b", {}, `${title}: `), words)),
    )
  );
}

function summary(game, goTo) {
  if (!game.players.length) return panel("Points lost", h("p", {}, game.nothing_graded));
  const saysSeat = (each) => COMPASS.includes(each.name) || each.name.endsWith(` (${each.seat})`);
  const players = game.players.map((each) => [
    [name(each.name), !saysSeat(each) && h("span.small", {}, ` ${each.seat}`)],
    ...losses(each),
  ]);
  const sides = game.sides.map((side) => [
    side.name,
    signed(side.result, 0),
    signed(side.skill, 1),
    signed(side.luck, 1),
  ]);
  return panel(
    "Points lost",
    dataTable(["Player", ...LOSS_HEADINGS], players),
    game.unclear && h("p.note", {}, game.unclear),
    game.loss_scale && h("p.small", {}, game.loss_scale),
    sides.length > 0 && dataTable(["Side", "Result", "Skill", "Luck"], sides),
    h(
      "div",
      {},
      game.players.map((player) => costliest(game, player, goTo)),
    ),
  );
}

export const overview = (title, game, goTo) =>
  h("div.columns.overview", {}, panel(title, finalScore(game), graph(game, goTo)), summary(game, goTo));
