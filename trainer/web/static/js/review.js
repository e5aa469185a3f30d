// A reviewed game: the graph, the summary, the mistakes and the table. The Review screen and `review --html` share it.

import { withSuits } from "./cards.js";
import { lineChart } from "./chart.js";
import { button, dataTable, h, panel, select, show } from "./dom.js";
import { count, percent, signed } from "./format.js";
import { replay } from "./replay.js";
import { COMPASS } from "./table.js";
import { LOSS_HEADINGS, losses, totalsPanel } from "./totals.js";
import { GRADE_SIGNS, gradeTag, headline } from "./verdict.js";

const FIRST_SHOWN = 4;

const name = (text) => h("bdi", {}, text);
const isSerious = ({ grade }) => grade === "mistake" || grade === "blunder";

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
  const say = (y) => (hasTarget ? percent(y) : signed(y, 0));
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
      `Hand ${index + 1}, ${step.moment}`,
    );
    return h(
      "li",
      {},
      place,
      " ",
      gradeTag(step.grade),
      h("p", {}, withSuits(`${step.label} cost ${step.loss.toFixed(2)}. Better: ${headline(step.verdict)}.`)),
      h("p.small", {}, withSuits(step.verdict.reason)),
    );
  };
  const habits = player.themes.map((theme) => `${theme.label} (${theme.count})`).join(", ");
  return (
    player.costliest.length > 0 &&
    h(
      "details",
      {},
      h("summary", {}, name(player.name), ": costliest decisions"),
      h("ol.costliest", {}, player.costliest.map(item)),
      habits && h("p.small", {}, `Themes: ${habits}.`),
    )
  );
}

function summary(game, goTo) {
  if (!game.players.length) return panel("Points lost", h("p", {}, game.nothing_graded));
  const players = game.players.map((each) => [
    [name(each.name), !COMPASS.includes(each.name) && h("span.small", {}, ` ${each.seat}`)],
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
    sides.length > 0 && dataTable(["Side", "Result", "Skill", "Luck"], sides),
    h(
      "div",
      {},
      game.players.map((player) => costliest(game, player, goTo)),
    ),
  );
}

function mistakeList(root, game, goTo, saver, seat, onPlayer, most = FIRST_SHOWN) {
  const errors = game.hands
    .flatMap((hand, index) => hand.steps.map((step, at) => ({ index, at, step })))
    .filter(({ step }) => step.themes);
  const listed = errors
    .filter(({ step }) => !seat || step.seat === seat)
    .sort((one, other) => other.step.loss - one.step.loss);
  const item = ({ index, at, step }) =>
    h(
      "li",
      { class: step.grade },
      h("p", {}, gradeTag(step.grade), " ", h("b", {}, name(step.name)), withSuits(`: ${step.label}`)),
      h("p.small", {}, [`Hand ${index + 1}, ${step.moment}`, `cost ${step.loss.toFixed(2)}`].join(" · ")),
      h(
        "div.row",
        {},
        step.retry && button("Try it again", () => goTo(index, at, "retry"), { class: "quiet" }),
        button("Show", () => goTo(index, at), { class: "quiet" }),
      ),
    );
  const players = [["", "Everyone"], ...game.players.map((player) => [player.seat, player.name])];
  const chooser = select("Player", players, seat, onPlayer);
  const serious = listed.map(({ step }) => step).filter((step) => isSerious(step) && step.retry);
  show(
    root,
    h(
      "div.row.spread",
      {},
      h("h2", {}, listed.length ? `${count(listed.length, "error")}, costliest first` : "No errors"),
      errors.length > 0 && h("div", {}, chooser),
    ),
    listed.length > 0 && h("ol.mistakes", {}, listed.slice(0, most).map(item)),
    listed.length > most &&
      h(
        "div.row",
        {},
        button(`Show all ${listed.length}`, () => mistakeList(root, game, goTo, saver, seat, onPlayer, Infinity), {
          class: "quiet",
        }),
      ),
    saver &&
      serious.length > 0 &&
      (seat || game.players.length === 1
        ? saver(serious)
        : h("p.small", {}, "Choose a player to save their mistakes for the quiz.")),
  );
}

/** Reneges and hands that could not be read, which may have changed everything below them, and the readers' notes. */
function warnings({ games, faults = [] }, onShow) {
  const fault = (index) => (found) =>
    h(
      "div.problem",
      {},
      withSuits(found.text),
      " ",
      h("button.link", { type: "button", onclick: () => onShow(index, found.hand, found.step) }, "Show the hand"),
    );
  return [
    faults.map((text) => h("p.problem", {}, text)),
    games.map((game, index) => game.faults.map(fault(index))),
    games.map((game) => game.warnings.map((text) => h("p.note", {}, withSuits(text)))),
  ];
}

/**
 * `review` has the `games`, or only their headings, and `load(index)` gives a whole one. `place` is the `game`, `hand`,
 * `step` and `player` to begin with, and `onPlace` hears of each change. With a server behind the page,
 * `linkFor(setup)` gives an address in Analyse, and `saver(steps)` a control that saves them.
 */
export function reviewView(review, { load, place = {}, onPlace, linkFor, saver, onFailure }) {
  const { games } = review;
  const [chooser, shown] = [h("div.stack"), h("div.stack")];
  const titleOf = (game, index) => game.title || (games.length > 1 ? game.file || `Game ${index + 1}` : "Game review");
  const note = (changes) => {
    place = { ...place, ...changes };
    onPlace?.(place);
  };
  let wanted = null;

  function draw(game, index) {
    const [mistakes, table] = [
      h("section.panel"),
      h("section.stack.replay", { "aria-label": "Step through the game" }),
    ];
    const player = game.players.some(({ seat }) => seat === place.player) ? place.player : "";
    const { goTo, follow } = replay(table, game, player, linkFor, note);
    const onPlayer = (seat) => {
      note({ player: seat });
      follow(seat);
      mistakeList(mistakes, game, goTo, saver, seat, onPlayer);
    };
    mistakeList(mistakes, game, goTo, saver, player, onPlayer);
    const overview = [panel(titleOf(game, index), finalScore(game), graph(game, goTo)), summary(game, goTo)];
    show(shown, h("div.columns.overview", {}, overview), mistakes, table);
    const hand = game.hands[place.hand];
    if (hand) goTo(place.hand, Math.min(place.step ?? 0, hand.steps.length));
  }

  function drawChooser(index) {
    const options = games.map((each, order) => [order, `${titleOf(each, order)}, ${each.score.join("–")}`]);
    show(chooser, games.length > 1 && select("Game", options, index, (chosen) => open(Number(chosen))));
  }

  async function open(index, hand, step) {
    const request = (wanted = {});
    try {
      const game = await load(index);
      if (wanted !== request) return;
      note({ game: index, hand, step });
      draw(game, index);
    } catch (error) {
      onFailure(error, () => open(index, hand, step));
    }
    drawChooser(place.game);
  }

  if (games.length) open(games[place.game] ? place.game : 0, place.hand, place.step);
  return h("div.stack", {}, warnings(review, open), games.length > 1 && totalsPanel(review), chooser, shown);
}
