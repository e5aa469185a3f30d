// Play: a game against three engine players. The server holds the game; each request moves it on by one step.

import { call, isAbort, latestOnly } from "../api.js";
import { withSuits } from "../cards.js";
import { announce, button, checkbox, columns, h, panel, problem, reveal, select, show } from "../dom.js";
import { capital } from "../format.js";
import { houseRules } from "../house_rules.js";
import { oneAtATime } from "../requests.js";
import { recall, remember } from "../storage.js";
import { cardTable, handLog, pinFlags, playableTable } from "../table.js";
import { gradeTag, verdictFlags, verdictPanel } from "../verdict.js";

const STRENGTHS = ["beginner", "intermediate", "expert"].map((name) => [name, capital(name)]);
// How long another player's move takes, in milliseconds.
const PACES = [
  [1100, "Relaxed"],
  [600, "Brisk"],
  [0, "Instant"],
];

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function settingsForm(settings, redraw, onStart, onResume) {
  const changeRules = (rules) => {
    settings.rules = rules;
    redraw();
  };
  return panel(
    "A new game",
    h("p", {}, "You sit South, with North as your partner. The game is saved as you go."),
    select("The other players", STRENGTHS, settings.strength, (value) => (settings.strength = value)),
    checkbox("A tutor offers a rethink before a mistake", settings.tutor, (value) => (settings.tutor = value)),
    h("h3", {}, "House rules"),
    houseRules(settings.rules, changeRules),
    h(
      "div.row",
      {},
      button("Deal", onStart, { class: "primary", "data-next": true }),
      onResume && button("Back to the game", onResume),
    ),
  );
}

function tutor({ action, label, grade }, onAction) {
  return h(
    "section.panel.result",
    { class: grade, role: "alert" },
    h(
      "p",
      {},
      gradeTag(grade),
      " ",
      h("b", {}, "Think again? "),
      withSuits(`${label} looks like a ${grade}. Choose again, or stand by it.`),
    ),
    h(
      "div.row",
      {},
      button("Stand by it", () => onAction(action)),
    ),
  );
}

function ending({ id, score: [ours, theirs] }, onNew) {
  const words = ours === theirs ? "A draw" : ours > theirs ? "You win" : "You lose";
  const review = h("a.button.primary", { href: `#review?game=${id}`, "data-next": true }, "Review this game");
  return panel(`${words}, ${ours}–${theirs}`, h("div.row", {}, review, button("Play again", onNew)));
}

export async function play(root, _query, signal) {
  const guarded = oneAtATime(root);
  const restart = latestOnly(signal);
  const settings = { strength: "expert", tutor: true, rules: "", ...recall("settings") };
  let pace = recall("pace", PACES[1][0]);
  let game = await call("games/latest", undefined, signal);

  // The controls are made once, so that a move does not close a list that is open.
  const [board, advice, about] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const paceList = select("Pace", PACES, pace, (value) => remember("pace", (pace = Number(value))));
  const layout = columns(board, [
    advice,
    panel(null, about, h("div.fields", {}, paceList, button("New game", choose))),
  ]);

  const send = async (what, body, stop = signal) =>
    call(`games/${game.id}/${what}`, body && { step: game.step, ...body }, stop);
  const onAction = guarded(async (action) => draw(await send("act", { action })));
  const onDeal = guarded(async () => draw(await send("advance", {})));
  const onHint = guarded(async () => draw(game, (await send("hint")).verdict));

  function choose() {
    restart();
    const onStart = guarded(async () => {
      remember("settings", settings);
      draw(await call("games", settings, signal));
    });
    show(root, h("div.narrow", {}, settingsForm(settings, choose, onStart, game && (() => draw(game)))));
  }

  async function letThemMove(stop) {
    try {
      const [next] = await Promise.all([send("advance", {}, stop), pause(game.table.trick_is_over ? 2 * pace : pace)]);
      if (!stop.aborted) draw(next);
    } catch (error) {
      if (!isAbort(error))
        root.prepend(
          problem(error.message),
          button("Try again", () => draw(game)),
        );
    }
  }

  function tableArea(hint) {
    const { status, table, rethink } = game;
    if (status === "your-turn") {
      const hintButton =
        !hint &&
        table.legal.length > 1 &&
        h("div.row.centred", {}, button("Hint", onHint, { "aria-keyshortcuts": "h" }));
      return [playableTable(table, onAction), rethink && tutor(rethink, onAction), hintButton];
    }
    const onward = {
      "their-turn": h("p.prompt", {}, `${table.seats.find(({ seat }) => seat === table.turn)?.name} is thinking…`),
      "hand-over": button("Deal the next hand", onDeal, {
        class: "primary",
        "data-next": true,
        "aria-keyshortcuts": "n",
      }),
      "game-over": ending(game, choose),
    };
    return [cardTable(table), onward[status]];
  }

  function draw(next, hint) {
    game = next;
    const stop = restart();
    const terms = `${game.target ? `Game to ${game.target}` : "Total points"}, with ${game.strength} players.`;
    show(board, tableArea(hint));
    if (hint) pinFlags(board, verdictFlags(hint));
    show(advice, hint && verdictPanel(hint, "Hint"));
    show(about, h("h2", {}, `Hand ${game.hand_number}`), h("p.small", {}, terms), handLog(game.table));
    if (root.firstChild !== layout) {
      show(root, layout);
      scrollTo(0, 0);
    }
    const last = game.table.log.at(-1)?.moves.at(-1);
    announce(
      `${last ? `${last.name}: ${last.label}. ` : ""}${game.status === "their-turn" ? "" : game.table.situation}`,
    );
    if (game.rethink) reveal(root.querySelector(".result"));
    if (game.status === "their-turn") letThemMove(stop);
  }

  if (game) draw(game);
  else choose();
}
