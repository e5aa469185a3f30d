// Under a verdict on the Analyse screen: the same decision at every score, up-card, seat or table.

import { addressOf } from "../address.js";
import { follow, isAbort, latestOnly } from "../api.js";
import { withSuits } from "../cards.js";
import { announce, button, h, panel, show } from "../dom.js";
import { capital } from "../format.js";
import { heatMap, legend } from "../heat.js";
import { showFailure } from "../requests.js";

const AXES = { score: "Score", upcard: "Up-card", seat: "Seat", table: "Table" };
const GUESSED = "A square with ? is the engine’s first impression, until its deals have been played.";

/** Returns the `element`, and `offer(question)`, which drops the grid of any other question. Null hides the panel. */
export function gridPanel(signal) {
  const restart = latestOnly(signal);
  const result = h("div.stack");
  const controls = Object.entries(AXES).map(([axis, label]) =>
    button(label, () => vary(axis), {
      class: "quiet",
      "data-axis": axis,
      "data-key": `vary ${axis}`,
    }),
  );
  const element = panel(
    null,
    h("h3", {}, "What if this were different?"),
    h("div.axes", { role: "group", "aria-label": "What to vary" }, controls),
    result,
  );
  element.classList.add("grids");
  element.hidden = true;
  let asked = null;

  function choose(axis) {
    for (const control of controls) control.ariaPressed = control.dataset.axis === axis;
    show(result);
    element.dataset.state = axis ? "waiting" : "none";
    return restart();
  }

  function finished({ heat, summary, notes, key }) {
    const picked = h("div.picked", { role: "status" }, h("p.small", {}, "Tap a square to see it in words."));
    const onTile = ({ words, keys }, place) => {
      const href = addressOf({ ...asked, ...keys, actions: keys.seat ? null : asked.actions });
      const said = h("p", {}, h("b", {}, `${capital(place)}: `), withSuits(words));
      show(picked, said, h("a.button.quiet", { href }, "Open"));
    };
    const remarks = notes.map((note) => h("p.note", {}, withSuits(note)));
    const words = h("p.summary", {}, withSuits(summary));
    return [words, heatMap(heat, onTile), legend(heat), picked, remarks, h("p.small", {}, key)];
  }

  async function vary(axis) {
    const stop = choose(axis);
    const [bar, map] = [h("progress", { "aria-label": "Filling the grid" }), h("div")];
    const cancel = button("Stop", () => choose(null), { class: "quiet" });
    show(result, h("div.working", {}, bar, cancel), map);
    const onReport = ({ heat, progress }) => {
      const isFirst = !map.firstChild;
      bar.value = progress;
      const isGuessed = heat.rows.some(({ tiles }) => tiles.some((tile) => tile?.is_guess));
      show(map, heatMap(heat), isGuessed && h("p.small", {}, GUESSED));
      if (isFirst) element.scrollIntoView();
    };
    try {
      const grid = await follow("grid", { ...asked, vary: axis }, stop, onReport);
      show(result, finished(grid));
      element.dataset.state = "done";
      announce(grid.summary);
    } catch (error) {
      if (isAbort(error)) return;
      choose(null);
      if (error.isRefusal) show(result, h("p.note", { role: "status" }, withSuits(error.message)));
      else showFailure(error, () => vary(axis));
    }
  }

  function offer(question) {
    const { played, ...setup } = question ?? {};
    element.hidden = !question;
    if (JSON.stringify(setup) === JSON.stringify(asked)) return;
    asked = setup;
    choose(null);
  }
  return { element, offer };
}
