// On the Progress screen: carrying progress to another device, and every answer as a spreadsheet.

import { call, callForText, isSite } from "../api.js";
import { button, h, panel, problem, reveal, show } from "../dom.js";
import { CARRYING, carryingSteps, isApple } from "../home_screen.js";
import { oneAtATime } from "../requests.js";
import { syncSaved } from "../saved.js";
import { forgetChosenTerms } from "../terms.js";

const MAX_UPLOAD_BYTES = 100_000_000; // of a huge file, one byte more is enough to have it refused

function save(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `onImported(words)` draws the screen again. */
export function transferPanel(root, signal, { hasAnswers, onImported }) {
  const guarded = oneAtATime(root);
  const outcome = h("div", { role: "status" });
  const tell = (words) => {
    show(outcome, words);
    reveal(outcome, "center");
  };
  const steps = isSite() && isApple() && carryingSteps();
  if (steps && location.hash === CARRYING) setTimeout(() => steps.scrollIntoView());
  const exportAll = guarded(async () => {
    await syncSaved(signal);
    const { name, base64, words } = await call("progress/export", {}, signal);
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    save(name, bytes, "application/gzip");
    tell(h("p.note", {}, `${words} Import ${name} ${steps ? "from the icon, or on another" : "on the other"} device.`));
  });
  const importFile = guarded(async (file) => {
    try {
      tell(h("p.note", {}, `Reading ${file.name}…`));
      await syncSaved(signal);
      const { words, settings } = await call("progress/import", file.slice(0, MAX_UPLOAD_BYTES + 1), signal);
      await syncSaved(signal);
      if (settings) forgetChosenTerms();
      dispatchEvent(new Event("imported"));
      await onImported(words);
    } catch (error) {
      show(outcome);
      if (!error.isRefusal) throw error;
      tell(problem(error.message));
    }
  });
  const onchange = ({ target }) => {
    if (target.files.length) importFile(target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  };
  const saveAnswers = guarded(async () =>
    save("euchre-answers.csv", await callForText("answers.csv", signal), "text/csv"),
  );
  return panel(
    "Backup, or another device",
    h(
      "p",
      {},
      "An export holds your answers, mistakes, games, reviews, evenings and usual table. Import it here or on another device: nothing is counted twice.",
    ),
    steps,
    h(
      "div.row",
      {},
      button("Export", exportAll),
      h("label.button", {}, h("input.unseen", { type: "file", onchange }), "Import"),
      hasAnswers && button("Download every answer (CSV)", saveAnswers, { class: "quiet" }),
    ),
    outcome,
  );
}
