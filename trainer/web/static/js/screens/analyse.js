// Analyse: tap in a hand, see what each choice is worth, and carry on through the bids and tricks.

import { addressOf, readSetup } from "../address.js";
import { call, isAbort, latestOnly } from "../api.js";
import { deck, withSuits } from "../cards.js";
import { button, columns, copyButton, h, panel, problem, reveal, show } from "../dom.js";
import { houseRules } from "../house_rules.js";
import { recall, remember } from "../storage.js";
import { bidButtons, cardTable, handLog, pinFlags, playableTable } from "../table.js";
import { verdictFlags } from "../verdict.js";
import { adviser } from "./advice.js";
import { UP, dealEditor } from "./deal_editor.js";

const EXAMPLE = "#analyse?hand=JH.AH.9S.KC.QC&up=TH&seat=4";
const UNSEEN = "X"; // another dealer's discard, which the server adds by itself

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
      ({ setup }) => (location.hash = addressOf(setup)),
      (error) => show(fault, problem(error.message)),
    );
  return h(
    "details",
    {},
    h("summary", {}, "Paste a hand file"),
    h("div.stack", {}, text, fault, button("Open it", open)),
  );
}

function tableArea({ table, possible }, onAction) {
  const [own] = table.seats;
  if (table.turn === own.seat) return playableTable(table, onAction);
  if (!table.turn) return cardTable(table);
  const { name } = table.seats.find(({ seat }) => seat === table.turn);
  const cardState = (code) => ({
    disabled: !possible.includes(code),
    "data-next": true,
    onclick: () => onAction(code),
  });
  return [
    cardTable(table),
    h("p.prompt", {}, `What did ${name} ${table.phase}?`),
    bidButtons(table, onAction) ?? deck(`Cards that ${name} could play`, cardState, table.marks),
  ];
}

export function analyse(root, query, signal) {
  // Coming back by the tab, with nothing in the address, finds the hand as it was left.
  let setup = readSetup(
    query.size ? query : new URLSearchParams(recall("analyse", "", "sessionStorage").split("?")[1]),
  );
  let slots = [0, 1, 2, 3, 4].map((index) => setup.hand[index] ?? null).concat(setup.upcard);
  let picking = firstEmpty();
  let position = null;
  let flags = {};
  let isLoading = false;

  const [editor, notice, board, advice, record, rules] = Array.from({ length: 6 }, () => h("div.stack"));
  const intro = welcome();
  const waiting = panel(null, h("p", {}, "A verdict shows here once you have had a choice to make."));
  const restart = latestOnly(signal);
  const ask = adviser(advice, signal, (verdict) => {
    flags = verdict && !verdict.played ? verdictFlags(verdict) : {};
    pinFlags(board, flags);
  });
  advice.classList.add("advice");
  intro.hidden = waiting.hidden = true;
  const options = panel(
    null,
    record,
    h("details", { open: Boolean(setup.rules) }, h("summary", {}, "House rules"), rules),
    handFileOpener(),
  );
  show(root, columns([editor, notice, board], [intro, waiting, advice], options));

  function firstEmpty() {
    return slots.includes(null) ? slots.indexOf(null) : null;
  }

  function onSlot(index) {
    picking = index === picking ? firstEmpty() : index;
    drawEditor();
  }

  function onPick(code) {
    if (picking === null) return; // a second tap, before the deck has been put away
    const from = slots.indexOf(code);
    // A card that is already out changes places with the one being replaced, or else goes back in the deck.
    if (from >= 0) slots[from] = slots[picking];
    if (from < 0 || slots[from]) slots[picking] = code;
    picking = firstEmpty();
    change({ hand: slots.slice(0, UP).filter(Boolean), upcard: slots[UP] });
  }

  function clear() {
    slots = slots.map(() => null);
    picking = 0;
    change({ hand: [], upcard: null, actions: null, round: 1 });
    scrollTo(0, 0);
  }

  /** On a phone the table goes to the top, unless there is a deck under it to tap. */
  function bringIntoView() {
    const cards = board.querySelector(".deck");
    if (cards) reveal(cards);
    else if (advice.offsetLeft === board.offsetLeft) reveal(board, "start");
  }

  const move = (actions) => isLoading || change({ actions }).then(bringIntoView);
  const onAction = (action) => move([...position.setup.actions, action]);
  const rewind = (count) => move(position.setup.actions.slice(0, count));
  const undo = () => rewind(position.setup.actions.findLastIndex((action) => action !== UNSEEN));

  function drawEditor() {
    const address = addressOf(setup);
    history.replaceState(null, "", address);
    remember("analyse", address, "sessionStorage");
    show(editor, dealEditor(setup, slots, picking, { onSlot, onPick, onChange: change }));
  }

  function drawRules() {
    const onChange = (text) => {
      change({ rules: text });
      drawRules();
    };
    show(rules, houseRules(setup.rules, onChange));
  }

  function drawBoard() {
    const controls =
      position &&
      h(
        "div.row.centred",
        {},
        button("Undo", undo, { class: "quiet", disabled: !position.setup.actions.length, "aria-keyshortcuts": "u" }),
        button("New hand", clear, { class: "quiet" }),
      );
    show(board, position && tableArea(position, onAction), controls);
    pinFlags(board, flags);
  }

  function drawPosition() {
    ask(position?.question ?? null); // first, so that the server works while the table is drawn
    intro.hidden = slots.every(Boolean);
    drawBoard();
    show(record, position && [handLog(position.table, rewind), copyButton("Copy as a hand file", position.hand_file)]);
    waiting.hidden = !position || Boolean(position.question);
  }

  async function change(changes) {
    setup = { ...setup, ...changes };
    const stop = restart();
    const request = slots.every(Boolean) ? call("position", setup, stop) : null;
    if (!request || !editor.firstChild) drawEditor(); // otherwise it is drawn with the table, in one frame
    isLoading = true;
    try {
      position = await request;
      show(notice);
    } catch (error) {
      if (isAbort(error)) return;
      position = null;
      show(notice, problem(error.message), button("New hand", clear));
    }
    isLoading = false;
    if (position?.dropped)
      show(
        notice,
        h(
          "p.note",
          { role: "status" },
          withSuits(`The later moves no longer fit, and were taken back. ${position.dropped}`),
        ),
      );
    if (position && setup.actions) {
      setup = { ...setup, actions: position.setup.actions, round: position.table.turned_down ? 2 : 1 };
    }
    drawPosition();
    if (request) drawEditor();
    if (position && "hand" in changes) {
      board.querySelector("[data-next]:enabled")?.focus({ preventScroll: true });
      bringIntoView();
    }
  }

  drawRules();
  return change({});
}
