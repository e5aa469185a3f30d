// Analyse's notices. Whatever takes moves off the table says so here, with the way back.

import { withSuits } from "../cards.js";
import { button, h } from "../dom.js";
import { count } from "../format.js";

export const UNSEEN = "X"; // another dealer's discard, which the server adds by itself

/** Passes alone are not worth a notice: the seat and the round bring them back. */
export const hasMoves = ({ actions, result }) => result !== null || Boolean(actions?.some((each) => each !== "pass"));

const movesFrom = (setup, at) => (setup.actions ?? []).slice(at).filter((each) => each !== UNSEEN).length;

function entered(setup, at) {
  const moves = movesFrom(setup, at);
  return [moves > 0 && count(moves, "move"), setup.result !== null && "the result"].filter(Boolean).join(" and ");
}

/** What to say when `deed` takes away the moves of `setup`, from the one `at`. */
export const dropping = (deed, setup, at = 0) => (hasMoves(setup) ? [`${deed} took away ${entered(setup, at)}.`] : []);

export const goneBack = (setup) =>
  `You have gone back, with ${entered(setup, setup.at)} kept. Tap the right move to correct this one.`;

/** `controls` maps the words on each button to what it does. */
export function noticeOf(texts, controls) {
  const notes = texts.map((text) => h("p.note", { role: "status" }, withSuits(text)));
  const control = ([text, onclick]) => onclick && button(text, onclick, { class: "quiet" });
  return texts.length > 0 && h("div.notice", {}, notes, h("div.row", {}, Object.entries(controls).map(control)));
}
