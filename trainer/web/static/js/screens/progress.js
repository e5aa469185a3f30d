// Progress: the rating, points lost over time, and the themes to work on.

import { call } from "../api.js";
import { levelsFor, lineChart } from "../chart.js";
import { trendLine } from "../coaching.js";
import { figure, h, panel, show } from "../dom.js";
import { count, percent, shortDate } from "../format.js";
import { lessonAddress, lessonLink } from "../question.js";
import { transferPanel } from "./transfer.js";

function historyChart(title, stats, field, unit, label, floor = []) {
  const periods = stats.history.filter((period) => period[field] !== null);
  if (!periods.length) return null;
  const [first, last] = [periods[0], periods.at(-1)].map(({ start }) => Date.parse(start));
  const place = ({ start }) => (last > first ? (Date.parse(start) - first) / (last - first) : 0.5);
  const points = periods.map((period) => ({
    x: place(period),
    y: period[field],
    text: `${shortDate(period.start)}: ${label(period[field])}, from ${count(period.answers, "answer")}`,
  }));
  const levels = levelsFor([...floor, ...points.map(({ y }) => y)], unit, label);
  const ticks = [...new Set([periods[0], periods.at(-1)])].map((period) => [place(period), shortDate(period.start)]);
  return panel(
    title,
    lineChart(title, points, levels, ticks),
    h("p.small", {}, `Each point covers a ${stats.period}.`),
  );
}

function weakest(themes) {
  const drill = ({ theme, label }) =>
    h("a.button.quiet", { href: `#quiz?theme=${theme}&start`, "aria-label": `Drill ${label}` }, "Drill");
  const item = (row) =>
    h(
      "li.leak",
      {},
      h("div.row.spread.coached", {}, h("div", {}, h("h3", {}, row.label), h("p", {}, row.words)), drill(row)),
      trendLine(row.trend),
      lessonLink(row.lesson),
    );
  const list = themes.length ? h("ol.stack", {}, themes.map(item)) : h("p", {}, "No mistakes so far.");
  return panel("Weakest themes", list);
}

function mistakes({ mistakes: kept, waiting }) {
  return panel(
    "Your mistakes",
    h("p", {}, kept ? waiting : "Missed puzzles, and mistakes saved from a review, come back here."),
    kept > 0 && h("div.row", {}, h("a.button.primary", { href: "#quiz?mode=mistakes" }, "Practise them")),
  );
}

function course({ words, next, reading }) {
  const onward = next && h("div.row", {}, h("a.button", { href: lessonAddress(next) }, `Next: ${next.title}`));
  const missed = reading?.waiting > 0 && h("a.button", { href: reading.address }, "Go over the missed ones");
  const read = reading && [h("p", {}, reading.words), missed && h("div.row", {}, missed)];
  return panel("The course", h("p", {}, words), onward, read);
}

export async function progress(root, query, signal, said) {
  const stats = await call("stats", undefined, signal);
  const onImported = (words) => progress(root, query, signal, words).then(() => scrollTo(0, 0));
  const imported = said && h("p.note", { role: "status" }, said);
  const transfer = transferPanel(root, signal, {
    hasAnswers: stats.answers > 0 || Boolean(stats.course.reading),
    onImported,
  });
  if (!stats.answers) {
    const invite = panel(
      "No answers yet",
      h("p", {}, "Your rating and your weak spots show here once you have answered a few puzzles."),
      h("a.button.primary", { href: "#daily" }, "Try today's puzzles"),
    );
    const begun = [stats.course.reading && course(stats.course), stats.mistakes > 0 && mistakes(stats)];
    return show(root, h("div.narrow.stack", {}, imported, invite, begun, transfer));
  }
  const figures = h(
    "div.figures",
    {},
    figure(stats.rating ?? "–", stats.provisional ? "rating (provisional)" : "rating"),
    figure(percent(stats.right / stats.answers), `right, of ${count(stats.answers, "answer")}`),
    figure(stats.loss.toFixed(2), "points lost per decision"),
    figure(stats.streak.current, `daily streak (longest ${stats.streak.longest})`),
  );
  show(
    root,
    imported,
    panel(null, figures),
    h(
      "div.columns.even",
      {},
      weakest(stats.weakest),
      h("div.stack", {}, course(stats.course), mistakes(stats)),
      historyChart("Rating", stats, "rating", 25, String),
      historyChart("Points lost per decision", stats, "loss", 0.05, (loss) => loss.toFixed(2), [0]),
      transfer,
    ),
  );
}
