// Daily: the five puzzles of a date.

import { call } from "../api.js";
import { figure, h, show } from "../dom.js";
import { longDate } from "../format.js";
import { dailyView } from "../question.js";
import { oneAtATime } from "../requests.js";
import { whenBack } from "../return.js";

function otherDay(shown) {
  const date = h("input", { type: "date", value: shown, required: true });
  const open = (event) => {
    event.preventDefault();
    location.hash = `daily?date=${date.value}`;
  };
  const controls = [h("label.row", {}, "Another day", date), h("button.button.quiet", {}, "Open")];
  return h("form.row.another", { onsubmit: open }, controls);
}

export async function daily(root, query, signal) {
  const load = () => call(`daily/${encodeURIComponent(query.get("date") ?? "today")}`, undefined, signal);
  let day = await load();

  const answer = oneAtATime(root)(async (date, number, action) => {
    day = await call(`daily/${date}`, { number, action }, signal);
    draw(number);
  });

  function draw(looking) {
    const { date, question, streak, unfinished } = day;
    const extras = h(
      "div.figures",
      {},
      figure(streak.current, `${streak.current === 1 ? "day" : "days"} in a row`),
      figure(streak.longest, "your longest streak"),
    );
    const onAnswer = (action) => answer(date, question.number, action);
    const finish =
      unfinished && h("a", { href: `#daily?date=${unfinished}` }, `Finish the puzzles of ${longDate(unfinished)}`);
    show(
      root,
      dailyView(day, looking, { onAnswer, onLook: draw, extras }),
      finish && h("p.note", {}, finish),
      otherDay(date),
    );
    scrollTo(0, 0);
  }

  async function turnTheDay() {
    const now = await load().catch(() => day); // nobody asked, so a failure is no news
    if (now.date === day.date || root.ariaBusy) return;
    day = now;
    draw(null);
  }

  whenBack(turnTheDay, signal);
  draw(null);
}
