// Analyse: tap in a hand, see what each choice is worth, and carry on through the bids and tricks.

import { addressOf, queryOf, readSetup } from "../address.js";
import { call, isAbort, latestOnly } from "../api.js";
import { withSuits } from "../cards.js";
import { button, columns, copyButton, h, panel, problem, reveal, show } from "../dom.js";
import { clearFailure, showFailure } from "../requests.js";
import { sharePosition } from "../share.js";
import { gist, pinFlags, toolbar } from "../stage.js";
import { handLog } from "../table.js";
import { shielded } from "../taps.js";
import { readTerms, termsEditor, usualTable } from "../terms.js";
import { verdictFlags } from "../verdict.js";
import { adviser } from "./advice.js";
import { board } from "./analyse_board.js";
import { chartsAddress } from "./charts.js";
import { UP, dealEditor } from "./deal_editor.js";
import { gridPanel } from "./grids.js";
import { openTrail } from "./trail.js";

const EXAMPLE = "#analyse?hand=JH.AH.9S.KC.QC&up=TH&seat=4";
const UNSEEN = "X"; // another dealer's discard, which the server adds by itself
const NO_VERDICT = "A verdict shows here once you have had a choice to make.";

const welcome = () =>
  panel(
    "What is this hand worth?",
    h(
      "p",
      {},
      "Tap the five cards you were dealt, then the up-card. You will see what each bid is worth, judged only on what you could see.",
    ),
    h(
      "p",
      {},
      "Then carry on through the bids and tricks, or change a card, the seat or the score and watch the answer move.",
    ),
    h("div.row", {}, h("a.button", { href: EXAMPLE }, "Show me an example")),
  );

function handFileOpener() {
  const text = h("textarea", {
    rows: 4,
    "aria-label": "Hand file",
    spellcheck: "false",
    placeholder: "seat: 1\nhand: JS JC 9S AH 10D\nupcard: QD",
  });
  const fault = h("div.stack");
  const open = () =>
    call("hand-file", { text: text.value }).then(
      ({ setup, notes }) => {
        const link = h("a.button.primary", { href: addressOf(setup) }, "Open it anyway");
        if (notes.length)
          show(
            fault,
            notes.map((note) => h("p.note", {}, note)),
            link,
          );
        else location.hash = addressOf(setup);
      },
      (error) => show(fault, problem(error.message)),
    );
  return h(
    "details",
    {},
    h("summary", {}, "Paste a hand file"),
    h("div.stack", {}, text, fault, button("Open it", open)),
  );
}

const slotsOf = ({ hand, upcard }) => [0, 1, 2, 3, 4].map((index) => hand[index] ?? null).concat(upcard);
const isDealt = (setup) => slotsOf(setup).every(Boolean);

export function analyse(root, query, signal) {
  const trail = openTrail();
  // Coming back by the tab, with nothing in the address, finds the hand as it was left.
  const left = trail.current() ? queryOf(trail.current().address) : new URLSearchParams({ table: usualTable() });
  let setup = readSetup(query.size ? query : left);
  let slots = slotsOf(setup);
  let picking = firstEmpty();
  let terms = null;
  let position = null; // the last that the server gave
  let shown = null; // its setup, which differs from `setup` after a failed request
  let flags = {};

  const [editor, notice, table, advice, record] = Array.from({ length: 5 }, () => h("div.stack"));
  const banner = h("div.banner.phone-only");
  const [intro, waiting] = [welcome(), panel(null, h("p", {}, NO_VERDICT))];
  const restart = latestOnly(signal);
  const ask = adviser(advice, signal, (verdict, words = NO_VERDICT) => {
    flags = verdict && !verdict.played ? verdictFlags(verdict) : {};
    pinFlags(table, flags);
    show(banner, verdict ? gist(verdict) : h("p.small", {}, words));
  });
  const termsControls = termsEditor(signal, (edited) => {
    terms = edited;
    change({ rules: terms.rules, table: terms.table });
  });
  const tool = (text, onclick, more) => button(text, onclick, { class: "quiet", ...more });
  const tools = {
    undo: tool("Undo", undo, { "aria-keyshortcuts": "u", "data-repeat": true }),
    redo: tool("Redo", () => restore(trail.step(1)), { "aria-keyshortcuts": "r", "data-repeat": true }),
    clear: tool("New hand", clear),
    edit: tool("Edit", () => editor.scrollIntoView({ behavior: "smooth" }), { class: ["quiet", "phone-only"] }),
  };
  advice.classList.add("advice");
  table.classList.add("board");
  intro.hidden = waiting.hidden = true;
  const grids = gridPanel(signal);
  const toCharts = h("a.button", {}, "Bidding charts");
  const options = panel(null, record, termsControls.element, handFileOpener(), h("div.row", {}, toCharts));
  show(
    root,
    toolbar(Object.values(tools)),
    columns([editor, table], [intro, waiting, advice, grids.element], options),
    notice,
  );

  function firstEmpty() {
    return slots.includes(null) ? slots.indexOf(null) : null;
  }

  function onSlot(index) {
    picking = index === picking ? firstEmpty() : index;
    drawEditor();
    reveal(editor);
  }

  function onPick(code) {
    if (picking === null) return; // a second tap, before the deck has been put away
    const from = slots.indexOf(code);
    // A card that is already out changes places with the one being replaced, or else goes back in the deck.
    if (from >= 0) slots[from] = slots[picking];
    if (from < 0 || slots[from]) slots[picking] = code;
    picking = firstEmpty();
    change({ hand: slots.slice(0, UP).filter(Boolean), upcard: slots[UP] }, true);
  }

  function clear() {
    slots = slots.map(() => null);
    picking = 0;
    // A score that was refused must not spoil the next hand too.
    const score = setup.score?.every((points) => points <= terms?.most_score) ? setup.score : null;
    change({ hand: [], upcard: null, actions: null, taken: [], round: 1, score }, true);
  }

  /** Moves are made on the table that is showing, and never on one that is about to be replaced. */
  function move(changes) {
    if (root.ariaBusy) return;
    [slots, picking] = [slotsOf(shown), null];
    change({ ...shown, actions: position.setup.actions, taken: position.setup.taken, ...changes }, true);
  }
  const onAction = (action) => position && move({ actions: [...position.setup.actions, action] });
  const rewind = (count) => position && move({ actions: position.setup.actions.slice(0, count) });

  /** The moves of a link that is showing, which Undo takes back one by one. */
  const linkMoves = () => (trail.current().isLink && (setup.actions ?? position?.setup.actions)) || [];

  function undo() {
    const last = linkMoves().findLastIndex((action) => action !== UNSEEN);
    restore(last < 0 ? trail.step(-1) : trail.insert(addressOf({ ...setup, actions: linkMoves().slice(0, last) })));
  }

  function restore(address) {
    setup = readSetup(queryOf(address));
    slots = slotsOf(setup);
    picking = firstEmpty();
    load(true);
  }

  function change(changes, isOnTable) {
    const before = setup;
    setup = { ...setup, ...changes };
    // Tapping in a hand is one step, and not six.
    const isPicking = !isDealt(before) && !isDealt(setup) && setup.hand.length >= before.hand.length;
    trail[isPicking ? "amend" : "add"](addressOf(setup));
    load(isOnTable);
  }

  function drawTools() {
    tools.undo.disabled = !trail.canUndo() && !linkMoves().length;
    tools.redo.disabled = !trail.canRedo();
    tools.edit.disabled = !position;
  }

  function drawEditor() {
    drawTools();
    toCharts.href = chartsAddress(setup);
    show(editor, dealEditor(setup, slots, picking, terms?.most_score ?? 0, { onSlot, onPick, onChange: change }));
  }

  function drawPosition() {
    ask(position?.question ?? null); // first, so that the server works while the table is drawn
    grids.offer(position?.question);
    intro.hidden = slots.every(Boolean);
    waiting.hidden = !position || Boolean(position.question);
    show(table, position && board(position, banner, { onAction, onTaken: (taken) => move({ taken }) }));
    pinFlags(table, flags);
    const share = position?.question && sharePosition(position.setup, position.question);
    const copy = position && copyButton("Copy as a hand file", position.hand_file);
    show(record, position && [handLog(position.table, rewind), copy, share]);
  }

  function drawNotice(texts) {
    const close = button("Close", () => show(notice), { class: "quiet" });
    const notes = texts.map((text) => h("p.note", { role: "status" }, withSuits(text)));
    show(notice, texts.length > 0 && h("div.notice", {}, notes, h("div.row", {}, close)));
  }

  /** Brings `terms` and `position` up to `setup`, less what the server cannot use. Returns why that was left out. */
  async function fetchPosition(stop) {
    const dropped = [];
    if (terms?.rules !== setup.rules || terms.table !== setup.table) {
      terms = await readTerms(setup, stop);
      termsControls.draw({ ...terms, dropped: [] });
      setup = { ...setup, rules: terms.rules, table: terms.table };
      dropped.push(...terms.dropped);
    }
    position = isDealt(setup) ? await call("position", setup, stop) : null;
    if (position?.dropped) dropped.push(`The later moves do not fit, and were taken back. ${position.dropped}`);
    if (position && setup.actions) {
      const { actions, taken } = position.setup;
      setup = { ...setup, actions, taken, round: position.table.turned_down ? 2 : 1 };
    }
    return dropped;
  }

  async function load(isOnTable) {
    const stop = restart();
    clearFailure();
    root.ariaBusy = "true";
    if (!isDealt(setup)) position = null;
    // With a table to come, the editor is drawn together with it, in one frame.
    if (isDealt(setup) && editor.firstChild) drawTools();
    else drawEditor();
    try {
      drawNotice(await shielded(() => fetchPosition(stop)));
      shown = setup;
      trail.amend(addressOf(setup));
      drawPosition();
      drawEditor();
      if (isOnTable) scrollTo(0, 0);
    } catch (error) {
      if (isAbort(error)) return;
      drawEditor();
      showFailure(error, () => load(isOnTable));
    }
    root.ariaBusy = null;
  }

  trail.arrive(addressOf(setup));
  return load(false);
}
