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
  return { date, count: puzzles.length, answered, question: puzzles[actions.length] ?? null, result: null };
}

/** A finished day has its result. `line` and `marks` are the words for it, from trainer/wording/practice.py. */
export function withResult(day, line, marks) {
  const rights = day.answered.map(({ right }) => Number(right));
  const fields = { ...day, marks: rights.map((right) => marks[right]).join(""), right: rights.filter(Boolean).length };
  return day.question ? day : { ...day, result: line.replace(/\{(\w+)\}/g, (_, name) => fields[name]) };
}
