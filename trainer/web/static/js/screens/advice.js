// The verdict on the Analyse screen: rough at once, refined as it arrives, and explained on request.

import { follow, isAbort, latestOnly } from "../api.js";
import { smallFace, withSuits } from "../cards.js";
import { announce, button, dataTable, h, panel, show } from "../dom.js";
import { percent } from "../format.js";
import { showFailure } from "../requests.js";
import { typicalDeal } from "../typical.js";
import { verdictPanel } from "../verdict.js";

function explanation({ sentences, places, whereabouts, ...deal }) {
  const rows = whereabouts.map(({ card, chances }) => [
    h("span.token", {}, smallFace(card)),
    ...chances.map((chance) => percent(chance)),
  ]);
  return panel(
    "Why",
    sentences.map((sentence) => h("p.reason", {}, withSuits(sentence))),
    rows.length > 0 && [h("h3", {}, "Where the big cards probably are"), dataTable(["Card", ...places], rows)],
    typicalDeal(deal),
  );
}

/** Returns `ask(question)`, which fills `root`. A new question cancels the work on the last; null clears it.
 * `onVerdict` gets each verdict, or null and the words to show in its place. */
export function adviser(root, signal, onVerdict) {
  const restart = latestOnly(signal);
  let asked = null;

  const offerDepth = (holder, question, stop) =>
    show(
      holder,
      button("Explain in depth", () => explain(holder, question, stop)),
    );

  async function explain(holder, question, stop) {
    const bar = h("progress", { "aria-label": "Working out why" });
    show(holder, bar);
    try {
      show(holder, explanation(await follow("explain", question, stop, ({ progress }) => (bar.value = progress))));
    } catch (error) {
      offerDepth(holder, question, stop);
      showFailure(error, () => explain(holder, question, stop));
    }
  }

  function draw(question, { verdict, progress, done }, stop) {
    const view = verdictPanel(verdict, question.played ? "Your last decision" : "Best choice");
    const why = h("div.stack");
    if (done && verdict.choices.length > 1) offerDepth(why, question, stop);
    if (!done) view.append(h("progress.refining", { value: progress, "aria-label": "Refining" }));
    root.dataset.state = done ? "done" : "rough";
    show(root, view, why);
    onVerdict(verdict);
    if (done) announce(`Best: ${verdict.headline}.`);
  }

  return async function ask(question) {
    if (question && JSON.stringify(question) === asked) return;
    asked = JSON.stringify(question);
    const stop = restart();
    onVerdict(null, question ? "Working it out…" : undefined);
    root.dataset.state = question ? "waiting" : "none";
    if (!question) return show(root);
    if (!root.querySelector(".verdict")) show(root, panel(null, h("p", {}, "Working it out…")));
    try {
      draw(question, await follow("analyze", question, stop, (report) => draw(question, report, stop)), stop);
    } catch (error) {
      if (isAbort(error)) return;
      asked = null;
      root.dataset.state = "failed";
      const again = () => ask(question);
      onVerdict(null, ["No verdict came. ", button("Ask again", again, { class: "quiet" })]);
      show(root, panel(null, h("p", {}, "No verdict came."), button("Ask again", again)));
      showFailure(error, again);
    }
  };
}
