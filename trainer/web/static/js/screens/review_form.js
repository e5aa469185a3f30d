// Review, before a record is chosen: the ways to give one, and the list of earlier reviews.

import { button, h, panel, show } from "../dom.js";
import { mediumDate } from "../format.js";
import { recall, remember } from "../storage.js";
import { chosenRecords } from "./dropped.js";

const FIRST_LISTED = 8;

/** `onRecords` gets a function that finds the records. */
export function uploadForm(onRecords) {
  const pasted = h("textarea", { rows: 6, spellcheck: "false" }, recall("pasted", "", "sessionStorage"));
  pasted.addEventListener("input", () => remember("pasted", pasted.value, "sessionStorage"));
  const chooser = (text, classes, attributes) => {
    const onchange = ({ target }) => {
      const records = chosenRecords(target.files);
      target.value = ""; // so that the same file can be chosen again, once it is corrected
      onRecords(() => records);
    };
    return h("label.button", { class: classes }, h("input.unseen", { type: "file", onchange, ...attributes }), text);
  };
  return panel(
    "Where did the points go?",
    h("p", {}, "Every bid and card is graded on what its player could see, never on how the hand turned out."),
    h(
      "div.drop",
      {},
      h("b", {}, "Drop a game or a folder here"),
      h("span.small", {}, "EGN files, Trickster exports or hand files, up to 5 MB each"),
      h(
        "div.row.centred",
        {},
        chooser("Choose a file", "primary", { multiple: true }),
        chooser("Choose a folder", null, { webkitdirectory: true }),
      ),
    ),
    h("label.field", {}, h("span", {}, "Or paste it"), pasted),
    h(
      "div.row",
      {},
      button("Review it", () => onRecords(() => [{ file: new Blob([pasted.value]), name: "" }])),
      h("a.button", { href: "#analyse?evening=new" }, "Enter an evening by hand"),
    ),
  );
}

export function pastReviews(root, reviews, most = FIRST_LISTED) {
  const item = ({ id, day, title, words }) =>
    h(
      "li",
      {},
      h(
        "p",
        {},
        h("a", { href: `#review?id=${id}` }, h("bdi", {}, title)),
        ` ${mediumDate(day)}`,
        h("span.small.block", {}, words),
      ),
    );
  const all = button(`Show all ${reviews.length}`, () => pastReviews(root, reviews, Infinity), { class: "quiet" });
  const list = [h("ul.past", {}, reviews.slice(0, most).map(item)), reviews.length > most && h("div.row", {}, all)];
  show(root, reviews.length > 0 && panel("Your reviews", list));
}
