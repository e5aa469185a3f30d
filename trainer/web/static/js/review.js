// A reviewed game: the graph, the summary, the mistakes and the table. The Review screen and `review --html` share it.

import { withSuits } from "./cards.js";
import { coachingPanel } from "./coaching.js";
import { button, h, select, show } from "./dom.js";
import { count, handName } from "./format.js";
import { overview } from "./overview.js";
import { replay } from "./replay.js";
import { totalsPanel } from "./totals.js";
import { gradeTag } from "./verdict.js";

const FIRST_SHOWN = 4;

const isSame = (name, other) => name.toLowerCase() === other?.toLowerCase();
const isSerious = ({ grade }) => grade === "mistake" || grade === "blunder";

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
      h("p", {}, gradeTag(step.grade), " ", h("b", {}, h("bdi", {}, step.name)), withSuits(`: ${step.label}`)),
      h("p.small", {}, [`Cost ${step.cost}`, `${handName(game, index + 1)}, ${step.moment}`].join(" · ")),
      h(
        "div.row",
        {},
        step.retry && button("Try it again", () => goTo(index, at, "retry"), { class: "quiet" }),
        button("Show", () => goTo(index, at), { class: "quiet" }),
      ),
    );
  const players = [["", "Everyone"], ...game.players.map((player) => [player.seat, player.name])];
  const unclear = game.players.reduce((sum, each) => sum + (!seat || each.seat === seat ? each.unclear : 0), 0);
  const none = unclear ? `No errors found, ${count(unclear, "decision")} unclear` : "No errors";
  const chooser = select("Player", players, seat, onPlayer);
  const serious = listed.map(({ step }) => step).filter((step) => isSerious(step) && step.retry);
  show(
    root,
    h(
      "div.row.spread",
      {},
      h("h2", {}, listed.length ? `${count(listed.length, "error")}, costliest first` : none),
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
function warnings({ games, faults = [], notes: more = [] }, onShow) {
  const fault = (index) => (found) =>
    h(
      "div.problem",
      {},
      games[index].number > 0 && `Game ${games[index].number}: `,
      withSuits(found.text),
      " ",
      h("button.link", { type: "button", onclick: () => onShow(index, found.hand, found.step) }, "Show the hand"),
    );
  const notes = [...new Set([...more, ...games.flatMap((game) => game.warnings)])].map((text) =>
    h("p.note", {}, withSuits(text)),
  );
  const folded = h("details", {}, h("summary", {}, `${count(notes.length, "note")} on the records`));
  if (notes.length > FIRST_SHOWN) folded.append(h("div.stack", {}, notes));
  return [
    faults.map((text) => h("p.problem", {}, text)),
    games.map((game, index) => game.faults.map(fault(index))),
    notes.length > FIRST_SHOWN ? folded : notes,
  ];
}

/**
 * `review` has the `games`, or only their headings, and `load(index)` gives a whole one. `place` is where to begin,
 * as `readPlace` gives it, and `onPlace` hears of each change. `driller(leak)` gives the control that drills a leak.
 * With a server behind the page,
 * `linkFor(setup)` gives an address in Analyse, `saver(steps)` a control that saves them, and `sharer(place)` one that
 * sends the game.
 */
export function reviewView(review, { load, place = {}, onPlace, driller, linkFor, saver, sharer, onFailure }) {
  const { games, totals } = review;
  const [reading, coaching, chooser, shown] = Array.from({ length: 4 }, () => h("div.stack"));
  const sending = h("div");
  const titleOf = ({ name, title }) => [name, title].filter(Boolean).join(": ") || "Game review";
  const note = (changes) => {
    place = { ...place, ...changes };
    onPlace?.(place);
    show(sending, sharer?.(place)); // afresh, so that no link to an earlier place stays on offer
  };
  let wanted = null;
  // The address has the player's seat in the game that is open, which may be another in the next.
  const nameAt = (game, seat) => (seat ? game?.names["NESW".indexOf(seat)] : null);
  const seatIn = (game) => "NESW"[game.names.findIndex((name) => isSame(name, chosen))] ?? "";
  let chosen = nameAt(games[place.game] ?? games[0], place.player) ?? review.chosen;

  function drawCoaching() {
    const onChoose = (name) => {
      chosen = name;
      drawCoaching();
      const here = games[place.game] ? place.game : 0;
      open(name && !seatIn(games[here]) ? Math.max(0, games.findIndex(seatIn)) : here);
    };
    const onShow = ({ game, hand, move }) => open(game, hand - 1, move);
    const player = totals.find(({ name }) => isSame(name, chosen));
    show(coaching, totals.length > 0 && coachingPanel(totals, player, { onChoose, onShow, driller }));
  }

  function draw(game) {
    const [mistakes, table] = [
      h("section.panel"),
      h("section.stack.replay", { "aria-label": "Step through the game" }),
    ];
    const player = game.players.some(({ seat }) => seat === seatIn(game)) ? seatIn(game) : "";
    note({ player });
    const { goTo, follow } = replay(table, game, player, linkFor, note);
    const onPlayer = (seat) => {
      chosen = nameAt(game, seat);
      note({ player: seat });
      // The panel is above, and what the player is looking at should stay where it is.
      const top = mistakes.getBoundingClientRect().top;
      drawCoaching();
      scrollBy(0, mistakes.getBoundingClientRect().top - top);
      follow(seat);
      mistakeList(mistakes, game, goTo, saver, seat, onPlayer);
    };
    mistakeList(mistakes, game, goTo, saver, player, onPlayer);
    show(
      reading,
      game.read_as?.length > 0 && h("p.reading", {}, h("b", {}, "Read as: "), withSuits(game.read_as.join(" "))),
    );
    show(shown, overview(titleOf(game), game, goTo), mistakes, table, sharer && sending);
    const hand = game.hands[place.hand];
    if (!hand) return;
    const at = Math.min(place.step ?? 0, hand.steps.length);
    goTo(place.hand, at, place.isCovered && hand.steps[at]?.retry ? "covered" : "shown", place.bottom);
  }

  function drawChooser(index) {
    const options = games.map((each, order) => [order, `${titleOf(each)}, ${each.score.join("–")}`]);
    show(chooser, games.length > 1 && select("Game", options, index, (chosen) => open(Number(chosen))));
  }

  async function open(index, hand, step, { bottom, isCovered } = {}) {
    const request = (wanted = {});
    try {
      const game = await load(index);
      if (wanted !== request) return;
      note({ game: index, hand, step, bottom, isCovered });
      draw({ ...game, name: games[index].name });
    } catch (error) {
      onFailure(error, () => open(index, hand, step));
    }
    drawChooser(place.game);
  }

  drawCoaching();
  if (games.length) open(games[place.game] ? place.game : 0, place.hand, place.step, place);
  const details = [games.length > 1 && totalsPanel(review), chooser, shown];
  return h("div.stack", {}, warnings(review, open), reading, coaching, details);
}
