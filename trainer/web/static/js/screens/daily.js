// Daily: the five puzzles of a date.

import { call } from "../api.js";
import { figure, h, show } from "../dom.js";
import { longDate } from "../format.js";
import { dailyView } from "../question.js";
import { oneAtATime } from "../requests.js";

export async function daily(root, query, signal) {
  let day = await call(`daily/${encodeURIComponent(query.get("date") ?? "today")}`, undefined, signal);

  const onAnswer = oneAtATime(root)(async (action) => {
    const { number } = day.question;
    day = await call(`daily/${day.date}`, { number, action }, signal);
    draw(number);
  });

  function draw(looking) {
    const extras = h(
      "div.figures",
      {},
      figure(day.streak.current, "days in a row"),
      figure(day.streak.longest, "your longest streak"),
    );
    const date = h("input", { type: "date", value: day.date, required: true });
    const open = (event) => {
      event.preventDefault();
      location.hash = `daily?date=${date.value}`;
    };
    show(
      root,
      day.unfinished &&
        h(
          "p.note",
          {},
          h("a", { href: `#daily?date=${day.unfinished}` }, `Finish the puzzles of ${longDate(day.unfinished)}`),
        ),
      dailyView(day, looking, { onAnswer, onLook: draw, extras }),
      h(
        "form.row.another",
        { onsubmit: open },
        h("label.row", {}, "Another day", date),
        h("button.button.quiet", {}, "Open"),
      ),
    );
    if (!looking) scrollTo(0, 0);
  }
  draw(null);
}
