// Charts: which hands pass, call or go alone at each of the eight turns, as in "#charts?up=QH&score=9-6&seat=1".
// Every turn is sketched from the value networks first, and then made in full. The one on show goes ahead of the others.

import { addressOf, readSetup } from "../address.js";
import { call, follow, isAbort, latestOnly } from "../api.js";
import { isCard, withSuits } from "../cards.js";
import { button, h, panel, select, show } from "../dom.js";
import { capital } from "../format.js";
import { heatMap, legend } from "../heat.js";
import { JOKER, RANKS } from "../known_cards.js";
import { clearFailure, showFailure } from "../requests.js";
import { toolbar } from "../stage.js";
import { recall, remember } from "../storage.js";
import { ownTerms, readTerms, termsEditor, termsSoFar } from "../terms.js";
import { SEAT_OPTIONS, SUIT_OPTIONS, scoreFields } from "./deal_editor.js";

const USUAL_UPCARD = "QH";

export const chartsAddress = ({ upcard, seat, round, score, rules, table }) =>
  addressOf({ hand: [], upcard, seat, round, score, rules, table }).replace("#analyse", "#charts");

const body = ({ heat, rule, basis }, onTile) => [
  heat && heatMap(heat, onTile),
  h("p.rule", {}, rule),
  h("p.basis", {}, basis),
];

function printedSheet({ title, turns, key }, made) {
  const heat = made.findLast((chart) => chart?.heat)?.heat; // round two may have more moves
  const sections = turns.map(({ label }, at) => h("section", {}, h("h2", {}, label), made[at] && body(made[at])));
  const head = h("header", {}, h("h1", {}, withSuits(title)), heat && legend(heat));
  return h("div.chart-sheet", {}, head, sections, h("footer", {}, key));
}

export function charts(root, query, signal) {
  const read = readSetup(query.size ? query : new URLSearchParams(ownTerms()));
  let setup = { ...read, upcard: isCard(read.upcard ?? "") ? read.upcard : USUAL_UPCARD };
  let [terms, sheet] = [null, null];
  let made = []; // for each turn, its chart so far
  let isStopped = false;

  const restart = latestOnly(signal);
  const [fields, picker, shown] = [h("div.chart-terms"), h("div.turns"), h("section.panel.turn")];
  const [bar, status] = [h("progress", { "aria-label": "Charts made" }), h("p.small", { role: "status" })];
  const stopper = button("Stop", () => work((isStopped = !isStopped)), { class: "quiet" });
  const printer = button("Print all eight", () => print(), { class: "quiet", disabled: true });
  const [paper, key] = [h("div.for-print"), h("p.small")];
  const termsControls = termsEditor(signal, ({ rules, table }) => change({ rules, table }));
  const tools = toolbar(h("a.button.quiet", { href: "#analyse" }, "Back to Analyse"), printer);
  const working = h("div.working", {}, h("div", {}, status, bar), stopper);
  const toAlways = h("div.row", {}, h("a.button.quiet", { href: "#always" }, "Price a rule of thumb"));
  const page = [panel(null, fields, picker, working), shown, panel(null, key, termsControls.element, toAlways)];
  show(root, tools, h("div.stack", {}, page), paper);
  addEventListener("beforeprint", () => sheet && show(paper, printedSheet(sheet, made)), { signal });

  const asked = () => ({ upcard: setup.upcard, score: setup.score, rules: setup.rules, table: setup.table });
  const chosen = () =>
    Math.max(
      0,
      sheet.turns.findIndex(({ seat, round }) => seat === setup.seat && round === setup.round),
    );
  const stamp = () => JSON.stringify([asked(), sheet.engine]);

  function change(changes) {
    setup = { ...setup, ...changes };
    load();
  }

  function drawFields() {
    const [rank, suit = USUAL_UPCARD[1]] = setup.upcard;
    const { deck } = termsSoFar(terms, setup);
    const ranks = deck.ranks
      .map((each) => [each, capital(RANKS[each].name)])
      .concat(deck.joker ? [[JOKER, "Joker"]] : []);
    show(
      fields,
      select("Up-card", ranks, rank, (value) => change({ upcard: value === JOKER ? JOKER : value + suit })),
      rank !== JOKER && select("Suit", SUIT_OPTIONS, suit, (value) => change({ upcard: rank + value })),
      scoreFields(setup, terms?.most_score ?? 0, change),
    );
  }

  function drawPicker() {
    const control = ({ seat, round, label }, at) => {
      const onclick = () => {
        setup = { ...setup, seat, round };
        drawChosen();
        if (made[at]) drawPicker();
        else work((isStopped = false));
      };
      const state = made[at] ? (made[at].isSketch ? "sketch" : "ready") : "waiting";
      const named = { "aria-label": `${label} (${state})`, "aria-pressed": String(at === chosen()) };
      return button(SEAT_OPTIONS[seat - 1][1], onclick, { class: ["quiet", state], "data-key": label, ...named });
    };
    const controls = sheet.turns.map(control);
    // A joker that the dealer must take gives nobody else a turn.
    const second = controls.length > 4 && [h("span", {}, "Round 2"), controls.slice(4)];
    show(picker, h("span", {}, "Round 1"), controls.slice(0, 4), second);
    printer.textContent = second ? "Print all eight" : "Print";
    printer.disabled = !sheet.turns.every((_, at) => made[at]);
  }

  function drawChosen() {
    history.replaceState(null, "", chartsAddress(setup));
    const chart = made[chosen()];
    const picked = h("p.picked.small", { role: "status" }, "Tap a square to see it in words.");
    const title = h("h2", {}, sheet.turns[chosen()].label, chart?.isSketch && h("small", {}, " (a sketch)"));
    shown.dataset.state = chart ? (chart.isSketch ? "sketch" : "ready") : "waiting";
    if (!chart) return show(shown, title, h("p", {}, "This turn has not been charted yet."));
    const [map, rule, basis] = body(chart, ({ words }) => (picked.textContent = words));
    show(shown, title, rule, map && [map, legend(chart.heat), picked], basis);
  }

  function nextTurn() {
    const order = [chosen(), ...sheet.turns.keys()];
    return order.find((at) => !made[at]) ?? order.find((at) => made[at].isSketch);
  }

  async function work() {
    const stop = restart();
    clearFailure();
    drawPicker();
    stopper.textContent = isStopped ? "Go on" : "Stop";
    stopper.disabled = false;
    try {
      for (let at = nextTurn(); at !== undefined; at = nextTurn()) {
        const { seat, round, label } = sheet.turns[at];
        const isSketch = !made[at];
        const done = made.filter((chart) => chart && (isSketch || !chart.isSketch)).length;
        bar.value = done / sheet.turns.length;
        status.textContent = isStopped ? "Stopped." : `${isSketch ? "Sketching" : "Refining"} ${label.toLowerCase()}…`;
        if (isStopped) return;
        const request = { ...asked(), seat, round, sketch: isSketch };
        const onReport = ({ progress }) => (bar.value = (done + progress) / sheet.turns.length);
        made[at] = { ...(await follow("chart", request, stop, onReport)), isSketch };
        remember("charts", { stamp: stamp(), made }, "sessionStorage");
        drawPicker();
        if (at === chosen()) drawChosen();
      }
      const ready = sheet.turns.length > 1 ? "All eight turns are ready." : "Only the dealer has a turn.";
      [bar.value, status.textContent, stopper.disabled] = [1, ready, true];
    } catch (error) {
      if (isAbort(error)) return;
      work((isStopped = true));
      showFailure(error, () => work((isStopped = false)));
    }
  }

  async function load() {
    const stop = restart();
    clearFailure();
    // Until the server answers, the charts on show are of other terms.
    [sheet, made, printer.disabled, stopper.disabled] = [null, [], true, true];
    picker.inert = true;
    show(shown);
    try {
      terms = await readTerms(setup, stop);
      termsControls.draw(terms);
      const score = setup.score?.every((points) => points <= terms.most_score) ? setup.score : null;
      const isInDeck = setup.upcard === JOKER ? terms.deck.joker : terms.deck.ranks.includes(setup.upcard[0]);
      setup = {
        ...setup,
        rules: terms.rules,
        table: terms.table,
        score,
        upcard: isInDeck ? setup.upcard : USUAL_UPCARD,
      };
      drawFields();
      sheet = await call("charts", asked(), stop);
    } catch (error) {
      return showFailure(error, load);
    }
    const kept = recall("charts", {}, "sessionStorage");
    [made, isStopped, picker.inert] = [kept.stamp === stamp() ? kept.made : [], false, false];
    key.textContent = sheet.key;
    drawChosen();
    work();
  }

  drawFields();
  return load();
}
