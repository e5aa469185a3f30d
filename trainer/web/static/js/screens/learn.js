// Learn: the list of lessons, and one lesson with its examples. Its drill is a quiz.

import { call } from "../api.js";
import { withSuits } from "../cards.js";
import { announce, button, h, panel, show } from "../dom.js";
import { lessonAddress } from "../question.js";
import { oneAtATime } from "../requests.js";
import { cardTable, handLog } from "../table.js";

function mark({ level, right, answered }) {
  if (level === "mastered") return h("span.standing.mastered", {}, "✓ Mastered");
  return level === "learning" && h("span.standing", {}, `${right} of ${answered}`);
}

function entry(lesson) {
  const { number, title, saying, myth, mastery } = lesson;
  const words = h("span", {}, h("b", {}, title), myth && h("span.myth", {}, "Myth"), h("span.small.block", {}, saying));
  return h("li", {}, h("a", { href: lessonAddress(lesson) }, h("span.number", {}, number), words, mark(mastery)));
}

function contents({ lessons, mastered, words, next }) {
  const verb = lessons.some(({ mastery }) => mastery.answered) ? "Carry on" : "Start";
  const head = panel(
    "Learn euchre",
    h("p", {}, "Short lessons, each with a worked deal, its exception and a drill. Take them in any order."),
    h("progress", { max: lessons.length, value: mastered, "aria-label": "Lessons mastered" }),
    h(
      "div.row.spread",
      {},
      h("span.small", {}, words),
      next && h("a.button.primary", { href: lessonAddress(next) }, `${verb}: ${next.title}`),
    ),
  );
  const chapter = (title) =>
    panel(title, h("ol.lessons", {}, lessons.filter((each) => each.chapter === title).map(entry)));
  return h("div.narrow.stack", {}, head, [...new Set(lessons.map((each) => each.chapter))].map(chapter));
}

function findings({ positions, right, wrong, words }) {
  const parts = { right, close: positions - right - wrong, wrong };
  const part = ([name, count]) => count > 0 && h("span", { class: name, "--count": count });
  const key = ([name, count]) => h("span", { class: name }, `${Math.round((100 * count) / positions)}% ${name}`);
  return [
    h("div.tally", { "aria-hidden": "true" }, Object.entries(parts).map(part)),
    h("p.small.tally-key", { "aria-hidden": "true" }, Object.entries(parts).map(key)),
    h("p", {}, words),
  ];
}

/** The buttons are above the table, so that they stay in their place. */
function stepper(title, steps) {
  const root = h("section.panel.worked", { "aria-label": title });
  function draw(at) {
    const { table, text, marked } = steps[at];
    const isLast = at === steps.length - 1;
    const go = (to) => () => {
      draw(to);
      announce(steps[to].text);
    };
    const keys = (name) => ({ "data-key": name, "data-repeat": true });
    const back = button("Back", go(at - 1), { ...keys("back"), class: "quiet", disabled: at === 0 });
    const onward = button(at ? "Next" : "Answer", go(at + 1), {
      ...keys("on"),
      class: ["quiet", "primary"],
      disabled: isLast,
    });
    const log = handLog(table);
    show(
      root,
      h("div.row.spread", {}, h("h2", {}, title), h("div.row", {}, back, onward)),
      cardTable(table, { flags: marked ? { [marked]: "Best" } : {} }),
      h("p.worked-step", {}, h("span.small", {}, `${at + 1}/${steps.length} `), withSuits(text)),
      table.log.some((row) => row.title.startsWith("Trick")) && log,
    );
  }
  draw(0);
  return root;
}

function save({ name, html }) {
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function lessonPage(lesson, onHandout) {
  const { id, number, chapter, title, saying, warning, text, mastery, next } = lesson;
  const drill = (look) => h("a.button", { href: `#quiz?lesson=${id}`, class: look }, "Drill it");
  const point = h(
    "section.panel",
    {},
    h("div.row.spread", {}, h("a", { href: "#learn" }, "All lessons"), drill("quiet")),
    h("p.eyebrow", {}, `Lesson ${number} · ${chapter}`),
    h("h2", {}, title),
    h("blockquote", {}, `“${saying}”`, warning && h("span.small.block", {}, warning)),
    text.map((paragraph) => h("p", {}, withSuits(paragraph))),
    h("h3", {}, "How often is it right?"),
    findings(lesson.figures),
    h("p.small", {}, lesson.method),
  );
  const exception = panel("The exception", h("p", {}, lesson.exception), findings(lesson.exception_figures));
  const onward = panel(
    "Your turn",
    h("p", {}, `About half of its ${lesson.puzzles} puzzles are look-alikes, on which the opposite is right. ${mastery.words}`),
    h(
      "div.row",
      {},
      drill("primary"),
      next && h("a.button", { href: lessonAddress(next) }, `Next: ${next.title}`),
      button("Handout to print", onHandout),
    ),
  );
  return [
    h("div.columns.even", {}, point, stepper("A worked deal", lesson.worked_deal)),
    h("div.columns.even", {}, exception, stepper("The other way", lesson.opposite)),
    onward,
  ];
}

export async function learn(root, query, signal) {
  if (!query.get("lesson")) return show(root, contents(await call("lessons", undefined, signal)));
  show(root, h("a", { href: "#learn" }, "All lessons")); // the way on, if there is no such lesson
  const route = `lessons/${encodeURIComponent(query.get("lesson"))}`;
  const onHandout = oneAtATime(root)(async () => save(await call(`${route}/handout`, undefined, signal)));
  show(root, lessonPage(await call(route, undefined, signal), onHandout));
}
