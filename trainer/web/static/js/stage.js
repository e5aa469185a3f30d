// The table with what belongs to it: a banner for the verdict's headline, and a dock for the choices.
// On a phone the three fill the screen exactly, so that each part is in view and stays in its place.

import { SUITS, smallFace, suitIcon, withSuits } from "./cards.js";
import { button, h, show } from "./dom.js";
import { cardTable } from "./table.js";
import { bestLine, playedChoice, playedTag } from "./verdict.js";

export const stage = (table, dock, banner) => h("div.stage", {}, table, h("div.dock", {}, dock), banner);

/** The keyboard lands here and never on a choice, so that a key meant for the last screen chooses nothing. */
export const promptLine = (text) => h("p.prompt", { tabindex: -1, "data-next": true }, text);

/** A row of controls that takes the masthead's place on a phone. */
export const toolbar = (...children) => h("div.toolbar", {}, children);

/** A verdict in a line, for a banner, with a way to the whole of it. */
export function gist(verdict, caption = "Best") {
  const played = playedChoice(verdict);
  const grade = played && h("span", {}, playedTag(verdict), " ", withSuits(played.label));
  const isSoleBest = played?.grade === "best" && verdict.choices[1]?.grade !== "best";
  const words = [grade, !isSoleBest && bestLine(verdict, caption)];
  const toDetails = () => document.querySelector(".verdict").scrollIntoView({ behavior: "smooth" });
  return [h("p.gist", {}, words), button("Why?", toDetails, { class: "quiet" })];
}

/** What the seat on turn may do in answer to the call. */
export const answerTo = (table) => (table.may_take_over ? "take over alone" : "defend alone");

const PASSING = { first: "Tap the card to pass to your partner", back: "Tap the card to pass back" };

export function question(table) {
  const { phase } = table;
  if (table.answering_loner) return `Do you ${answerTo(table)}?`;
  if (phase === "exchange") return PASSING[table.passing];
  if (table.is_named) return "The joker is yours. Do you go alone?";
  return { bid: "What do you bid?", discard: "Tap the card to discard", play: "Tap a card to play" }[phase];
}

/** Three of `cards`, tapped one by one and then confirmed. */
export function threeCards(ask, cards, confirm, onChosen, onCancel) {
  const chosen = new Set();
  const done = button(confirm, () => onChosen([...chosen]), { class: "primary", disabled: true });
  const choice = (code) => {
    const toggle = ({ currentTarget: control }) => {
      if (!chosen.delete(code)) chosen.add(code);
      control.ariaPressed = chosen.has(code);
      done.disabled = chosen.size !== 3;
    };
    return h("button.pick", { type: "button", "aria-pressed": "false", onclick: toggle }, smallFace(code));
  };
  return [
    promptLine(ask),
    h("div.three-cards", { role: "group", "aria-label": ask }, cards.map(choice)),
    h("div.bids", {}, button("Cancel", onCancel), done),
  ];
}

function bidButton({ action, label, actions = [action] }, index, onclick) {
  const suit = Object.keys(SUITS).find((letter) => action.startsWith(SUITS[letter]));
  const keys = { "data-key": action, "data-actions": actions.join(), "aria-keyshortcuts": index + 1 };
  const classes = [action === "pass" && "pass", suit && "names-suit"];
  return h("button.button.bid", { type: "button", class: classes, onclick, ...keys }, suit && suitIcon(suit), label);
}

/** The prompt, and a button for each legal bid. Several ways of going under share one, which then asks for the cards. */
export function bidding(table, ask, onAction, heldBack) {
  const root = h("div.choosing");
  const bids = table.phase === "bid" ? table.legal : [];
  const swaps = bids.filter(({ cards }) => cards);
  const offer = (bid, index) => {
    const control = bidButton(bid, index, bid.actions ? chooseCards : () => onAction(bid.action));
    control.disabled = bid.action === heldBack;
    return control;
  };
  const anySwap = { action: "under", label: "Go under…", actions: swaps.map(({ action }) => action) };
  const shown = swaps.length < 2 ? bids : bids.toSpliced(bids.indexOf(swaps[0]), swaps.length, anySwap);
  const controls = shown.map(offer);
  const row = (isCall) => {
    const some = controls.filter((_, index) => isCall === !/^(under|redeal)/.test(shown[index].action));
    return some.length > 0 && h("div.bids", { role: "group", "aria-label": isCall ? "Bids" : "Before bidding" }, some);
  };
  const reminders = table.reminders.length > 0 && h("p.small.reminders", {}, table.reminders.join(" "));
  const choices = [promptLine(ask), row(true), row(false), reminders];

  function chooseCards() {
    const cards = table.seats[0].cards.filter((code) => swaps.some((swap) => swap.cards.includes(code)));
    const onChosen = (three) => {
      const { action } = swaps.find((swap) => three.every((code) => swap.cards.includes(code)));
      if (action === heldBack) show(root, choices);
      else onAction(action);
    };
    show(
      root,
      threeCards("Tap three cards to put under", cards, "Go under", onChosen, () => show(root, choices)),
    );
  }
  show(root, choices);
  return root;
}

/** The table with the bottom seat's choices on offer. `heldBack` is one that cannot be tapped. */
export function playable(table, onAction, { banner, heldBack } = {}) {
  return stage(cardTable(table, { onAction, heldBack }), bidding(table, question(table), onAction, heldBack), banner);
}

/** Puts words on the choices of a playable table. It is not redrawn, so no tap can land on a card being replaced. */
export function pinFlags(root, flags) {
  for (const choice of root.querySelectorAll(".bid, button.held")) {
    choice.querySelector(".flag")?.remove();
    const flag = (choice.dataset.actions ?? choice.dataset.key).split(",").map((action) => flags[action]);
    if (flag.some(Boolean)) choice.append(h("span.flag", {}, flag.find(Boolean)));
  }
}
