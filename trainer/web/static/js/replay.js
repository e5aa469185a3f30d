// A reviewed game's card table, to step through, with the verdict on each decision and a second try at a mistake.

import { withSuits } from "./cards.js";
import { announce, button, columns, h, panel, problem, select, show } from "./dom.js";
import { capital, handName } from "./format.js";
import { answered, asking, lessonLink, replyTo, themeTags } from "./question.js";
import { withReading } from "./reading.js";
import { gist, stage } from "./stage.js";
import { cardTable, handLog } from "./table.js";
import { gradeTag, verdictFlags, verdictPanel } from "./verdict.js";

/** The same table with `seat` at the bottom. */
function seenFrom(table, seat) {
  const first = table.seats.findIndex((each) => each.seat === seat);
  return { ...table, seats: [...table.seats.slice(first), ...table.seats.slice(0, first)] };
}

function handPanel(title, hand, onMove) {
  const { hindsight } = hand;
  const grades = hand.steps.map((step) => step.themes && step.grade);
  return panel(
    title,
    h("p", {}, withSuits(hand.result)),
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

/**
 * Draws into `root`, and tells `onPlace` of each move. Returns `goTo(hand, step, mode, bottom)`, counted from 0, and
 * `follow(seat)`, which says whose errors "Next error" looks for. `linkFor(setup)` is optional.
 */
export function replay(root, game, player, linkFor, onPlace) {
  let [handIndex, stepIndex, bottom] = [0, 0, player || "S"];
  // An error is "covered" while its answer is kept back, then a "retry" until there is an `answer`.
  let [mode, answer] = ["shown", null];
  // Every stop, in order: before each move, and at the end of each hand.
  const stops = game.hands.flatMap((hand, index) => [...hand.steps, null].map((step, at) => ({ index, at, step })));

  const tellPlace = () => onPlace({ hand: handIndex, step: stepIndex, bottom, isCovered: mode !== "shown" && !answer });

  function move(index, at, how = "shown") {
    [handIndex, stepIndex, mode, answer] = [index, at, how, null];
    tellPlace();
    draw();
  }

  function goTo(index, at, how, seat) {
    bottom = seat ?? game.hands[index].steps[at]?.seat ?? bottom;
    move(index, at, how);
    if (!root.contains(document.activeElement)) {
      root.tabIndex = -1;
      root.focus({ preventScroll: true });
    }
    root.scrollIntoView();
  }

  function stepper() {
    const here = stops.findIndex(({ index, at }) => index === handIndex && at === stepIndex);
    const error = stops.find(({ step }, order) => order > here && step?.themes && (!player || step.seat === player));
    const control = (text, key, stop, onclick = () => move(stop.index, stop.at)) =>
      button(text, onclick, { disabled: !stop, "aria-keyshortcuts": key, "data-repeat": true });
    return h(
      "div.stepper",
      {},
      control("‹ Back", "ArrowLeft", stops[here - 1]),
      control("Next ›", "ArrowRight", stops[here + 1]),
      control("Next error", "e", error, () => goTo(error.index, error.at, error.step.retry ? "covered" : "shown")),
    );
  }

  function secondTry(step) {
    const { table, replies } = step.retry;
    const back = ["Back to the game", () => goTo(handIndex, stepIndex)];
    if (answer)
      return answered({ table, ...replyTo(answer, { verdict: step.verdict, replies }) }, back, "Right this time");
    const onAnswer = (action) => {
      answer = action;
      tellPlace();
      draw();
    };
    const brief = h("p", {}, "This is what ", h("bdi", {}, step.name), " could see. Find the best choice.");
    return asking({ table, origin: "Try it again" }, onAnswer, [brief, button(...back)]);
  }

  const chose = (step) => [`${capital(step.moment)}: `, h("bdi", {}, step.name), " chose ", withSuits(step.label)];

  /** Neither the verdict nor the theme shows here, since either would give the second try away. */
  function coveredError(step) {
    const controls = [
      button("Try it again", () => goTo(handIndex, stepIndex, "retry"), { class: "primary" }),
      button("Show the answer", () => move(handIndex, stepIndex)),
    ];
    const banner = h("div.banner", {}, h("p", {}, gradeTag(step.grade), " ", chose(step)));
    return stage(cardTable(step.retry.table, { isReplay: true }), [stepper(), h("div.bids", {}, controls)], banner);
  }

  function stepPanels(hand, step) {
    const remarks = hand.remarks
      .filter(({ at }) => at === stepIndex)
      .map(({ text }) => h("p.note", {}, "From the record: ", h("bdi", {}, text)));
    return [
      panel(
        null,
        h("h3", {}, chose(step)),
        !step.verdict &&
          h("p.small", {}, step.table.legal.length === 1 ? "There was no other choice." : "This was not graded."),
        themeTags(step.themes ?? []),
        lessonLink(step.lesson),
        remarks,
        linkFor && step.setup && h("a", { href: linkFor(step.setup) }, "Explore in Analyse"),
      ),
      step.verdict && verdictPanel(step.verdict),
    ];
  }

  function choosers() {
    const hands = game.hands.map((each, index) => [index, `Hand ${each.number}, at ${each.score_before.join("–")}`]);
    const seats = game.names.map((name, index) => ["NESW"[index], name]);
    const turn = (seat) => {
      bottom = seat;
      tellPlace();
      draw();
    };
    return h(
      "div.choosers",
      {},
      select("Hand", hands, handIndex, (index) => move(Number(index), 0)),
      select("At the bottom", seats, bottom, turn),
    );
  }

  function shownStep(hand, step) {
    const table = step?.table ?? hand.end;
    const flags = step?.verdict && step.seat === bottom ? verdictFlags(step.verdict) : {};
    const words = step?.verdict ? gist(step.verdict) : h("p", {}, step ? chose(step) : withSuits(hand.result));
    const drawing = table ? cardTable(seenFrom(table, bottom), { flags, isReplay: true }) : problem(hand.error);
    const names = step && seenFrom(table, step.seat).seats.map(({ name }) => name);
    withReading(drawing, step && { setup: linkFor && step.setup, ready: step.reading, names, viewer: step.name });
    return stage(drawing, [stepper(), choosers()], h("div.banner.phone-only", {}, words));
  }

  function draw() {
    const hand = game.hands[handIndex];
    const step = hand.steps[stepIndex];
    if (mode === "retry") return show(root, secondTry(step));
    if (mode === "covered")
      show(root, columns(coveredError(step), panel(handName(game, hand.number), handLog(step.retry.table))));
    else
      show(
        root,
        columns(
          shownStep(hand, step),
          step && stepPanels(hand, step),
          handPanel(handName(game, hand.number), hand, (at) => goTo(handIndex, at)),
        ),
      );
    if (root.contains(document.activeElement))
      announce(
        step ? `${step.name}: ${step.label}. ${step.verdict?.unclear ? "unclear" : (step.grade ?? "")}` : hand.result,
      );
  }

  function follow(seat) {
    player = seat;
    draw();
  }

  draw();
  return { goTo, follow };
}
