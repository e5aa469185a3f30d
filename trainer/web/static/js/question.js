// One puzzle, before and after its answer. Daily, Quiz, a review's second try and the club's pages draw theirs here.

import { addressOf } from "./address.js";
import { withSuits } from "./cards.js";
import { announce, button, columns, copyButton, h, panel, show } from "./dom.js";
import { shortDate } from "./format.js";
import { sharePuzzle } from "./share.js";
import { playable, stage, toolbar } from "./stage.js";
import { cardTable, handLog } from "./table.js";
import { bestLine, playedChoice, verdictFlags, verdictPanel } from "./verdict.js";

export const lessonAddress = ({ id }) => `#learn?lesson=${id}`;

/** A page that stands alone has no Learn screen to lead to, and gives the command. */
export function lessonLink(lesson) {
  if (!lesson) return null;
  const words = `Lesson: ${lesson.title}`;
  if (document.querySelector(".tabs")) return h("a", { href: lessonAddress(lesson) }, words);
  return h("span.small", {}, `${words} (${lesson.command})`);
}

export const themeTags = (themes) =>
  themes.map(({ label, meaning }) => h("p.small", {}, h("b", {}, `${label}. `), meaning));

/** The feedback on `played`, where the reply to every answer came with the question. */
export function replyTo(played, { verdict, replies }) {
  const { reason, ...reply } = replies[played];
  return { ...reply, verdict: { ...verdict, played, reason } };
}

function hintBanner(hint) {
  const reveal = () => {
    show(banner, h("p", {}, h("b", {}, "Hint. "), hint));
    announce(hint);
  };
  const offer = button("Hint", reveal, { class: "quiet", "aria-keyshortcuts": "h" });
  const banner = h("div.banner", {}, h("p.small", {}, "A hint names the idea, not the answer."), offer);
  return banner;
}

export function asking({ table, origin, hint }, onAnswer, more) {
  const brief = [
    origin && h("p.eyebrow", {}, origin),
    h("h2", {}, "So far"),
    handLog(table) ?? h("p", {}, "You are the first to bid."),
    table.seats[0].hidden > 0 &&
      h("p.note", {}, "One card is face down: it was discarded, and the record does not say which."),
    more,
  ];
  return columns(playable(table, onAnswer, { banner: hint && hintBanner(hint) }), panel(null, brief));
}

/** What was chosen and what it cost, what was best, and why. A wide screen has the rest of the verdict beside it. */
function account(verdict) {
  const { grade, label, cost } = playedChoice(verdict);
  const isSoleBest = grade === "best" && verdict.choices[1]?.grade !== "best";
  const chosen = h("span", {}, "You chose ", withSuits(label), grade !== "best" && `, which cost ${cost}`, ".");
  return h(
    "div.account",
    { tabindex: 0, role: "group", "aria-label": "Why" },
    h("p.gist", {}, !isSoleBest && chosen, bestLine(verdict)),
    verdict.reason && h("p.why.phone-only", {}, withSuits(verdict.reason)),
  );
}

/** `next` is the label and the action of the button that goes on, which comes after the reason. */
export function answered(feedback, [label, onNext], praise = "Right") {
  const { table, verdict, right, themes, details, note, setup, lesson } = feedback;
  const words = right ? praise : "Not the best";
  const result = h(
    "section.panel.result",
    { class: right ? "best" : "mistake" },
    h("h2", {}, `${right ? "✓" : "✗"} ${note ? `Your earlier answer: ${words.toLowerCase()}` : words}`),
    account(verdict),
    h(
      "div.row.spread",
      {},
      h("p.small", {}, note || details),
      button(label, onNext, { class: "primary", "data-next": true, "aria-keyshortcuts": "n" }),
    ),
  );
  const onward = setup && [h("a", { href: addressOf(setup) }, "Explore this hand in Analyse"), sharePuzzle(setup)];
  const more = [themeTags(themes), lessonLink(lesson), onward];
  announce(`${note ?? ""} ${words}. Best: ${verdict.headline}.`.trim());
  return columns(stage(cardTable(table, { flags: verdictFlags(verdict) }), result), [
    verdictPanel(verdict),
    (themes.length > 0 || setup || lesson) && panel(null, more),
  ]);
}

/**
 * A day's puzzles. `day` has the `date`, the `count`, those `answered`, the open `question`, and at the end a `result`.
 * `looking` is the number of an answered puzzle to show instead; `onLook(number)` changes it, and null goes on.
 */
export function dailyView(day, looking, { onAnswer, onLook, onCard, extras }) {
  const step = (_, index) => {
    const done = day.answered[index];
    const isOpen = index === day.answered.length;
    const state = done ? (done.right ? "right" : "missed") : isOpen ? "open" : "to come";
    return h(
      "button",
      {
        type: "button",
        class: done && (done.right ? "best" : "mistake"),
        disabled: !done && !isOpen,
        "data-key": `step ${index}`,
        "data-repeat": true,
        "aria-label": `Puzzle ${index + 1}, ${state}`,
        "aria-current": index + 1 === (looking ?? day.answered.length + 1) && "step",
        onclick: () => onLook(done ? index + 1 : null),
      },
      done ? (done.right ? "✓" : "✗") : index + 1,
    );
  };
  const head = toolbar(h("h2", {}, shortDate(day.date)), h("div.steps", {}, Array.from({ length: day.count }, step)));
  const toCard = (look) => button("The day's card play", onCard, { class: look });
  if (looking)
    return [
      head,
      answered(day.answered[looking - 1], [day.question ? "Next puzzle" : "See result", () => onLook(null)]),
    ];
  if (day.question) return [head, asking(day.question, onAnswer, h("div.row", {}, toCard("quiet")))];
  const right = day.answered.filter((each) => each.right).length;
  const result = panel(
    `${right} of ${day.count} right`,
    extras,
    h("pre", {}, day.result),
    h("div.row", {}, copyButton("Copy the result", day.result), toCard("primary")),
  );
  return [head, h("div.narrow", {}, result)];
}

/** A day's card-play puzzle: its open `question`, or else how it was `answered`. `onBids` goes to the five bids. */
export function cardPlayView({ date, question, answered: feedback }, onAnswer, onBids) {
  const head = toolbar(h("h2", {}, `${shortDate(date)} · card play`), button("The bids", onBids, { class: "quiet" }));
  return [head, question ? asking(question, onAnswer) : answered(feedback, ["To the bids", onBids])];
}
