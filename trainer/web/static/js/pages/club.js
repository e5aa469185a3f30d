// A club's static pages: the list of days, or one day's puzzles. Answers are kept in the reader's browser.

import { h, panel, show } from "../dom.js";
import { longDate } from "../format.js";
import { pageData, setUpFrame } from "../frame.js";
import { dailyView } from "../question.js";
import { recall, remember } from "../storage.js";

const savedAnswers = (date) => recall(`club.${date}`, []);

function dayList(root, days) {
  const now = new Date();
  const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const link = (day) => h("a", { href: `${day}.html` }, longDate(day));
  const list = (title, some) =>
    some.length > 0 &&
    h(
      "details",
      { open: title === "Earlier days" || !days.includes(today) },
      h("summary", {}, title),
      h(
        "ul.stack",
        {},
        some.map((day) => h("li", {}, link(day))),
      ),
    );
  const page = panel(
    null,
    h("h1", {}, "Daily euchre puzzles"),
    h("p", {}, "Five bids a day, easy to hard, the same for everyone."),
    days.includes(today) && h("a.button.primary", { href: `${today}.html` }, "Play today's puzzles"),
    list("Earlier days", days.filter((day) => day < today).reverse()),
    list(
      "Days to come",
      days.filter((day) => day > today),
    ),
  );
  show(root, h("div.narrow", {}, page));
}

function dayState(date, puzzles, actions) {
  const answered = actions.map((played, index) => {
    const { reason, ...reply } = puzzles[index].replies[played];
    return { ...puzzles[index], ...reply, verdict: { ...puzzles[index].verdict, played, reason } };
  });
  const marks = answered.map(({ right }) => (right ? "🟩" : "🟥")).join("");
  const result = `Euchre daily ${date} ${marks} ${answered.filter(({ right }) => right).length}/${puzzles.length}`;
  return { date, count: puzzles.length, answered, question: puzzles[actions.length], result };
}

function oneDay(root, { date, puzzles }) {
  const saved = savedAnswers(date);
  const actions = saved.every((action, index) => puzzles[index]?.replies[action]) ? saved : [];
  const onAnswer = (action) => {
    actions.push(action);
    remember(`club.${date}`, actions);
    draw(actions.length);
  };
  function draw(looking) {
    const view = dailyView(dayState(date, puzzles, actions), looking, { onAnswer, onLook: draw });
    show(root, h("h1.unseen", {}, "Daily euchre puzzles"), view, h("a", { href: "index.html" }, "All days"));
    if (!looking) scrollTo(0, 0);
  }
  draw(null);
}

setUpFrame();
const { club } = pageData();
const root = h("div.screen");
show(document.querySelector("main"), root);
if (club.days) dayList(root, club.days);
else oneDay(root, club);
