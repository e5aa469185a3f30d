// Scouted players: saving one from a review, and the list of those who are saved.

import { call } from "../api.js";
import { button, h, panel, select, show } from "../dom.js";

const MAX_NAME = 32;

/** `totals` are the review's. `onSaved` gets the styles on offer once one of them has been saved. */
export function scoutPanel(totals, guarded, signal, onSaved) {
  const [about, said] = [h("p"), h("p.small", { role: "status" })];
  const box = h("input", { maxlength: MAX_NAME, required: true, "aria-label": "Name to save under" });
  let chosen;
  function choose(place) {
    chosen = totals[place].scouting;
    about.textContent = chosen.words;
    box.value = totals[place].name.slice(0, MAX_NAME);
    said.textContent = "";
  }
  const save = guarded(async () => {
    const player = { name: box.value, style: chosen.style, words: chosen.words };
    const { words, styles } = await call("players", player, signal);
    said.textContent = `${words} Seat them under “How the others play”, in Analyse or Play.`;
    onSaved(styles);
  });
  const onsubmit = (event) => {
    event.preventDefault();
    save();
  };
  choose(0);
  const names = totals.map(({ name }, place) => [place, name]);
  const form = h("form.naming", { onsubmit }, box, h("button.button.quiet.primary", {}, "Save player"));
  const controls = h("div.stack", {}, select("Player to scout", names, 0, choose), about, form, said);
  return panel(null, h("details", {}, h("summary", {}, "Scout and save a player"), controls));
}

function savedPlayer({ name, words }, onForget) {
  const row = h("li");
  const quiet = (text, onclick, more) => button(text, onclick, { class: "quiet", ...more });
  const named = () => h("b", {}, h("bdi", {}, name));
  function draw() {
    const forget = quiet("Forget", confirm, { "aria-label": `Forget ${name}`, "data-next": true });
    show(row, h("p", {}, named(), h("span.small.block", {}, words)), h("div.row", {}, forget));
  }
  function confirm() {
    // Cancel takes the place of the button just tapped, so that a double tap forgets nobody.
    const answers = [quiet("Yes, forget", () => onForget(name)), quiet("Cancel", draw, { "data-next": true })];
    show(row, h("p", { role: "alert" }, "Forget ", named(), "?"), h("div.row", {}, answers));
  }
  draw();
  return row;
}

export async function savedPlayers(root, guarded, signal) {
  const onForget = guarded(async (name) => list(await call("players/forget", { name }, signal)));
  function list({ players }) {
    const rows = players.map((player) => savedPlayer(player, onForget));
    show(root, players.length > 0 && panel("Your saved players", h("ul.past", {}, rows)));
  }
  // Reviews work without the stored progress, so a fault in that is left for other screens to report.
  const none = (error) => (error.isRefusal ? { players: [] } : Promise.reject(error));
  list(await call("players", undefined, signal).catch(none));
}
