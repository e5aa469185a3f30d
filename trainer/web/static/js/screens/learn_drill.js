// A drill on reading the table: part of a hand is played out, its tricks are hidden, and then comes the question.

import { call } from "../api.js";
import { withSuits } from "../cards.js";
import { announce, button, columns, figure, h, panel, show } from "../dom.js";
import { lessonAddress, lessonLink } from "../question.js";
import { oneAtATime } from "../requests.js";
import { promptLine, stage, toolbar } from "../stage.js";
import { cardTable, handLog } from "../table.js";

const onward = (label, onclick) =>
  button(label, onclick, { class: "primary", "data-next": true, "aria-keyshortcuts": "n" });

function watching({ steps, watch }, at, onNext) {
  const label = at === steps.length - 1 ? "To the question" : at ? "Next trick" : "First trick";
  const dock = h("div.watching", {}, h("p", {}, withSuits(steps[at].text)), onward(label, onNext));
  announce(steps[at].text);
  return stage(cardTable(steps[at].table), dock, h("div.banner", {}, h("p.small", {}, watch)));
}

function asking({ steps, table, text, options, hint }, onAnswer) {
  const first = options[0] === "None" && options.length > 2 ? 0 : 1; // a count is its own key
  const option = (label, index) =>
    h(
      "button.button",
      { type: "button", onclick: () => onAnswer(index), "data-key": label, "aria-keyshortcuts": String(index + first) },
      withSuits(label),
    );
  const tell = () => {
    show(banner, h("p", {}, h("b", {}, "Hint. "), hint));
    announce(hint);
  };
  const offer = button("Hint", tell, { class: "quiet", "aria-keyshortcuts": "h" });
  const banner = h(
    "div.banner",
    {},
    h("p.small", {}, steps.length > 1 ? "The earlier tricks are hidden." : "Think back to the bidding."),
    offer,
  );
  const choices = h("div.answers", { role: "group", "aria-label": "Answers" }, options.map(option));
  announce(text);
  return stage(cardTable(table), [promptLine(withSuits(text)), choices], banner);
}

function marked({ table, text }, { right, verdict, reason, note, log, lesson }, next) {
  const result = h(
    "section.panel.result",
    { class: right ? "best" : "mistake" },
    h("h2", {}, right ? "✓ Right" : "✗ Not quite"),
    h(
      "div.account",
      { tabindex: 0, role: "group", "aria-label": "Why" },
      h("p", {}, withSuits(text), " ", h("b", {}, withSuits(verdict))),
      h("p", {}, withSuits(reason)),
    ),
    h("div.row.spread", {}, h("p.small", {}, note), next),
  );
  announce(`${verdict} ${reason}`);
  const past = panel("The hand so far", handLog({ log }), !right && lessonLink(lesson));
  return columns(stage(cardTable(table), result), past);
}

function summary({ lesson, ran_out: ranOut }, { done, right }, onAgain) {
  return panel(
    lesson?.title ?? "Missed questions",
    done.length > 0 && h("div.figures", {}, figure(`${right} of ${done.length}`, "right")),
    h("p", {}, lesson?.words ?? ranOut ?? "Each will come back again, later if you had it right."),
    h(
      "div.row",
      {},
      lesson?.next && h("a.button.primary", { href: lessonAddress(lesson.next) }, `Next: ${lesson.next.title}`),
      !ranOut && button("Drill it again", onAgain, { class: !lesson?.next && "primary" }),
      h("a.button", { href: lesson ? lessonAddress(lesson) : "#learn" }, lesson ? "Back to the lesson" : "All lessons"),
    ),
  );
}

/** How far the drill has got is kept in the history's entry, so that a reload picks it up again. */
export async function readingDrill(root, name, signal) {
  const guarded = oneAtATime(root);
  let run = history.state?.run ?? { done: [], right: 0 };
  const keep = (changed) => history.replaceState({ run: (run = changed) }, "");

  function end(drill) {
    const again = guarded(() => {
      keep({ done: [], right: 0 });
      return ask();
    });
    show(root, h("div.narrow", {}, summary(drill, run, again)));
  }

  const fetchNext = () => call("readings", { lesson: name, done: run.done }, signal);

  async function ask() {
    const drill = await fetchNext();
    const { question, count } = drill;
    scrollTo(0, 0);
    if (!question) return end(drill);
    const number = run.done.length + 1;
    const leave = guarded(async () => end(await fetchNext()));
    const draw = (view) => {
      const tally = [h("span.small", {}, `${run.right} right`), button("End drill", leave, { class: "quiet" })];
      show(root, toolbar(h("h2", {}, `Question ${number} of ${count}`), h("div.row", {}, tally)), view);
    };
    const onAnswer = guarded(async (answer) => {
      const feedback = await call("readings/answer", { question: question.id, seen: question.seen, answer }, signal);
      keep({ done: [...run.done, question.id], right: run.right + feedback.right });
      draw(marked(question, feedback, onward(number < count ? "Next question" : "See result", guarded(ask))));
    });
    const step = (at) =>
      draw(
        columns(at < question.steps.length ? watching(question, at, () => step(at + 1)) : asking(question, onAnswer)),
      );
    step(0);
  }

  show(root, h("a", { href: "#learn" }, "All lessons")); // the way on, if there is no such drill
  await ask();
}
