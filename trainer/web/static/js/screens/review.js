// Review: drop or paste records, watch them being graded, and read the result. The server keeps each review, and the
// address keeps the place in it, as in "#review?id=3fa2&at=0.4.7&player=S".

import { addressOf, placeParts, readPlace } from "../address.js";
import { call, follow, isAbort, latestOnly } from "../api.js";
import { announce, button, h, panel, problem, show } from "../dom.js";
import { count, percent } from "../format.js";
import { oneAtATime, showFailure } from "../requests.js";
import { reviewView } from "../review.js";
import { shareGame } from "../share.js";
import { toolbar } from "../stage.js";
import { recall, remember } from "../storage.js";
import { styleLists, usualTable } from "../terms.js";
import { acceptDrops } from "./dropped.js";
import { savedPlayers, scoutPanel } from "./players.js";
import { pastReviews, uploadForm } from "./review_form.js";

// Of a huge file, one byte more than the limit is enough to have it refused.
const MAX_UPLOAD_BYTES = 5_000_000;
const FORM = "#review?new";

const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

const driller = ({ drill }) => h("a.button.primary", { href: drill.address }, "Drill it");

function saver(steps) {
  const holder = h("div.row", { role: "status" });
  const mistakes = steps.map(({ retry, verdict }) => ({ hand_file: retry.hand_file, action: verdict.played }));
  const control = button(`Save ${count(steps.length, "mistake")} for my quiz`, save);
  async function save() {
    control.disabled = true;
    try {
      const { words } = await follow("mistakes", { mistakes }, new AbortController().signal, () => {});
      show(holder, words, h("a", { href: "#quiz?mode=mistakes" }, "Practise them"));
    } catch (error) {
      control.disabled = false;
      showFailure(error, save);
    }
  }
  show(holder, control);
  return holder;
}

/** Who plays how. Grading again takes a while, so it waits for the button. */
function tablePanel({ seats, styles }, onTable) {
  const lists = h("div.stack");
  const draw = () =>
    show(
      lists,
      styleLists(seats, styles, (seat, style) => draw((seat.style = style))),
    );
  draw();
  const named = () => Object.fromEntries(seats.map(({ label, style }) => [label, style]));
  const controls = [
    button("Grade again at this table", () => onTable({ players: named() }), { class: "quiet" }),
    usualTable() && button("Use my usual table", () => onTable({ table: usualTable() }), { class: "quiet" }),
  ];
  return panel(
    null,
    h("details", {}, h("summary", {}, "How they play"), h("div.stack", {}, lists, h("div.row", {}, controls))),
  );
}

export async function review(root, query, signal) {
  const guarded = oneAtATime(root);
  const restart = latestOnly(signal);
  const refusals = h("div.stack");

  /** Sends the records, and leaves the screen as it is unless one of them can be reviewed. */
  async function keep(id, records) {
    const send = ({ file, name, isInFolder, replaces }) => {
      const names = new URLSearchParams({ name, in_folder: Boolean(isInFolder), beside: !replaces });
      return call(`reviews/${id}/files?${names}`, file.slice(0, MAX_UPLOAD_BYTES + 1), signal);
    };
    let kept = { games: 0 };
    const [refused, faults] = [[], []];
    for (const record of records) {
      kept = await send(record);
      if (kept.games || !kept.faults.length) continue;
      refused.push(record);
      faults.push(...kept.faults);
    }
    if (kept.games) {
      // Nothing was kept until a file could be read, and the review should still say what was wrong with these.
      for (const record of refused) await send(record);
      return true;
    }
    if (!faults.length) faults.push("There is no record of a game in that folder.");
    if (refusals.isConnected) {
      show(refusals, faults.map(problem));
      scrollTo(0, 0);
    } else showFailure(new Error(faults[0]));
    return false;
  }
  const upload = guarded(async (id, find) => (await keep(id, await find())) && (location.hash = `review?id=${id}`));
  const onRecords = (find) => upload(newId(), find);

  async function ask() {
    const [past, players] = [h("div.stack"), h("div.stack")];
    remember("place", null, "sessionStorage");
    show(root, h("div.narrow.stack", {}, refusals, uploadForm(onRecords), past, players));
    const onChange = guarded(async (id, what, body) => list(await call(`reviews/${id}/${what}`, body, signal)));
    const list = pastReviews(past, onChange);
    list(await call("reviews", undefined, signal));
    await savedPlayers(players, guarded, signal);
  }

  function draw(id, result, asked) {
    const onPlace = (place) => {
      const address = [`id=${id}`, ...placeParts(place)].join("&");
      history.replaceState(null, "", `#review?${address}`);
      remember("place", address, "sessionStorage");
    };
    const onTable = guarded(async (table) => {
      await call(`reviews/${id}/table`, table, signal);
      open(id, new URLSearchParams(location.hash.split("?")[1]));
    });
    const load = (index) => call(`reviews/${id}/games/${index}`, undefined, signal);
    const place = readPlace(asked);
    const sharer = (place) => panel(null, shareGame(id, place));
    const view = reviewView(result, {
      load,
      place,
      onPlace,
      driller,
      linkFor: addressOf,
      saver,
      sharer,
      onFailure: showFailure,
    });
    const table = h("div", {}, tablePanel(result, onTable));
    const onSaved = (styles) => {
      const seated = result.styles.filter(({ id }) => result.seats.some(({ style }) => style === id));
      result.styles = [...styles, ...seated.filter(({ id }) => !styles.some((each) => each.id === id))];
      show(table, tablePanel(result, onTable));
    };
    const another = h("a.button.quiet", { href: FORM }, "Review another game");
    show(
      root,
      toolbar(another),
      result.name && h("h2.review-name", {}, h("bdi", {}, result.name)),
      view,
      result.totals.length > 0 && scoutPanel(result.totals, guarded, signal, onSaved),
      table,
    );
  }

  async function open(id, asked) {
    const [bar, words] = [h("progress", { "aria-label": "Review" }), h("p", {}, "Reading…")];
    const cancel = h("div.row", {}, h("a.button", { href: FORM }, "Cancel"));
    show(root, h("div.narrow", {}, panel("Grading every decision", bar, words, cancel)));
    const onReport = ({ progress, hands }) => {
      bar.value = progress;
      words.textContent = `${percent(progress)} of ${count(hands, "hand")}`;
    };
    try {
      draw(id, await follow(`reviews/${id}`, undefined, restart(), onReport), asked);
      announce("The review is ready.");
    } catch (error) {
      if (!isAbort(error)) words.textContent = "Stopped.";
      showFailure(error, () => open(id, asked));
    }
  }

  acceptDrops(root, signal, onRecords);
  // Coming back by the tab, with nothing in the address, finds the review as it was left.
  const asked = query.size ? query : new URLSearchParams(recall("place", "", "sessionStorage"));
  if (asked.has("game")) {
    const id = `game-${encodeURIComponent(asked.get("game"))}`;
    const { hand_file: text } = await call(`games/${encodeURIComponent(asked.get("game"))}/record`, undefined, signal);
    if (!(await keep(id, [{ file: new Blob([text]), name: `Game ${asked.get("game")}`, replaces: true }]))) return;
    history.replaceState(null, "", `#review?id=${id}`);
    return open(id, asked);
  }
  return asked.has("id") ? open(encodeURIComponent(asked.get("id")), asked) : ask();
}
