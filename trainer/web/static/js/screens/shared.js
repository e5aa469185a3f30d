// What a link from someone else opens: "#puzzle?", with a position as Analyse has it, or "#game?record=…".

import { placeParts, readPlace, readSetup } from "../address.js";
import { call } from "../api.js";
import { h, panel, problem, show } from "../dom.js";
import { answered, asking, replyTo } from "../question.js";

/** Gives the reply, or null once it has shown why the link is no good. */
async function open(root, path, fields, signal) {
  show(root, h("div.narrow", {}, panel("Opening the link", h("progress", { "aria-label": "Opening the link" }))));
  try {
    return await call(path, fields, signal);
  } catch (error) {
    if (!error.isRefusal) throw error;
    show(root, h("div.narrow", {}, panel("This link does not open", problem(error.message))));
    return null;
  }
}

export async function puzzle(root, query, signal) {
  const { at: _, ...setup } = readSetup(query); // going back to a move is Analyse's own affair
  const sent = await open(root, "sent/puzzle", setup, signal);
  const onward = ["Today's puzzles", () => (location.hash = "daily")];
  const onAnswer = (action) => {
    show(root, answered({ ...sent, ...replyTo(action, sent) }, onward));
    scrollTo(0, 0);
  };
  if (sent) show(root, asking(sent, onAnswer, h("p.small", {}, "A puzzle from a link does not count for your rating.")));
}

export async function game(root, query, signal) {
  const sent = await open(root, "sent/game", { record: query.get("record") ?? "" }, signal);
  if (sent) location.replace(`#review?${[`id=${sent.id}`, ...placeParts(readPlace(query))].join("&")}`);
}
