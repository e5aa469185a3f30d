// Review, before a record is chosen: the ways to give one, and the list of earlier reviews.

import { button, h, panel, show } from "../dom.js";
import { mediumDate } from "../format.js";
import { recall, remember } from "../storage.js";
import { chosenRecords } from "./dropped.js";

const FIRST_LISTED = 8;
const MAX_NAME = 100;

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

/** One review, which turns into a form to name it, or into a question before it is deleted. */
function pastReview({ id, day, name, title, words }, onChange) {
  const row = h("li");
  const quiet = (text, onclick, more) => button(text, onclick, { class: "quiet", ...more });
  const cancel = () => quiet("Cancel", draw, { "data-next": true });

  function draw() {
    const link = h("a", { href: `#review?id=${id}`, "data-next": true }, h("bdi", {}, title));
    const controls = [
      quiet("Rename", rename, { "aria-label": `Rename ${title}` }),
      quiet("Delete", confirm, { "aria-label": `Delete ${title}` }),
    ];
    show(row, h("p", {}, link, h("span.small.block", {}, `${mediumDate(day)} · ${words}`)), h("div.row", {}, controls));
  }

  function rename() {
    const box = h("input", {
      value: name,
      placeholder: title,
      maxlength: MAX_NAME,
      "aria-label": "Name of the review",
    });
    const onsubmit = (event) => {
      event.preventDefault();
      onChange(id, "name", { name: box.value });
    };
    show(row, h("form.naming", { onsubmit }, box, h("button.button.quiet.primary", {}, "Save"), cancel()));
    box.focus();
  }

  function confirm() {
    const question = h("p", { role: "alert" }, "Delete ", h("b", {}, h("bdi", {}, title)), " for good?");
    // Cancel takes the place of the button just tapped, so that a double tap deletes nothing.
    show(
      row,
      question,
      h(
        "div.row",
        {},
        quiet("Yes, delete", () => onChange(id, "delete", {})),
        cancel(),
      ),
    );
  }

  draw();
  return row;
}

/** Gives a function that draws the `reviews`. `onChange(id, what, body)` asks for one to be named or deleted. */
export function pastReviews(root, onChange) {
  let most = FIRST_LISTED;
  return function list({ reviews }) {
    const showAll = () => {
      most = Infinity;
      list({ reviews });
    };
    const rows = reviews.slice(0, most).map((review) => pastReview(review, onChange));
    const all =
      reviews.length > most && h("div.row", {}, button(`Show all ${reviews.length}`, showAll, { class: "quiet" }));
    show(root, reviews.length > 0 && panel("Your reviews", h("ul.past", {}, rows), all));
  };
}
