// What Analyse shows of an evening: the way to start or resume one, its score sheet, and the end of each hand.

import { withSuits } from "../cards.js";
import { button, h, panel } from "../dom.js";
import { count } from "../format.js";
import { keptEvenings } from "../saved.js";
import { promptLine } from "../stage.js";
import { dayOf, placeOf } from "./evening.js";

const FIRST_LISTED = 3;

export function eveningOffer(onBegin) {
  const item = ({ id, hands, address }) =>
    h(
      "li",
      {},
      h("p", {}, dayOf(id), h("span.small.block", {}, count(hands, "hand"))),
      h("a.button.quiet", { href: address }, "Carry on"),
    );
  const kept = keptEvenings().filter(({ hands }) => hands > 0);
  const [recent, older] = [kept.slice(0, FIRST_LISTED), kept.slice(FIRST_LISTED)];
  return panel(
    "A whole evening",
    h(
      "p",
      {},
      "Enter it hand by hand, as much as you remember. The deal and the score carry over, and it ends in a review.",
    ),
    h("div.row", {}, button("Start an evening", onBegin)),
    recent.length > 0 && h("ul.past", {}, recent.map(item)),
    older.length > 0 && h("details", {}, h("summary", {}, "Earlier evenings"), h("ul.past", {}, older.map(item))),
  );
}

const reviewButton = (sheet, onReview, attributes) =>
  button("Review the evening", onReview, { disabled: !sheet.hand_file, ...attributes });

/** The controls come first, so that they stay where they are while the list grows. */
export function scoreSheet(setup, sheet, { onHand, onNew, onRemove, onReview, onLeave }) {
  const row = ({ words, after }, at) => {
    const state = { type: "button", "data-key": `hand ${at}`, "aria-current": at === placeOf(setup) && "true" };
    const cells = [h("b", {}, at + 1), h("span", {}, withSuits(words)), h("b", {}, after.join("–"))];
    return h("li", {}, h("button.sheet-row", { ...state, onclick: () => onHand(at) }, cells));
  };
  const quiet = (text, onclick, disabled) => button(text, onclick, { class: "quiet", disabled });
  const element = panel(
    "The evening",
    h(
      "div.row",
      {},
      reviewButton(sheet, onReview, { class: ["quiet", "primary"] }),
      quiet("Put it aside", onLeave),
      quiet("Add a hand after this", onNew, sheet.is_full),
      quiet("Remove this hand", onRemove, sheet.hands.length < 2),
    ),
    h("p.small", {}, `${sheet.words}. Your side’s score comes first. Tap a hand to change it.`),
    h("ol.sheet", { "aria-label": "Hands of the evening" }, sheet.hands.map(row)),
  );
  element.classList.add("evening");
  return element;
}

/** For the dock, in place of the rest of the play. */
export function resultChoices({ results, setup }, onResult) {
  const choice = ({ result, label, is_possible: isPossible }) =>
    button(label, () => onResult(result), {
      class: ["outcome", result === setup.result && "primary"],
      disabled: !isPossible,
    });
  const choices = h("div.bids", { role: "group", "aria-label": "Result" }, results.map(choice));
  const back = button("Enter the cards instead", () => onResult(null), { class: "quiet" });
  return [promptLine("How did the makers do?"), choices, h("div.row.centred", {}, back)];
}

/** For the dock, once the hand has its result. */
export function handEnd(setup, sheet, { onHand, onNew, onReview }) {
  const at = placeOf(setup);
  const isLast = at === sheet.hands.length - 1;
  const [ours, theirs] = sheet.hands[at].after;
  const next = button("Next hand", isLast ? onNew : () => onHand(at + 1), {
    class: "primary",
    disabled: isLast && sheet.is_full,
    "aria-keyshortcuts": "n",
  });
  return [
    promptLine(`After hand ${at + 1}: us ${ours}, them ${theirs}`),
    h("div.bids", {}, reviewButton(sheet, onReview), next),
  ];
}
