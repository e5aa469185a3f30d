// A club's static pages: the list of days, or one day's puzzles. Answers are kept in the reader's browser.

import { dayState, localDate, withAnswer, withResult } from "../day.js";
import { h, panel, show } from "../dom.js";
import { longDate } from "../format.js";
import { pageData, setUpFrame } from "../frame.js";
import { cardPlayView, dailyView } from "../question.js";
import { whenBack } from "../return.js";
import { recall, remember } from "../storage.js";

function dayList(root, days) {
  const today = localDate();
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

function oneDay(root, { date, puzzles, card, answered_elsewhere: answeredElsewhere, result, marks }) {
  let [actions, cardActions] = [[], []]; // held here too, for a browser that stores nothing

  /** Another tab may have answered meanwhile. */
  function caughtUp(held, saved, asked) {
    const isSound =
      Array.isArray(saved) && saved.every((action, index) => Object.hasOwn(asked[index]?.replies ?? {}, action));
    return isSound && saved.length > held.length ? saved : held;
  }

  function drawCard(action) {
    const given = action && { number: 1, action };
    cardActions = withAnswer(caughtUp(cardActions, [recall(`club.${date}.card`)], [card]), given);
    if (given) remember(`club.${date}.card`, cardActions[0]);
    const { question, answered } = dayState(date, [card], cardActions, given, answeredElsewhere);
    present(cardPlayView({ date, question, answered: answered[0] }, drawCard, () => draw(null)));
  }

  function present(view) {
    show(root, h("h1.unseen", {}, "Daily euchre puzzles"), view, h("a", { href: "index.html" }, "All days"));
    scrollTo(0, 0);
  }

  function draw(looking, given) {
    actions = withAnswer(caughtUp(actions, recall(`club.${date}`, []), puzzles), given);
    if (given) remember(`club.${date}`, actions);
    const number = actions.length + 1;
    const handlers = { onAnswer: (action) => draw(number, { number, action }), onLook: draw, onCard: () => drawCard() };
    const day = dayState(date, puzzles, actions, given, answeredElsewhere);
    present(dailyView(withResult(day, result, marks), looking, handlers));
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
