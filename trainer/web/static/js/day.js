// Where a player stands on a day's puzzles, for the pages that have no Python to ask: a club's, and the site at first.
// The states have the form that the `daily` routes give.

import { replyTo } from "./question.js";

export const localDate = (now = new Date()) =>
  new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** The answers after `given`, which has a `number` and an `action`. The first answer to a puzzle stands. */
export const withAnswer = (actions, given) =>
  given?.number === actions.length + 1 ? [...actions, given.action] : actions;

/** `note` is for a puzzle whose answer is not the one just `given`, since another window was first. */
export function dayState(date, puzzles, actions, given, note) {
  const answered = actions.map((action, index) => ({
    ...puzzles[index],
    ...replyTo(action, puzzles[index]),
    note: given?.number === index + 1 && given.action !== action ? note : null,
  }));
  const question = puzzles[actions.length] ?? null;
  const marks = answered.map(({ right }) => (right ? "🟩" : "🟥")).join("");
  const result = `Euchre daily ${date} ${marks} ${answered.filter(({ right }) => right).length}/${puzzles.length}`;
  return { date, count: puzzles.length, answered, question, result: question ? null : result };
}
