// On the Progress screen: carrying progress to another device, and every answer as a spreadsheet.

import { call, callForText } from "../api.js";
import { button, h, panel, problem, show } from "../dom.js";
import { oneAtATime } from "../requests.js";

const MAX_UPLOAD_BYTES = 5_000_000; // of a huge file, one byte more is enough to have it refused

function save(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `onImported(words)` draws the screen again, and `said` is what to show from the time before. */
export function transferPanel(root, signal, { hasAnswers, said, onImported }) {
  const guarded = oneAtATime(root);
  const outcome = h("div", { role: "status" }, said && h("p.note", {}, said));
  const exportAll = guarded(async () => {
    const { name, base64, words } = await call("progress/export", {}, signal);
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    save(name, bytes, "application/gzip");
    show(outcome, h("p.note", {}, `${words} Import ${name} on the other device.`));
  });
  const importFile = guarded(async (file) => {
    try {
      await onImported((await call("progress/import", file.slice(0, MAX_UPLOAD_BYTES + 1), signal)).words);
    } catch (error) {
      if (!error.isRefusal) throw error;
      show(outcome, problem(error.message));
    }
  });
  const onchange = ({ target }) => {
    if (target.files.length) importFile(target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  };
  const saveAnswers = guarded(async () => save("euchre-answers.csv", await callForText("answers.csv", signal), "text/csv"));
  return panel(
    "Another device",
    h("p", {}, "Export your answers, mistakes and games, and import the file there. Nothing is counted twice."),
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
