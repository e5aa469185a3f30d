// A club's static pages: the list of days, or one day's puzzles. Answers are kept in the reader's browser.

import { h, panel, show } from "../dom.js";
import { longDate } from "../format.js";
import { pageData, setUpFrame } from "../frame.js";
import { cardPlayView, dailyView, replyTo } from "../question.js";
import { whenBack } from "../return.js";
import { recall, remember } from "../storage.js";

const localDate = (now) => new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

function dayList(root, days) {
  const today = localDate(new Date());
  if (root.dataset.today === today) return;
  root.dataset.today = today;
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
    h("p", {}, "Five bids a day, easy to hard, and a card to play: the same for everyone."),
    days.includes(today) && h("a.button.primary", { href: `${today}.html` }, "Play today's puzzles"),
    list("Earlier days", days.filter((day) => day < today).reverse()),
    list(
      "Days to come",
      days.filter((day) => day > today),
    ),
  );
  show(root, h("div.narrow", {}, page));
}

function dayState(date, puzzles, actions, notes) {
  const answered = actions.map((played, index) => ({
    ...puzzles[index],
    ...replyTo(played, puzzles[index]),
    note: notes[index],
  }));
  const marks = answered.map(({ right }) => (right ? "🟩" : "🟥")).join("");
  const result = `Euchre daily ${date} ${marks} ${answered.filter(({ right }) => right).length}/${puzzles.length}`;
  return { date, count: puzzles.length, answered, question: puzzles[actions.length], result };
}

function oneDay(root, { date, puzzles, card, answered_elsewhere: answeredElsewhere }) {
  const notes = [];
  let actions = [];
  let cardPlayed = null;

  /** Another tab may have answered meanwhile, and the first answer stands. */
  function catchUp() {
    const saved = recall(`club.${date}`, []);
    const isSound = Array.isArray(saved) && saved.every((action, index) => puzzles[index]?.replies[action]);
    if (isSound && saved.length > actions.length) actions = saved;
  }

  function answer(index, action) {
    catchUp();
    if (index === actions.length) remember(`club.${date}`, (actions = [...actions, action]));
    else if (actions[index] !== action) notes[index] = answeredElsewhere;
    draw(index + 1);
  }

  function drawCard(action) {
    const saved = recall(`club.${date}.card`);
    cardPlayed = Object.hasOwn(card.replies, saved) ? saved : (cardPlayed ?? action);
    if (action) remember(`club.${date}.card`, cardPlayed);
    const note = action && action !== cardPlayed && answeredElsewhere;
    const state = cardPlayed ? { answered: { ...card, ...replyTo(cardPlayed, card), note } } : { question: card };
    present(cardPlayView({ date, ...state }, drawCard, () => draw(null)));
  }

  function present(view) {
    show(root, h("h1.unseen", {}, "Daily euchre puzzles"), view, h("a", { href: "index.html" }, "All days"));
    scrollTo(0, 0);
  }

  function draw(looking) {
    catchUp();
    const open = actions.length;
    const handlers = { onAnswer: (action) => answer(open, action), onLook: draw, onCard: () => drawCard() };
    present(dailyView(dayState(date, puzzles, actions, notes), looking, handlers));
  }
  draw(null);
}

setUpFrame();
const { club } = pageData();
const root = h("div.screen");
show(document.querySelector("main"), root);
if (club.days) {
  dayList(root, club.days);
  whenBack(() => dayList(root, club.days));
} else oneDay(root, club);
