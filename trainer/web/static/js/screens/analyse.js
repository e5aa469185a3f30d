// Analyse: tap in a hand, see what each choice is worth, and carry on through the bids and tricks.

import { addressOf, emptySetup, queryOf, readSetup } from "../address.js";
import { call, isAbort, latestOnly } from "../api.js";
import { withSuits } from "../cards.js";
import { button, columns, copyButton, h, panel, reveal, show } from "../dom.js";
import { clearFailure, oneAtATime, showFailure } from "../requests.js";
import { sharePosition } from "../share.js";
import { gist, pinFlags, toolbar } from "../stage.js";
import { handLog } from "../table.js";
import { shielded } from "../taps.js";
import { readTerms, termsEditor, usualTable } from "../terms.js";
import { verdictFlags } from "../verdict.js";
import { adviser } from "./advice.js";
import { board } from "./analyse_board.js";
import { chartsAddress } from "./charts.js";
import { dealEditor } from "./deal_editor.js";
import { atHand, begun, keepEvening, openReview, placeOf, readSheet, withNewHand, withoutHand } from "./evening.js";
import { eveningOffer, handEnd, scoreSheet, resultChoices } from "./evening_sheet.js";
import { gridPanel } from "./grids.js";
import { UP, firstEmpty, isDealt, picked, slotsOf } from "./slots.js";
import { openTrail } from "./trail.js";
import { handFileOpener, questionBox, whatIfs } from "./typed.js";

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

const toTop = () => scrollTo(0, 0);

export function analyse(root, query, signal) {
  const trail = openTrail();
  // Coming back by the tab, with nothing in the address, finds the hand as it was left.
  const left = trail.current() ? queryOf(trail.current().address) : new URLSearchParams({ table: usualTable() });
  let setup = readSetup(query.size ? query : left);
  if (setup.evening?.id === "new") setup = begun({ ...setup, table: usualTable() });
  let slots = slotsOf(setup);
  let picking = firstEmpty(slots);
  let terms = null;
  let position = null; // the last that the server gave
  let sheet = null; // the same for an evening's score sheet
  let shown = null; // their setup, which differs from `setup` after a failed request
  let flags = {};

  const [editor, notice, table, advice, record, evening, offer] = Array.from({ length: 7 }, () => h("div.stack"));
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
  const usual = () => ({ rules: setup.rules, table: setup.table, seat: setup.evening && setup.seat });
  const asking = questionBox(signal, usual, (asked) =>
    replace({ ...emptySetup(), ...asked, evening: setup.evening }, () => asking.element.scrollIntoView()),
  );
  const supposing = whatIfs((told) => {
    const since = told.suppose === setup.suppose ? setup.since : position?.setup.actions.length;
    change({ ...told, since }, () => position.unused || asking.element.scrollIntoView());
  });
  const tool = (text, onclick, more) => button(text, onclick, { class: "quiet", ...more });
  const tools = {
    undo: tool("Undo", undo, { "aria-keyshortcuts": "u", "data-repeat": true }),
    redo: tool("Redo", () => restore(trail.step(1)), { "aria-keyshortcuts": "r", "data-repeat": true }),
    end: tool("New hand", () => (setup.evening ? askResult() : clear())),
    edit: tool("Edit", () => editor.scrollIntoView({ behavior: "smooth" }), { class: ["quiet", "phone-only"] }),
  };
  advice.classList.add("advice");
  table.classList.add("board");
  editor.classList.add("dealing");
  intro.hidden = waiting.hidden = supposing.element.hidden = true;
  const grids = gridPanel(signal);
  const toCharts = h("a.button", {}, "Bidding charts");
  const options = panel(null, record, termsControls.element, handFileOpener(), h("div.row", {}, toCharts));
  const beside = [asking.element, intro, waiting, advice, grids.element, supposing.element];
  show(root, toolbar(Object.values(tools)), columns([editor, table], beside, [evening, options, offer]), notice);

  function onSlot(index) {
    picking = index === picking ? firstEmpty(slots) : index;
    drawEditor();
    reveal(editor);
  }

  function onPick(code) {
    if (picking === null) return; // a second tap, before the deck has been put away
    slots = picked(slots, picking, code);
    picking = firstEmpty(slots);
    // Words such as "green ace" go with the up-card to another suit.
    const trump = slots[UP]?.at(-1) === setup.upcard?.at(-1) ? setup.trump : null;
    change({ hand: slots.slice(0, UP).filter(Boolean), upcard: slots[UP], trump }, toTop);
  }

  function clear() {
    // A score that was refused must not spoil the next hand too.
    const score = setup.score?.every((points) => points <= terms?.most_score) ? setup.score : null;
    replace({ ...emptySetup(), seat: setup.seat, rules: setup.rules, table: setup.table, score });
  }

  /** Moves are made on the table that is showing, and never on one that is about to be replaced. */
  function move(changes) {
    if (root.ariaBusy || !position) return;
    const { actions, taken } = position.setup;
    replace({ ...shown, actions, taken, result: null, ...changes(actions) });
  }
  const moves = {
    onAction: (action) => move((actions) => ({ actions: [...actions, action] })),
    onWinner: (action) => move((actions) => ({ actions: actions.with(-1, action) })),
    onTaken: (taken) => move(() => ({ taken })),
  };
  const rewind = (count) => move((actions) => ({ actions: actions.slice(0, count) }));

  function askResult() {
    if (root.ariaBusy) return;
    drawBoard(resultChoices(position, (result) => move(() => ({ result }))));
    toTop();
  }

  /** The same care for the hands of an evening. */
  const turnTo = (find) => (at) => root.ariaBusy || replace(find(shown, at));
  const inEvening = {
    onHand: turnTo(atHand),
    onNew: turnTo((now) => withNewHand(now, sheet)),
    onRemove: turnTo(withoutHand),
    onReview: oneAtATime(root)(() => openReview(shown, sheet, signal)),
    onLeave: clear,
  };

  /** The moves of a link that is showing, which Undo takes back one by one. */
  const linkMoves = () => (trail.current().isLink && (setup.actions ?? position?.setup.actions)) || [];

  function undo() {
    const last = linkMoves().findLastIndex((action) => action !== UNSEEN);
    const earlier = { ...setup, actions: linkMoves().slice(0, setup.result === null ? last : undefined), result: null };
    restore(last < 0 ? trail.step(-1) : trail.insert(addressOf(earlier)));
  }

  function restore(address) {
    setup = readSetup(queryOf(address));
    slots = slotsOf(setup);
    picking = firstEmpty(slots);
    load(toTop);
  }

  function replace(whole, scroll = toTop) {
    slots = slotsOf(whole);
    picking = firstEmpty(slots);
    change(whole, scroll);
    return addressOf(setup);
  }

  function change(changes, scroll) {
    const before = setup;
    setup = { ...setup, ...changes };
    // Tapping in a hand is one step, and not six.
    const isGrowing = setup.evening === before.evening && setup.hand.length >= before.hand.length;
    trail[isGrowing && !isDealt(before) && !isDealt(setup) ? "amend" : "add"](addressOf(setup));
    keepEvening(before, setup);
    load(scroll);
  }

  function drawTools() {
    tools.undo.disabled = !trail.canUndo() && !linkMoves().length;
    tools.redo.disabled = !trail.canRedo();
    tools.edit.disabled = !position;
    tools.end.textContent = tools.end.dataset.key = setup.evening ? "Result" : "New hand";
    tools.end.disabled = Boolean(setup.evening) && !position?.results.length;
  }

  /** In an evening, with the score that the hands before have reached. */
  const atScore = () => ({ ...setup, score: (setup.evening && sheet?.hands[placeOf(setup)]?.score) ?? setup.score });

  function drawEditor() {
    drawTools();
    toCharts.href = chartsAddress(atScore());
    show(editor, dealEditor(atScore(), slots, picking, terms?.most_score ?? 0, { onSlot, onPick, onChange: change }));
  }

  function drawBoard(dock) {
    show(table, position && board(position, banner, moves, dock));
    pinFlags(table, flags);
  }

  function drawPosition() {
    ask(position?.question ?? null); // first, so that the server works while the table is drawn
    grids.offer(position?.question);
    intro.hidden = slots.every(Boolean) || Boolean(sheet);
    waiting.hidden = !position || Boolean(position.question);
    supposing.element.hidden = !position;
    supposing.draw(setup, position?.unused);
    asking.draw(addressOf(setup), position?.reading ?? []);
    const isOver = position && (position.table.phase === "over" || "result" in position.setup);
    drawBoard(sheet && isOver && handEnd(setup, sheet, inEvening));
    show(evening, sheet && scoreSheet(setup, sheet, inEvening));
    show(offer, !sheet && eveningOffer(() => replace(begun(setup))));
    const share = position?.question && sharePosition(position.setup, position.question);
    const copy = position && copyButton("Copy as a hand file", position.hand_file);
    show(record, position && [handLog(position.table, rewind), copy, share]);
  }

  function drawNotice(texts) {
    const close = button("Close", () => show(notice), { class: "quiet" });
    const notes = texts.map((text) => h("p.note", { role: "status" }, withSuits(text)));
    show(notice, texts.length > 0 && h("div.notice", {}, notes, h("div.row", {}, close)));
  }

  /** Brings all that the server gives up to `setup`, less what it cannot use. Returns why that was left out. */
  async function fetchPosition(stop) {
    const dropped = [];
    if (terms?.rules !== setup.rules || terms.table !== setup.table) {
      terms = await readTerms(setup, stop);
      termsControls.draw({ ...terms, dropped: [] });
      setup = { ...setup, rules: terms.rules, table: terms.table };
      dropped.push(...terms.dropped);
    }
    const newSheet = setup.evening && (await readSheet(setup, stop));
    const { evening: _, ...hand } = { ...setup, score: newSheet?.hands[placeOf(setup)].score ?? setup.score };
    const wasUnused = position?.unused;
    [position, sheet] = [isDealt(setup) ? await call("position", hand, stop) : null, newSheet];
    if (position?.dropped) dropped.push(`The later moves do not fit, and were taken back. ${position.dropped}`);
    // One that was just typed has the reason beside it.
    const isTyped = shown && (shown.suppose !== setup.suppose || shown.dead !== setup.dead);
    if (position?.unused && !wasUnused && !isTyped) dropped.push(`The what-if is not used. ${position.unused}`);
    if (position && setup.actions) {
      const { actions, taken, result = null } = position.setup;
      setup = { ...setup, actions, taken, result, round: position.table.turned_down ? 2 : 1 };
    }
    return dropped;
  }

  async function load(scroll) {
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
      scroll?.();
    } catch (error) {
      if (isAbort(error)) return;
      drawEditor();
      showFailure(error, !error.isRefusal && (() => load(scroll)));
    }
    root.ariaBusy = null;
  }

  trail.arrive(addressOf(setup));
  return load();
}
