// A question that could not be read in full: its text with the unread words marked, and what is still needed.

import { withSuits } from "../cards.js";
import { button, h, problem, show } from "../dom.js";
import { dealEditor } from "./deal_editor.js";
import { UP, firstEmpty, picked, slotsOf } from "./slots.js";

const BY_TAPPING = "Tap the cards below, or add them above.";

/** `onText(text)` asks again in other words, and `onAnswer(keys)` with those keys of a hand file settled. */
export function draftPanel({ pieces, understood, questions }, onText, onAnswer, how = BY_TAPPING) {
  const unread = pieces.filter((piece) => piece.is_unread);
  const reword = (change) => () => onText(pieces.map((piece) => change(piece) ?? piece.text).join(""));
  const guesses = unread
    .filter((piece) => piece.guess)
    .slice(0, 3)
    .map((piece) =>
      button(
        `I meant “${piece.guess}”`,
        reword((each) => (each === piece ? piece.guess : null)),
      ),
    );
  const leaveOut = reword((piece) => (piece.is_unread ? "" : null));
  const question = ({ key, words, readings }) =>
    h(
      "div.stack.tight.doubt",
      { role: "group", "aria-label": words },
      h("p.note", {}, withSuits(words), !readings.length && ` ${how}`),
      h(
        "div.row",
        {},
        readings.map(([label, value]) =>
          button(withSuits(label), () => onAnswer({ [key]: value }), { "data-key": `${key} ${value}` }),
        ),
      ),
    );
  return [
    unread.length > 0 && [
      problem("The marked words are not understood. Reword them above, or leave them out."),
      h(
        "p.pasted",
        {},
        pieces.map(({ text, is_unread }) => (is_unread ? h("mark", {}, text) : text)),
      ),
      h("div.row", {}, guesses, button("Leave them out", leaveOut)),
    ],
    questions.map(question),
    understood.length > 0 && h("p.reading", {}, h("b", {}, "So far: "), withSuits(understood.join(" · "))),
  ];
}

/** The editor, with what was read. What is tapped there is an answer too. */
export function draftEditor({ setup }, terms, onAnswer) {
  const root = h("div");
  let slots = slotsOf(setup);
  let picking = firstEmpty(slots);
  const hand = () => slots.slice(0, UP);

  function onPick(code) {
    if (picking === null) return;
    slots = picked(slots, picking, code);
    picking = firstEmpty(slots);
    draw();
    const isNew = hand().every(Boolean) && String(hand()) !== String(setup.hand);
    const cards = hand().filter((each) => each !== "+");
    const keys = {
      ...(isNew && { hand: cards.join(", ") }),
      ...(slots[UP] && slots[UP] !== setup.upcard && { upcard: slots[UP] }),
    };
    if (picking === null && Object.keys(keys).length) onAnswer(keys);
  }

  function onSlot(index) {
    picking = index === picking ? firstEmpty(slots) : index;
    draw();
  }

  function onChange({ seat, round, score }) {
    onAnswer(seat ? { seat: String(seat) } : round ? { round: String(round) } : { score: score?.join("-") ?? "" });
  }

  const draw = () => show(root, dealEditor(setup, slots, picking, terms, { onSlot, onPick, onChange }));
  draw();
  return root;
}
