// Play: a game against three engine players. The server holds the game; each request moves it on by one step.

import { call, isAbort, latestOnly } from "../api.js";
import { withSuits } from "../cards.js";
import { announce, button, columns, h, panel, select, show } from "../dom.js";
import { withReading } from "../reading.js";
import { clearFailure, oneAtATime, showFailure } from "../requests.js";
import { keepSetting, setting } from "../saved.js";
import { gist, pinFlags, playable, promptLine, stage, toolbar } from "../stage.js";
import { cardTable, handLog } from "../table.js";
import { bestLine, verdictFlags, verdictPanel } from "../verdict.js";
import { allFourHands, kittyBanner, replayButton, replayChoices, replaying } from "./play_again.js";
import { playSetup } from "./play_setup.js";

// How long another player's move takes, in milliseconds.
const PACES = [
  [1100, "Relaxed"],
  [600, "Brisk"],
  [0, "Instant"],
];
const SETUP = "#play?new";

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Only this button overrules the tutor: the doubted card or bid cannot be tapped a second time. */
function tutor({ action, label, anyway, grade, doubt }, hint, onAction) {
  const brief = h("span.phone-only", {}, withSuits(`${label} looks like a ${grade}.`)); // the rest is below the table
  const words = hint ? bestLine(hint, "Hint") : [brief, h("span.wide-only", {}, withSuits(doubt))];
  return h(
    "div.banner.tutor",
    { class: grade, role: "alert" },
    h("p", {}, h("b", {}, "Think again? "), words),
    button(h("span", {}, withSuits(anyway)), () => onAction(action), { class: "quiet", "data-key": "anyway" }),
  );
}

const lastWord = (reason) => panel("Why the tutor doubted it", h("p", {}, withSuits(reason)));

function ending({ id, result, deal }) {
  const review = h("a.button.primary", { href: `#review?game=${id}`, "data-next": true }, "Review this game");
  const again = h("a.button", { href: SETUP }, "Play again");
  return [h("h2.prompt", {}, result), h("div.bids", {}, review, again, replayButton(deal))];
}

/** The game itself. A replay has the same three calls. */
function playing(query, signal) {
  return {
    open: () => call(`games/${encodeURIComponent(query.get("game") ?? "latest")}`, undefined, signal),
    send: (game, what, body, stop) => call(`games/${game.id}/${what}`, body, stop),
    address: (game) => `#play?game=${game.id}`,
  };
}

export async function play(root, query, signal) {
  const isReplay = query.has("at");
  const source = (isReplay ? replaying : playing)(query, signal);
  let game = query.has("new") ? null : await source.open();
  if (!game) return playSetup(root, signal);

  const guarded = oneAtATime(root);
  const restart = latestOnly(signal);
  let pace = setting("pace", PACES[1][0]);
  let overruled = null; // the tutor's reason, kept in sight for the rest of the hand

  const send = (what, body, stop = signal) => source.send(game, what, body, stop);
  const request = guarded(async (what, body) => draw(await send(what, body)));
  const onHint = guarded(async () => draw(game, (await send("hint")).verdict));

  // The controls are made once, so that a move does not close a list that is open.
  const [board, advice, about, title] = [h("div.stack"), h("div.stack"), h("div.stack"), h("h2")];
  const paceList = select("Pace", PACES, pace, (value) => keepSetting("pace", (pace = Number(value))));
  const hintButton = button("Hint", onHint, { class: "quiet", "aria-keyshortcuts": "h" });
  const toGame = `#play?game=${game.id}`;
  const away = h("a.button.quiet", { href: isReplay ? toGame : SETUP }, isReplay ? "Leave" : "New game");
  const tools = h("div.row", {}, hintButton, away);
  show(root, toolbar(title, tools), columns(board, [advice, panel(null, about, paceList)]));

  async function letThemMove(stop) {
    const { step, table } = game;
    try {
      const [next] = await Promise.all([send("advance", { step }, stop), pause(table.trick_is_over ? 2 * pace : pace)]);
      if (!stop.aborted) draw(next);
    } catch (error) {
      if (isAbort(error)) return;
      const carryOn = () => draw(game);
      show(board.querySelector(".dock"), promptLine("The game is waiting."), button("Carry on", carryOn));
      showFailure(error, carryOn);
    }
  }

  function tableArea(hint) {
    const { status, step, table, rethink, note, deal } = game;
    const onAction = (action) => request("act", { step, action, warned: Boolean(rethink) });
    const words = hint ? gist(hint, "Hint") : h("p.small", {}, note ?? game.terms);
    const banner = rethink ? tutor(rethink, hint, onAction) : h("div.banner", { class: !note && "phone-only" }, words);
    if (status === "your-turn") return playable(table, onAction, { banner, heldBack: rethink?.action });
    const dealKeys = { class: "primary", "data-next": true, "aria-keyshortcuts": "n" };
    const dealNext = button("Deal the next hand", () => request("advance", { step }), dealKeys);
    const back = h("a.button", { href: toGame, ...dealKeys }, "Back to the game");
    const onward = {
      "their-turn": () => promptLine(`${table.seats.find(({ seat }) => seat === table.turn).name} is thinking…`),
      "hand-over": () => [
        isReplay && h("p.prompt", {}, game.compared),
        h("div.bids", {}, isReplay ? back : dealNext, replayButton(deal)),
      ],
      "game-over": () => ending(game),
    };
    if (deal) return stage(cardTable(allFourHands(table, deal)), onward[status](), kittyBanner(deal, note));
    return stage(cardTable(table), onward[status](), banner);
  }

  function draw(next, hint) {
    if (next.hand_number !== game.hand_number) overruled = null;
    overruled = next.overruled || overruled;
    game = next;
    const stop = restart();
    clearFailure();
    history.replaceState(null, "", source.address(game));
    title.textContent = `${isReplay ? "Replay of hand" : "Hand"} ${game.hand_number}`;
    hintButton.disabled = Boolean(hint) || game.status !== "your-turn" || game.table.legal.length < 2;
    show(board, withReading(tableArea(hint), { setup: game.setup }));
    if (hint) pinFlags(board, verdictFlags(hint));
    const doubt = game.rethink && h("p.note.phone-only", {}, withSuits(game.rethink.doubt));
    const looksBack = [overruled && lastWord(overruled), game.deal && replayChoices(game)];
    show(advice, doubt, hint && verdictPanel(hint, "Hint"), looksBack);
    show(about, h("h2", {}, `Game ${game.id}`), h("p.small", {}, game.terms), handLog(game.table));
    const last = game.table.log.at(-1)?.moves.at(-1);
    announce(
      `${last ? `${last.name}: ${last.label}. ` : ""}${game.status === "their-turn" ? "" : game.table.situation}`,
    );
    if (game.status === "their-turn") letThemMove(stop);
  }

  draw(game);
}
