// Review: drop or paste a record, watch it being graded, and read the result.

import { addressOf } from "../address.js";
import { call, follow, isAbort, latestOnly } from "../api.js";
import { announce, button, h, panel, problem, show } from "../dom.js";
import { count, percent } from "../format.js";
import { reviewView } from "../review.js";
import { recall, remember } from "../storage.js";

// Of a huge file, one byte more than the limit is enough to have it refused.
const MAX_UPLOAD_BYTES = 5_000_000;

// Kept here as well as in the browser's storage, which a long match can overflow.
let lastGames = recall("review", null, "sessionStorage");

function keep(games) {
  lastGames = games;
  remember("review", games, "sessionStorage");
}

function saver(steps) {
  const holder = h("div.row", { role: "status" });
  const mistakes = steps.map(({ retry, verdict }) => ({ hand_file: retry.hand_file, action: verdict.played }));
  const save = async () => {
    show(holder, "Saving…");
    try {
      const { saved } = await follow("mistakes", { mistakes }, new AbortController().signal, () => {});
      show(
        holder,
        saved ? `${count(saved, "mistake")} saved.` : "Those were saved already.",
        h("a", { href: "#quiz?mode=mistakes" }, "Practise them"),
      );
    } catch (error) {
      show(holder, problem(error.message));
    }
  };
  show(holder, button(`Save ${count(steps.length, "mistake")} for my quiz`, save));
  return holder;
}

function uploadForm(pasted, onRecords) {
  const chooser = h("input.unseen", { type: "file", multiple: true, onchange: () => onRecords([...chooser.files]) });
  return panel(
    "Where did the points go?",
    h("p", {}, "Every bid and card is graded on what its player could see, never on how the hand turned out."),
    h(
      "div.drop",
      {},
      h("b", {}, "Drop a game here"),
      h("span.small", {}, "An EGN file, a Trickster export or a hand file, up to 5 MB"),
      h("label.button.primary", {}, chooser, "Choose a file"),
    ),
    h("label.field", {}, h("span", {}, "Or paste it"), pasted),
    h(
      "div.row",
      {},
      button("Review it", () => onRecords([new Blob([pasted.value])])),
    ),
  );
}

function acceptDrops(root, signal, onRecords) {
  const listen = (type, handler) => addEventListener(type, handler, { signal });
  listen("dragover", (event) => {
    event.preventDefault();
    root.classList.add("is-dragging");
  });
  listen("dragleave", () => root.classList.remove("is-dragging"));
  listen("drop", (event) => {
    root.classList.remove("is-dragging");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    onRecords([...event.dataTransfer.files]);
  });
}

export async function review(root, query, signal) {
  const restart = latestOnly(signal);
  const pasted = h("textarea", { rows: 6, spellcheck: "false" });

  function ask(faults = []) {
    restart();
    keep(null);
    show(root, h("div.narrow.stack", {}, faults, uploadForm(pasted, grade)));
  }

  function draw(games, faults = []) {
    keep(games);
    const another = h(
      "div.row",
      {},
      button("Review another game", () => ask(), { class: "quiet" }),
    );
    show(root, another, faults, reviewView(games, { linkFor: addressOf, saver }));
  }

  async function grade(records) {
    const stop = restart();
    const [bar, words] = [h("progress", { "aria-label": "Review" }), h("p", {}, "Reading…")];
    show(
      root,
      h(
        "div.narrow",
        {},
        panel(
          "Grading every decision",
          bar,
          words,
          h(
            "div.row",
            {},
            button("Cancel", () => ask()),
          ),
        ),
      ),
    );
    const [games, faults] = [[], []];
    for (const record of records) {
      const onReport = ({ progress, hands }) => {
        bar.value = progress;
        words.textContent = `${record.name ? `${record.name}: ` : ""}${percent(progress)} of ${count(hands, "hand")}`;
      };
      try {
        const name = new URLSearchParams(record.name ? { name: record.name } : {});
        games.push(...(await follow(`review?${name}`, record.slice(0, MAX_UPLOAD_BYTES + 1), stop, onReport)).games);
      } catch (error) {
        if (isAbort(error)) return;
        faults.push(problem(error.message));
      }
    }
    if (!games.length) return ask(faults);
    history.replaceState(null, "", "#review");
    draw(games, faults);
    announce("The review is ready.");
  }

  acceptDrops(root, signal, grade);
  if (query.has("game")) {
    const { hand_file: text } = await call(`games/${encodeURIComponent(query.get("game"))}/record`, undefined, signal);
    return grade([new Blob([text])]);
  }
  if (lastGames) draw(lastGames);
  else ask();
}
