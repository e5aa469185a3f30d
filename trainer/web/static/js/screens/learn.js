// Learn: the list of lessons, and one lesson with its examples. Its drill is a quiz, unless it is on reading the table.

import { call } from "../api.js";
import { withSuits } from "../cards.js";
import { announce, button, h, panel, show } from "../dom.js";
import { lessonAddress } from "../question.js";
import { oneAtATime } from "../requests.js";
import { cardTable, handLog } from "../table.js";
import { readingDrill } from "./learn_drill.js";

function mark({ level, right, answered }) {
  if (level === "mastered") return h("span.standing.mastered", {}, "✓ Mastered");
  return level === "learning" && h("span.standing", {}, `${right} of ${answered}`);
}

function entry(lesson) {
  const { number, title, saying, myth, mastery } = lesson;
  const words = h("span", {}, h("b", {}, title), myth && h("span.myth", {}, "Myth"), h("span.small.block", {}, saying));
  return h("li", {}, h("a", { href: lessonAddress(lesson) }, h("span.number", {}, number), words, mark(mastery)));
}

function contents({ lessons, mastered, words, next, reading }) {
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
    reading?.waiting > 0 && h("p.small", {}, `${reading.words} `, h("a", { href: reading.address }, "Go over them")),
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
function stepper(title, steps, answerAt = 0) {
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
    const onward = button(at === answerAt ? "Answer" : "Next", go(at + 1), {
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

function glossary(terms) {
  const list = (some) => h("dl.terms", {}, some.map(({ word, meaning }) => [h("dt", {}, word), h("dd", {}, meaning)]));
  const [fresh, met] = [terms.filter((term) => term.new), terms.filter((term) => !term.new)];
  return [
    fresh.length > 0 && [h("h3", {}, "New words"), list(fresh)],
    met.length > 0 && h("details", {}, h("summary", {}, "Words from earlier lessons"), list(met)),
  ];
}

function lessonPage(lesson, onHandout) {
  const { id, number, chapter, title, saying, warning, text, mastery, next, reading: isReading } = lesson;
  const href = isReading ? `#learn?drill=${id}` : `#quiz?lesson=${id}`;
  const drill = (look) => h("a.button", { href, class: look }, "Drill it");
  const measured = isReading
    ? lesson.findings.length > 0 && [
        h("h3", {}, "How much does it tell?"),
        lesson.findings.map((each) => h("p", {}, each)),
      ]
    : [h("h3", {}, "How often is it right?"), findings(lesson.figures), lesson.asides.map((each) => h("p", {}, each))];
  const point = h(
    "section.panel",
    {},
    h("div.row.spread", {}, h("a", { href: "#learn" }, "All lessons"), drill("quiet")),
    h("p.eyebrow", {}, `Lesson ${number} · ${chapter}`),
    h("h2", {}, title),
    h("blockquote", {}, `“${saying}”`, warning && h("span.small.block", {}, warning)),
    text.map((paragraph) => h("p", {}, withSuits(paragraph))),
    measured,
    lesson.method && h("p.small", {}, lesson.method),
    glossary(lesson.terms),
  );
  const task = isReading
    ? `Each of its ${lesson.puzzles} questions plays part of a hand, and hides the tricks before it asks.`
    : `About half of its ${lesson.puzzles} puzzles are look-alikes, on which the opposite is right.`;
  const onward = panel(
    "Your turn",
    h("p", {}, `${task} ${mastery.words}`),
    h(
      "div.row",
      {},
      drill("primary"),
      next && h("a.button", { href: lessonAddress(next) }, `Next: ${next.title}`),
      !isReading && button("Handout to print", onHandout),
    ),
  );
  const deal = stepper("A worked deal", lesson.worked_deal, isReading ? lesson.worked_deal.length - 2 : 0);
  const exception = !isReading && [
    panel("The exception", h("p", {}, lesson.exception), findings(lesson.exception_figures)),
    stepper("The other way", lesson.opposite),
  ];
  return [h("div.columns.even", {}, point, deal), exception && h("div.columns.even", {}, exception), onward];
}

export async function learn(root, query, signal) {
  if (query.get("drill")) return readingDrill(root, query.get("drill"), signal);
  if (!query.get("lesson")) return show(root, contents(await call("lessons", undefined, signal)));
  show(root, h("a", { href: "#learn" }, "All lessons")); // the way on, if there is no such lesson
  const route = `lessons/${encodeURIComponent(query.get("lesson"))}`;
  const onHandout = oneAtATime(root)(async () => save(await call(`${route}/handout`, undefined, signal)));
  show(root, lessonPage(await call(route, undefined, signal), onHandout));
}
