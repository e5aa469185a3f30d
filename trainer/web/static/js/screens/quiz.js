// Quiz: choose what to practise, then answer. The quiz lives on the server, so a reload picks it up again.

import { call } from "../api.js";
import { button, figure, h, panel, select, show } from "../dom.js";
import { capital } from "../format.js";
import { answered, asking, lessonAddress } from "../question.js";
import { oneAtATime } from "../requests.js";
import { setting } from "../saved.js";
import { toolbar } from "../stage.js";
import { recall, remember } from "../storage.js";
import { SEAT_OPTIONS } from "./deal_editor.js";

const named = (values) => values.map((value) => [value, capital(value)]);
const MODES = [
  ["mixed", "Puzzles, and my mistakes when due"],
  ["mistakes", "Only my mistakes"],
  ["fresh", "Freshly dealt hands"],
];
const GAMES = [
  ["standard", "Standard"],
  ["british", "British, with the joker"],
];

/** The usual table's rules stand for whichever game is the nearer to them. */
function games() {
  const usual = setting("rules", "");
  return usual && !GAMES.some(([rules]) => rules === usual) ? [[usual, "The nearer to my usual table"], ...GAMES] : GAMES;
}

function themeLabel({ label, in_bank: isStandard, in_british_bank: isBritish }) {
  return isStandard ? label : `${label} (${isBritish ? "British game" : "my mistakes only"})`;
}

function planForm(plan, themes, onStart) {
  const choose = (label, name, options, any = [["", "Any"]]) =>
    select(label, [...any, ...options], plan[name] ?? "", (value) => (plan[name] = Number(value) || value || null));
  return panel(
    "What would you like to practise?",
    choose("Questions from", "mode", MODES, []),
    choose("Game", "rules", games(), []),
    h(
      "div.fields",
      {},
      choose("Decision", "kind", named(["bid", "discard", "lead", "play"])),
      choose(
        "Theme",
        "theme",
        themes.map((theme) => [theme.id, themeLabel(theme)]),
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
    button("Start the quiz", onStart, { class: "primary" }),
  );
}

function afterDrill(lesson) {
  return [
    h("p", {}, lesson.words),
    h(
      "div.row",
      {},
      lesson.next && h("a.button.primary", { href: lessonAddress(lesson.next) }, `Next: ${lesson.next.title}`),
      h("a.button", { href: `#quiz?lesson=${lesson.id}`, class: !lesson.next && "primary" }, "Drill it again"),
      h("a.button", { href: lessonAddress(lesson) }, "Back to the lesson"),
    ),
  ];
}

function summary(state, onAgain) {
  const figures = h(
    "div.figures",
    {},
    figure(`${state.right} of ${state.answered}`, "right"),
    figure(state.cost.toFixed(2), "points lost"),
  );
  if (state.lesson) return panel(state.lesson.title, state.answered > 0 && figures, afterDrill(state.lesson));
  return panel(
    state.answered || !state.ran_out ? "Quiz over" : "Nothing to ask",
    state.answered > 0 && figures,
    state.ran_out && h("p", {}, state.ran_out),
    h(
      "div.row",
      {},
      button("Another quiz", onAgain, { class: "primary" }),
      h("a.button", { href: "#progress" }, "See your progress"),
    ),
  );
}

export async function quiz(root, query, signal) {
  const guarded = oneAtATime(root);
  const rules = setting("rules") || "standard";
  const plan = { mode: query.get("mode") ?? "mixed", theme: query.get("theme"), count: 10, rules };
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
          guarded(async () => draw(await call("quizzes", plan, signal))),
        ),
      ),
    );
  }

  function draw(state) {
    const route = `quizzes/${state.id}`;
    const isOver = state.ended || !(state.question ?? state.last);
    remember("quiz", isOver ? null : state.id);
    history.replaceState(null, "", `#quiz?id=${state.id}`);
    const send = guarded(async (what, body = {}) => draw(await call(`${route}/${what}`, body, signal)));
    const onAnswer = (action) => send("answer", { number: state.question.number, action });
    const onAgain = () => {
      history.replaceState(null, "", "#quiz");
      choose();
    };
    scrollTo(0, 0);
    if (isOver) return show(root, h("div.narrow", {}, summary(state, onAgain)));
    const head = toolbar(
      h("h2", {}, `Question ${(state.question ?? state.last).number} of ${state.count}`),
      h(
        "div.row",
        {},
        h("span.small", {}, `${state.right} right`),
        button("End quiz", () => send("end"), { class: "quiet" }),
      ),
    );
    const next = [state.answered < state.count ? "Next question" : "See result", () => send("next")];
    const mixed = [state.game, state.lookalikes].map((words) => words && h("p.small", {}, words));
    show(root, head, state.question ? asking(state.question, onAnswer, mixed) : answered(state.last, next));
  }

  if (query.get("lesson")) return draw(await call("quizzes", { lesson: query.get("lesson") }, signal));
  if (query.has("start")) return draw(await call("quizzes", plan, signal));
  const id = query.size ? query.get("id") : recall("quiz");
  // An old quiz is forgotten by the server after a while; then it is time for a new one.
  const resumed =
    id &&
    (await call(`quizzes/${encodeURIComponent(id)}`, undefined, signal).catch((error) =>
      error.isRefusal ? null : Promise.reject(error),
    ));
  if (resumed) draw(resumed);
  else choose();
}
