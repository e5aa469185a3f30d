// Quiz: choose what to practise, then answer. The quiz lives on the server, so a reload picks it up again.

import { call, isAbort } from "../api.js";
import { button, figure, h, panel, select, show } from "../dom.js";
import { capital } from "../format.js";
import { answered, asking } from "../question.js";
import { oneAtATime } from "../requests.js";
import { recall, remember } from "../storage.js";
import { SEAT_OPTIONS } from "./deal_editor.js";

const named = (values) => values.map((value) => [value, capital(value)]);
const MODES = [
  ["mixed", "Puzzles, and my mistakes when due"],
  ["mistakes", "Only my mistakes"],
  ["fresh", "Freshly dealt hands"],
];

function planForm(plan, themes, onStart) {
  const choose = (label, name, options, any = [["", "Any"]]) =>
    select(label, [...any, ...options], plan[name] ?? "", (value) => (plan[name] = Number(value) || value || null));
  return panel(
    "What would you like to practise?",
    choose("Questions from", "mode", MODES, []),
    h(
      "div.fields",
      {},
      choose("Decision", "kind", named(["bid", "discard", "lead", "play"])),
      choose(
        "Theme",
        "theme",
        themes.map(({ id, label }) => [id, label]),
      ),
    ),
    h(
      "div.fields",
      {},
      choose("Seat", "seat", SEAT_OPTIONS),
      choose("Difficulty", "difficulty", named(["easy", "medium", "hard"])),
      choose(
        "Length",
        "count",
        [5, 10, 20, 50].map((count) => [count, `${count} questions`]),
        [],
      ),
    ),
    button("Start the quiz", onStart, { class: "primary", "data-next": true }),
  );
}

function summary(state, onAgain) {
  const figures = h(
    "div.figures",
    {},
    figure(`${state.right} of ${state.answered}`, "right"),
    figure(state.cost.toFixed(2), "points lost"),
  );
  return panel(
    state.answered ? "Quiz over" : "Nothing to ask",
    state.answered > 0 && figures,
    state.answered < state.count && h("p", {}, "There are no more questions that fit your choices."),
    h(
      "div.row",
      {},
      button("Another quiz", onAgain, { class: "primary", "data-next": true }),
      h("a.button", { href: "#progress" }, "See your progress"),
    ),
  );
}

export async function quiz(root, query, signal) {
  const guarded = oneAtATime(root);
  const plan = { mode: query.get("mode") ?? "mixed", theme: query.get("theme"), count: 10 };
  const { themes } = await call("themes", undefined, signal);

  function choose() {
    remember("quiz", null);
    show(
      root,
      h(
        "div.narrow",
        {},
        planForm(
          plan,
          themes,
          guarded(async () => draw(await call("quizzes", plan, signal), true)),
        ),
      ),
    );
  }

  /** With no question open, the last answer shows, unless the server has just been asked for another. */
  function draw(state, isDrawn) {
    const isOver = !state.question && (isDrawn || !state.last);
    remember("quiz", isOver ? null : state.id);
    history.replaceState(null, "", `#quiz?id=${state.id}`);
    const onAnswer = guarded(async (action) =>
      draw(await call(`quizzes/${state.id}/answer`, { number: state.question.number, action }, signal)),
    );
    const onNext = guarded(async () => draw(await call(`quizzes/${state.id}/next`, {}, signal), true));
    const onAgain = () => {
      history.replaceState(null, "", "#quiz");
      choose();
    };
    if (isOver) return show(root, h("div.narrow", {}, summary(state, onAgain)));
    const head = h(
      "div.row.spread",
      {},
      h("h2", {}, `Question ${(state.question ?? state.last).number} of ${state.count}`),
      h(
        "div.row",
        {},
        h("span.small", {}, `${state.right} right`),
        button("End quiz", () => draw({ ...state, question: null, count: state.answered }, true), { class: "quiet" }),
      ),
    );
    const next = [state.answered < state.count ? "Next question" : "See result", onNext];
    const mixed =
      state.has_lookalikes &&
      h(
        "p.small",
        {},
        "Hands on which the opposite is right are mixed in, so the theme does not give the answer away.",
      );
    show(root, head, mixed, state.question ? asking(state.question, onAnswer) : answered(state.last, next));
    if (state.question) scrollTo(0, 0);
  }

  const id = query.size ? query.get("id") : recall("quiz");
  // An old quiz is forgotten by the server after a while; then it is time for a new one.
  const resumed =
    id &&
    (await call(`quizzes/${encodeURIComponent(id)}`, undefined, signal).catch(
      (error) => isAbort(error) && Promise.reject(error),
    ));
  if (resumed) draw(resumed);
  else choose();
}
