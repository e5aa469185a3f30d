// Daily: the five bids of a date, and its card play.

import { call } from "../api.js";
import { figure, h, show } from "../dom.js";
import { cardPlayView, dailyView } from "../question.js";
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

const streakFigures = ({ current, longest }) =>
  h(
    "div.figures",
    {},
    figure(current, `${current === 1 ? "day" : "days"} in a row`),
    figure(longest, "your longest streak"),
  );

/** On a page left open past midnight, gives `onNewDay` what `load` now finds. `shown()` is the state on screen. */
function followTheDate(root, signal, load, shown, onNewDay) {
  whenBack(async () => {
    const now = await load().catch(shown); // nobody asked, so a failure is no news
    if (now.date !== shown().date && !root.ariaBusy) onNewDay(now);
  }, signal);
}

async function cardPlay(root, query, signal) {
  const load = () => call(`daily/${encodeURIComponent(query.get("date") ?? "today")}/card`, undefined, signal);
  let card = await load();
  const onBids = () => (location.hash = query.has("date") ? `daily?date=${query.get("date")}` : "daily");
  const answer = oneAtATime(root)(async (date, action) => draw(await call(`daily/${date}/card`, { action }, signal)));
  function draw(state) {
    card = state;
    show(
      root,
      cardPlayView(state, (action) => answer(state.date, action), onBids),
    );
    scrollTo(0, 0);
  }
  followTheDate(root, signal, load, () => card, draw);
  draw(card);
}

export async function daily(root, query, signal) {
  if (query.has("card")) return cardPlay(root, query, signal);
  const load = () => call(`daily/${encodeURIComponent(query.get("date") ?? "today")}`, undefined, signal);
  let day = await load();
  let drawings = 0;

  const answer = oneAtATime(root)(async (date, number, action) => {
    day = await call(`daily/${date}`, { number, action }, signal);
    draw(number);
  });

  function draw(looking) {
    const { date, question, streak, unfinished } = day;
    const extras = streak
      ? streakFigures(streak)
      : h("p.small", {}, "Your streak will show when loading has finished.");
    awaitStreak(day, looking);
    const onAnswer = (action) => answer(date, question.number, action);
    const onCard = () => (location.hash = query.has("date") ? `daily?date=${date}&card` : "daily?card");
    const finish = unfinished && h("a", { href: `#daily?date=${unfinished}` }, "Finish yesterday's puzzles");
    show(
      root,
      finish && !looking && h("p.note.unfinished", {}, finish),
      dailyView(day, looking, { onAnswer, onLook: draw, onCard, extras }),
      otherDay(date),
    );
    scrollTo(0, 0);
  }

  /** On the site a day can be finished before Python has started, and then has the whole of its result `later`. */
  async function awaitStreak(shown, looking) {
    const drawing = (drawings += 1);
    const whole = !looking && (await shown.later);
    if (whole && drawing === drawings && !signal.aborted) turnTheDay(whole);
  }

  function turnTheDay(now) {
    day = now;
    draw(null);
  }

  followTheDate(root, signal, load, () => day, turnTheDay);
  draw(null);
}
