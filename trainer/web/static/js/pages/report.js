// The page that `review --html` writes.

import { button, h, show } from "../dom.js";
import { pageData, setUpFrame } from "../frame.js";
import { answered, asking, replyTo } from "../question.js";
import { reviewView } from "../review.js";
import { toolbar } from "../stage.js";

/** The page has a few puzzles on each leak, since there may be no Quiz to go to. They take the review's place. */
function drill(puzzles, control) {
  const from = scrollY;
  const leave = () => {
    show(drilling);
    view.hidden = false;
    control.focus();
    scrollTo(0, from);
  };
  function draw(at, action) {
    const puzzle = puzzles[at];
    const head = toolbar(
      h("h2", {}, `Puzzle ${at + 1} of ${puzzles.length}`),
      button("Leave", leave, { class: "quiet" }),
    );
    const next = puzzles[at + 1] ? ["Next puzzle", () => draw(at + 1)] : ["To the review", leave];
    const onAnswer = (chosen) => draw(at, chosen);
    show(drilling, head, action ? answered({ ...puzzle, ...replyTo(action, puzzle) }, next) : asking(puzzle, onAnswer));
    scrollTo(0, 0);
  }
  view.hidden = true;
  draw(0);
  drilling.querySelector("[data-next]").focus({ preventScroll: true });
}

function driller({ drill: { command } }) {
  const puzzles = review.drills[command];
  if (!puzzles) return h("span.small", {}, `Drill it: ${command}`);
  return button("Drill it", ({ currentTarget }) => drill(puzzles, currentTarget), { class: "primary" });
}

async function load(index) {
  const bytes = Uint8Array.from(atob(review.packed[index]), (letter) => letter.charCodeAt(0));
  const game = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  for (const [, hand, step, reading] of review.readings.filter(([own]) => own === index)) {
    game.hands[hand].steps[step].reading = reading;
  }
  return game;
}

function onFailure() {
  show(drilling, h("p.problem", {}, "This game could not be opened. Try a newer browser, or ask for the file again."));
}

setUpFrame();
const review = pageData();
const drilling = h("div.stack");
const view = reviewView(review, { load, driller, onFailure });
show(document.querySelector("main"), h("h1.unseen", {}, document.title), view, drilling);
