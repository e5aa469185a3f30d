// A reviewed game's card table, to step through, with the verdict on each decision and a second try at a mistake.

import { withSuits } from "./cards.js";
import { announce, button, columns, h, panel, reveal, select, show } from "./dom.js";
import { capital } from "./format.js";
import { themeTags } from "./question.js";
import { cardTable, handLog, playableTable } from "./table.js";
import { headline, verdictFlags, verdictPanel } from "./verdict.js";

/** The same table with `seat` at the bottom. */
function seenFrom(table, seat) {
  const first = table.seats.findIndex((each) => each.seat === seat);
  return { ...table, seats: [...table.seats.slice(first), ...table.seats.slice(0, first)] };
}

function handPanel(hand, onMove) {
  const { hindsight } = hand;
  const grades = hand.steps.map((step) => step.themes && step.grade);
  return panel(
    `Hand ${hand.number}`,
    h("p", {}, withSuits(hand.result)),
    hand.error && h("p.problem", {}, hand.error),
    hand.notes.map((note) => h("p.note", {}, withSuits(note))),
    hand.end && handLog(hand.end, onMove, grades),
    hindsight && [
      h("h3", {}, "With hindsight"),
      h("p.small", {}, withSuits(hindsight.text)),
      hindsight.move !== null &&
        h(
          "div.row",
          {},
          button("Go to that card", () => onMove(hindsight.move), { class: "quiet" }),
        ),
    ],
  );
}

/** Draws into `root`. Returns `goTo(hand, step, isRetry)`, with both counted from 0. `linkFor(setup)` is optional. */
export function replay(root, game, linkFor) {
  let [handIndex, stepIndex, bottom] = [0, 0, "S"];
  let retry = null; // during a second try, `{answer}`
  // Every stop, in order: before each move, and at the end of each hand.
  const stops = game.hands.flatMap((hand, index) => [...hand.steps, null].map((step, at) => ({ index, at, step })));

  function move(index, at, isRetry = false) {
    [handIndex, stepIndex, retry] = [index, at, isRetry ? {} : null];
    draw();
  }

  function goTo(index, at, isRetry) {
    bottom = game.hands[index].steps[at]?.seat ?? bottom;
    move(index, at, isRetry);
    root.tabIndex = -1;
    root.focus({ preventScroll: true });
    root.scrollIntoView();
  }

  function stepper() {
    const here = stops.findIndex(({ index, at }) => index === handIndex && at === stepIndex);
    const error = stops.find(({ step }, order) => order > here && step?.themes);
    const to = (stop, text, key) =>
      button(text, () => move(stop.index, stop.at), { disabled: !stop, "aria-keyshortcuts": key });
    const onError = () => goTo(error.index, error.at);
    return h(
      "div.stepper",
      {},
      to(stops[here - 1], "‹ Back", "ArrowLeft"),
      to(stops[here + 1], "Next ›", "ArrowRight"),
      button("Next error", onError, { disabled: !error, "aria-keyshortcuts": "e" }),
    );
  }

  function secondTry(step) {
    const { table } = step.retry;
    const back = button("Back to the game", () => move(handIndex, stepIndex), { "data-next": Boolean(retry.answer) });
    if (!retry.answer) {
      const onAnswer = (answer) => {
        retry = { answer };
        draw();
        reveal(root.querySelector(".result").parentElement, "start");
      };
      const brief = panel(
        "Try it again",
        h("p", {}, "This is what ", h("bdi", {}, step.name), " could see. Find the best choice."),
        handLog(table),
        back,
      );
      return columns(playableTable(table, onAnswer), brief);
    }
    const isRight = step.verdict.choices.some(({ action, grade }) => action === retry.answer && grade === "best");
    const verdict = { ...step.verdict, played: retry.answer };
    const words = isRight ? "✓ Right this time" : "✗ Not the best";
    announce(`${words}. Best: ${headline(verdict)}.`);
    const result = h(
      "section.panel.result",
      { class: isRight ? "best" : "mistake" },
      h("div.row.spread", {}, h("h2", {}, words), back),
    );
    return columns(cardTable(table, { flags: verdictFlags(verdict) }), [result, verdictPanel(verdict)]);
  }

  function stepPanels(hand, step) {
    const remarks = hand.remarks
      .filter(({ at }) => at === stepIndex)
      .map(({ text }) => h("p.note", {}, "From the record: ", h("bdi", {}, text)));
    const links = [
      step.retry && button("Try it again", () => goTo(handIndex, stepIndex, true), { class: "quiet" }),
      linkFor && step.setup && h("a", { href: linkFor(step.setup) }, "Explore in Analyse"),
    ];
    const heading = h("h3", {}, `${capital(step.moment)}: `, h("bdi", {}, step.name), " chose ", withSuits(step.label));
    return [
      panel(
        null,
        heading,
        !step.verdict &&
          h("p.small", {}, step.table.legal.length === 1 ? "There was no other choice." : "This was not graded."),
        themeTags(step.themes ?? []),
        remarks,
        links.some(Boolean) && h("div.row.spread", {}, links),
      ),
      step.verdict && verdictPanel(step.verdict),
    ];
  }

  function draw() {
    const hand = game.hands[handIndex];
    const step = hand.steps[stepIndex];
    if (retry) return show(root, secondTry(step));
    const table = step?.table ?? hand.end;
    const hands = game.hands.map((each, index) => [index, `Hand ${each.number}, at ${each.score_before.join("–")}`]);
    const turn = (seat) => {
      bottom = seat;
      draw();
    };
    const choosers = h(
      "div.choosers",
      {},
      select("Hand", hands, handIndex, (index) => move(Number(index), 0)),
      select(
        "At the bottom",
        game.names.map((name, index) => ["NESW"[index], name]),
        bottom,
        turn,
      ),
    );
    const flags = step?.verdict && step.seat === bottom ? verdictFlags(step.verdict) : {};
    const left = [choosers, table && cardTable(seenFrom(table, bottom), { flags, isReplay: true }), stepper()];
    show(
      root,
      columns(
        left,
        step && stepPanels(hand, step),
        handPanel(hand, (at) => move(handIndex, at)),
      ),
    );
    if (root.contains(document.activeElement))
      announce(step ? `${step.name}: ${step.label}. ${step.grade ?? ""}` : hand.result);
  }

  draw();
  return goTo;
}
