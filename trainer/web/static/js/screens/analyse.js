// Analyse: tap in a hand, see what each choice is worth, and carry on through the bids and tricks.

import { addressOf, emptySetup, queryOf, readSetup } from "../address.js";
import { call, isAbort, latestOnly } from "../api.js";
import { button, columns, copyButton, h, panel, reveal, show } from "../dom.js";
import { withReading } from "../reading.js";
import { clearFailure, oneAtATime, showFailure } from "../requests.js";
import { sharePosition } from "../share.js";
import { gist, pinFlags, toolbar } from "../stage.js";
import { handLog } from "../table.js";
import { shielded } from "../taps.js";
import { changedTerms, ownTerms, readTerms, termsEditor, termsSoFar } from "../terms.js";
import { verdictFlags } from "../verdict.js";
import { adviser } from "./advice.js";
import { board } from "./analyse_board.js";
import { UNSEEN, dropping, goneBack, hasMoves, noticeOf } from "./analyse_notices.js";
import { chartsAddress } from "./charts.js";
import { dealEditor } from "./deal_editor.js";
import { draftEditor } from "./draft.js";
import { atHand, begun, eveningKeeper, openReview, placeOf, readSheet, withNewHand, withoutHand } from "./evening.js";
import { eveningOffer, handEnd, scoreSheet, resultChoices } from "./evening_sheet.js";
import { gridPanel } from "./grids.js";
import { UP, firstEmpty, isDealt, picked, slotsOf } from "./slots.js";
import { openTrail } from "./trail.js";
import { handFileOpener, questionBox, whatIfs } from "./typed.js";

const EXAMPLE = { hand: ["JH", "AH", "9S", "KC", "QC"], upcard: "TH", seat: 4 };
const NO_VERDICT = "A verdict shows here once you have had a choice to make.";

const welcome = (example) =>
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
    h("div.row", {}, example),
  );

const toTop = () => scrollTo(0, 0);

export function analyse(root, query, signal) {
  const trail = openTrail();
  // Coming back by the tab, with nothing in the address, finds the hand as it was left.
  const left = readSetup(trail.current() ? queryOf(trail.current().address) : new URLSearchParams(ownTerms()));
  let setup = query.size ? readSetup(query) : left;
  if (setup.evening?.id === "new") setup = begun({ ...setup, ...carriedTerms() });
  let slots = slotsOf(setup);
  let picking = firstEmpty(slots);
  let terms = null;
  let whole = null; // the hand, as the server last gave it
  let position = null; // the same, or an earlier point of it that the player has gone back to
  let sheet = null; // the same for an evening's score sheet
  let shown = null; // their setup, which differs from `setup` after a failed request
  let saved = left; // the setup that the list of evenings was last told of
  let flags = {};

  const keepEvening = eveningKeeper();
  const example = h("a.button", {}, "Show me an example");
  const [editor, notice, table, advice, record, evening, offer] = Array.from({ length: 7 }, () => h("div.stack"));
  const banner = h("div.banner.phone-only");
  const [intro, waiting] = [welcome(example), panel(null, h("p", {}, NO_VERDICT))];
  const restart = latestOnly(signal);
  const ask = adviser(advice, signal, (verdict, words = NO_VERDICT) => {
    flags = verdict && !verdict.played ? verdictFlags(verdict) : {};
    pinFlags(table, flags);
    show(banner, verdict ? gist(verdict) : h("p.small", {}, words));
  });
  const termsControls = termsEditor(signal, (edited) => {
    terms = edited;
    changedTerms();
    change({ rules: terms.rules, table: terms.table });
  });
  const usual = () => ({ ...carriedTerms(), seat: setup.evening && setup.seat });
  const typedIn = (deed, scroll) => (typed) =>
    replace({ ...emptySetup(), ...typed, evening: setup.evening }, scroll, dropping(deed, setup));
  const onQuestion = typedIn("The question", () => asking.element.scrollIntoView());
  const asking = questionBox(signal, usual, onQuestion, withdrawVerdict, redraw);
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
  const toAlways = h("a.button", { href: "#always" }, "Rules of thumb");
  const opener = handFileOpener(carriedTerms, typedIn("The hand file", toTop));
  const options = panel(null, record, termsControls.element, opener, h("div.row", {}, toCharts, toAlways));
  const onward = h(
    "div.row",
    { hidden: true },
    button("On to your next decision", () => change({ about: null }), { class: "quiet" }),
  );
  const beside = [asking.element, intro, waiting, advice, onward, grids.element, supposing.element];
  show(root, toolbar(Object.values(tools)), columns([editor, table], beside, [evening, options, offer]), notice);

  /** For a new hand. Somebody's link, or a reviewed game, does not make the player's own be forgotten. */
  function carriedTerms() {
    const own = setup.evening && setup.evening.id !== "new" ? setup : ownTerms();
    return { rules: setup.rules || own.rules, table: setup.table || own.table };
  }

  /** Beside a refusal, the last verdict would pass for its answer. Returns a control that brings it back. */
  function withdrawVerdict(draft) {
    if (draft) {
      show(editor, draftEditor(draft, { ...termsSoFar(terms, setup), deck: draft.deck }, asking.answer));
      show(table);
      intro.hidden = waiting.hidden = supposing.element.hidden = onward.hidden = true;
    }
    if (!position?.question && !(draft && (position || sheet))) return null;
    ask(null);
    show(banner);
    grids.offer(null);
    return h("div.row", {}, button("Back to the last hand", redraw, { class: "quiet" }));
  }

  function redraw() {
    drawPosition();
    drawEditor();
  }

  function onSlot(index) {
    picking = index === picking ? firstEmpty(slots) : index;
    drawEditor();
    reveal(editor);
  }

  function onPick(code) {
    if (picking === null) return; // a second tap, before the deck has been put away
    const now = picked(slots, picking, code);
    // Words such as "green ace" go with the up-card to another suit.
    const trump = now[UP]?.at(-1) === setup.upcard?.at(-1) ? setup.trump : null;
    const named = now[UP] === setup.upcard ? setup.named : null;
    const cards = { hand: now.slice(0, UP).filter(Boolean), upcard: now[UP], trump, named };
    if (whole && hasMoves(setup) && isDealt(cards)) return correct(cards);
    [slots, picking] = [now, firstEmpty(now)];
    change(cards, toTop);
  }

  function onSituation(changes) {
    if (!("actions" in changes)) return change(changes);
    const deed = `Changing the ${"seat" in changes ? "seat" : "round"}`;
    change({ ...changes, taken: [], result: null, at: null, about: null }, null, dropping(deed, setup));
  }

  function clear() {
    // A score that was refused must not spoil the next hand too.
    const score = setup.score?.every((points) => points <= terms?.most_score) ? setup.score : null;
    const notes = setup.evening ? [] : dropping("Starting a new hand", setup);
    replace({ ...emptySetup(), seat: setup.seat, ...carriedTerms(), score }, toTop, notes);
  }

  /** Other `cards` are dealt, or `move.action` is put in place of the move `move.at`. The later moves stay. */
  async function correct(cards, move) {
    if (root.ariaBusy) return;
    root.ariaBusy = "true";
    try {
      const body = { setup: whole.setup, ...cards, ...move };
      const { notes, ...moved } = await shielded(() => call("correction", body, restart()));
      replace({ ...shown, ...cards, ...moved, at: null }, toTop, notes);
    } catch (error) {
      if (isAbort(error)) return;
      root.ariaBusy = null;
      showFailure(error, !error.isRefusal && (() => correct(cards, move)));
    }
  }

  /** Moves are made on the table that is showing, and never on one that is about to be replaced. */
  function move(changes, notes) {
    if (root.ariaBusy || !position) return;
    const { actions, taken } = position.setup;
    replace({ ...shown, actions, taken, result: null, at: null, about: null, ...changes(actions) }, toTop, notes);
  }
  const dropLater = (changes) =>
    move(changes, shown.at === null ? [] : dropping("Carrying on from here", shown, shown.at));
  const moves = {
    onAction: (action) =>
      shown.at === null
        ? move((actions) => ({ actions: [...actions, action] }))
        : correct({}, { at: shown.at, action }),
    onActions: (more) => dropLater((actions) => ({ actions: [...actions, ...more] })),
    onNamed: (named) => move(() => ({ named })),
    onWinner: (action) => move((actions) => ({ actions: actions.with(-1, action) })),
    onTaken: (taken) => dropLater(() => ({ taken })),
  };
  const goTo = (at) => root.ariaBusy || replace({ ...shown, actions: whole.setup.actions, at, about: null });

  function askResult() {
    if (root.ariaBusy) return;
    drawBoard(resultChoices(position, (result) => dropLater(() => ({ result }))));
    toTop();
  }

  /** The same care for the hands of an evening. */
  const turnTo = (find, tell) => (at) => root.ariaBusy || replace(find(shown, at), toTop, tell?.());
  const inEvening = {
    onHand: turnTo(atHand),
    onNew: turnTo((now) => withNewHand(now, sheet)),
    onRemove: turnTo(withoutHand, () => [`Hand ${placeOf(shown) + 1} was removed.`]),
    onReview: oneAtATime(root)(() => openReview(shown, sheet, signal)),
    onLeave: clear,
  };

  /** The moves of a link that is showing, which Undo takes back one by one. */
  const linkMoves = () => (trail.current().isLink && (setup.actions ?? position?.setup.actions)) || [];

  function undo() {
    if (setup.at !== null && trail.current().isLink) return restore(trail.insert(addressOf({ ...setup, at: null })));
    const last = linkMoves().findLastIndex((action) => action !== UNSEEN);
    const earlier = { ...setup, actions: linkMoves().slice(0, setup.result === null ? last : undefined), result: null };
    restore(last < 0 ? trail.step(-1) : trail.insert(addressOf(earlier)));
  }

  function restore(address) {
    setup = readSetup(queryOf(address));
    slots = slotsOf(setup);
    picking = firstEmpty(slots);
    save(true);
    load(toTop);
  }

  function save(isUndo) {
    keepEvening(saved, setup, isUndo);
    saved = setup;
  }

  function replace(other, scroll = toTop, notes = []) {
    slots = slotsOf(other);
    picking = firstEmpty(slots);
    change(other, scroll, notes);
    return addressOf(setup);
  }

  /** `notes` say what it has cost. */
  function change(changes, scroll, notes = []) {
    const before = setup;
    setup = { ...setup, ...changes };
    // Tapping in a hand is one step, and not six.
    const isGrowing = setup.evening === before.evening && setup.hand.length >= before.hand.length;
    trail[isGrowing && !isDealt(before) && !isDealt(setup) ? "amend" : "add"](addressOf(setup));
    save();
    return load(scroll, notes);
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
    example.href = addressOf({ ...emptySetup(), ...EXAMPLE, ...carriedTerms() });
    toCharts.href = chartsAddress(atScore());
    show(
      editor,
      dealEditor(atScore(), slots, picking, termsSoFar(terms, setup), { onSlot, onPick, onChange: onSituation }),
    );
  }

  function drawBoard(dock) {
    const isWaiting = position && (position.naming || position.taking || position.winners.length > 0);
    const isLive = position && position.table.phase !== "over" && !isWaiting;
    show(table, position && withReading(board(position, banner, moves, dock), isLive && { setup: position.setup }));
    pinFlags(table, flags);
  }

  function drawPosition() {
    ask(position?.question ?? null); // first, so that the server works while the table is drawn
    grids.offer(position?.question);
    intro.hidden = slots.every(Boolean) || Boolean(sheet);
    waiting.hidden = !position || Boolean(position.question);
    onward.hidden = !(
      setup.about !== null &&
      position?.question?.played &&
      position.table.turn === "S" &&
      !setup.result
    );
    supposing.element.hidden = !position;
    supposing.draw(setup, position?.unused);
    asking.draw(addressOf(setup), position?.reading ?? [], position?.setup);
    const isOver = position && (position.table.phase === "over" || "result" in position.setup);
    drawBoard(sheet && isOver && handEnd(setup, sheet, inEvening));
    show(evening, sheet && scoreSheet(setup, sheet, inEvening));
    show(offer, !sheet && eveningOffer(() => replace(begun(setup))));
    const share = position?.question && sharePosition(position.setup, position.question);
    const copy = position && copyButton("Copy as a hand file", whole.hand_file);
    show(record, position && [handLog(whole.table, goTo, [], setup.at), copy, share]);
  }

  function drawNotice(texts, isOwnDoing) {
    const Close = () => show(notice);
    const back = { "To the end": () => goTo(null), "Drop them": () => dropLater(() => ({})), Close };
    if (setup.at !== null && !texts.length) show(notice, noticeOf([goneBack(setup)], back));
    else show(notice, noticeOf(texts, { "Undo that": isOwnDoing && undo, Close }));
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
    const { evening: _, at, ...hand } = { ...setup, score: newSheet?.hands[placeOf(setup)].score ?? setup.score };
    const wasUnused = position?.unused;
    const found = isDealt(setup) ? await call("position", hand, stop) : null;
    const isBack = at !== null && at < found?.setup.actions.length;
    const earlier = isBack && { ...hand, actions: found.setup.actions.slice(0, at), result: null };
    [whole, position, sheet] = [found, earlier ? await call("position", earlier, stop) : found, newSheet];
    if (whole?.dropped) dropped.push(`The later moves do not fit, and were taken back. ${whole.dropped}`);
    if (whole && setup.result !== null && !("result" in whole.setup) && whole.table.phase !== "over")
      dropped.push("The result does not fit, and was taken back.");
    if (!isBack) setup = { ...setup, at: null };
    // One that was just typed has the reason beside it.
    const isTyped = shown && (shown.suppose !== setup.suppose || shown.dead !== setup.dead);
    if (position?.unused && !wasUnused && !isTyped) dropped.push(`The what-if is not used. ${position.unused}`);
    if (whole && setup.actions) {
      const { actions, taken, result = null } = whole.setup;
      setup = { ...setup, actions, taken, result, round: whole.table.turned_down ? 2 : 1 };
    }
    return dropped;
  }

  /** `notes` come with a change that the player made, and so can undo. */
  async function load(scroll, notes) {
    const stop = restart();
    clearFailure();
    root.ariaBusy = "true";
    if (!isDealt(setup)) whole = position = null;
    // With a table to come, the editor is drawn together with it, in one frame.
    if (isDealt(setup) && editor.firstChild) drawTools();
    else drawEditor();
    try {
      const dropped = await shielded(() => fetchPosition(stop));
      drawNotice([...(notes ?? []), ...dropped], Boolean(notes));
      shown = setup;
      trail.amend(addressOf(setup));
      save();
      drawPosition();
      drawEditor();
      scroll?.();
    } catch (error) {
      if (isAbort(error)) return;
      drawEditor();
      if (error.isRefusal) withdrawVerdict();
      showFailure(error, !error.isRefusal && (() => load(scroll, notes)));
    }
    root.ariaBusy = null;
  }

  if (trail.arrive(addressOf(setup))) save(true);
  else saved = setup;
  // Rules or styles chosen on another screen reach the hand that was left, unless an evening has its own.
  const elsewhere = changedTerms();
  if (elsewhere && !query.size && !setup.evening) return change(elsewhere);
  return load();
}
