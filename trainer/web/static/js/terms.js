// Controls for the house rules and for how the others play. They only edit the words of a `rules:` and a `table:`
// line. The server lists the words, and knows what they mean.

import { call, latestOnly } from "./api.js";
import { button, checkbox, h, select, show } from "./dom.js";
import { STANDARD_DECK } from "./known_cards.js";
import { showFailure } from "./requests.js";
import { keepSetting, setting } from "./saved.js";
import { recall, remember } from "./storage.js";

const OTHER_EUCHRES = "Joker, no trump, partner’s best and more";

const usualTerms = () => ({ rules: setting("rules", ""), table: setting("table", "") });
const chosen = () => recall("terms", null, "sessionStorage");

/** The player's own rules and table: those last chosen in this tab, on any screen, or else the usual ones. */
export const ownTerms = () => chosen()?.terms ?? usualTerms();
export const usualTable = () => usualTerms().table;
export const forgetChosenTerms = () => remember("terms", { isNew: true }, "sessionStorage");

/** The same, if they have changed since this was last asked. */
export function changedTerms() {
  if (!chosen()?.isNew) return null;
  remember("terms", { ...chosen(), isNew: false }, "sessionStorage");
  return ownTerms();
}

/** The `rules` and `table` that the server can read, what it `dropped`, and the controls to offer. */
export async function readTerms({ rules, table, seat }, signal) {
  const terms = await call("terms", { rules, table, seat }, signal);
  if (terms.rules) remember("deck", { rules: terms.rules, deck: terms.deck });
  return terms;
}

/** Until the `terms` have come, which on the site takes a while: the deck that these `rules` had last time. */
export function termsSoFar(terms, { rules }) {
  const last = recall("deck");
  return terms ?? { most_score: 0, deck: last?.rules === rules ? last.deck : STANDARD_DECK };
}

const without = (line, isOld) => line.split(/,\s*/).filter((word) => word && !isOld(word));

/** The other euchres go in `others`, which stays as the player left it, open or shut. */
function ruleControls({ presets, switches, numbers }, edit, others) {
  // `replaces` has the names of the words that go, and `off` is what undoes a rule of a preset.
  const toggle = ({ word, off, replaces, label, meaning, is_on: isOn, clash }) => {
    const onchange = (value) => edit((each) => replaces.includes(each.split("=")[0]), value ? word : off);
    return checkbox(label, isOn, onchange, clash ?? meaning, Boolean(clash));
  };
  const number = ({ word, label, value, values }) =>
    select(label, values, value, (chosen) => edit((each) => each.startsWith(`${word}=`), `${word}=${chosen}`));
  const [usual, other] = [false, true].map((isOther) => (rules) => rules.filter((rule) => rule.is_other === isOther));
  const clashes = other(numbers).map(({ clash }) => clash && h("p.small", {}, clash));
  show(others.lastChild, other(numbers).map(number), clashes, other(switches).map(toggle));
  return [presets.map(toggle), [usual(switches).map(toggle), h("div.fields", {}, usual(numbers).map(number))]];
}

/** A list for each of `seats`, and what the styles that are chosen mean. */
export function styleLists(seats, styles, onChoose) {
  const options = styles.map(({ id, label }) => [id, label]);
  const lists = seats.map((seat) => select(seat.label, options, seat.style, (style) => onChoose(seat, style)));
  const inUse = styles.filter(({ id }) => seats.some(({ style }) => style === id));
  return [
    h("div.fields", {}, lists),
    inUse.map(({ label, meaning }) => h("p.small", {}, h("b", {}, `${label}. `), meaning)),
  ];
}

function tableControls({ seats, styles }, edit) {
  return styleLists(seats, styles, ({ who }, style) => edit((each) => each.startsWith(`${who} `), `${who} ${style}`));
}

function usualControls({ rules, table }, change) {
  const usual = usualTerms();
  const keep = () => {
    keepSetting("rules", rules);
    keepSetting("table", table);
    change({});
  };
  if (rules === usual.rules && table === usual.table)
    return (rules || table) && h("p.small", {}, "This is your usual table. New hands, charts and games start with it.");
  return h(
    "div.row",
    {},
    button("Make this my usual table", keep, { class: "quiet" }),
    (usual.rules || usual.table) && button("Use my usual table", () => change(usual), { class: "quiet" }),
  );
}

/**
 * Returns the `element`, `draw(terms)` for terms from elsewhere, and `settled()`, which waits for the last edit.
 * `onChange` gets the terms after each edit.
 */
export function termsEditor(signal, onChange) {
  const restart = latestOnly(signal);
  const [presets, rules, table, usual, notes] = [
    h("div.stack.tight"),
    h("div.stack.tight"),
    h("div.stack"),
    h("div.stack"),
    h("div.stack", { role: "status" }),
  ];
  const others = h("details.other-euchres", {}, h("summary", {}, OTHER_EUCHRES), h("div.stack.tight"));
  const allRules = h("div.stack.tight", { role: "group", "aria-label": "House rules" }, presets, others, rules);
  const sections = [
    h("details", {}, h("summary", {}, "House rules"), allRules),
    h("details", {}, h("summary", {}, "How the others play"), table),
  ];
  let lines = {}; // ahead of the server's reply, so that quick edits add up
  let drawn = {};
  let isSettled = true;

  async function settled() {
    if (isSettled) return;
    const terms = await readTerms(lines, restart());
    // A table seldom changes its rules, so they are kept unasked. Those of somebody's link are not.
    if (drawn.rules === usualTerms().rules) keepSetting("rules", terms.rules);
    remember("terms", { terms: { rules: terms.rules, table: terms.table }, isNew: true }, "sessionStorage");
    draw(terms);
    onChange(terms);
  }

  function change(changes) {
    [lines, isSettled] = [{ ...lines, ...changes }, false];
    settled().catch((error) => showFailure(error, () => change({})));
  }
  const editor = (name) => (isOld, added) =>
    change({ [name]: [...without(lines[name], isOld), added].filter(Boolean).join(", ") });

  function draw(terms) {
    [drawn, lines, isSettled] = [terms, { rules: terms.rules, table: terms.table }, true];
    const [games, switches] = ruleControls(terms, editor("rules"), others);
    show(presets, games);
    show(rules, switches);
    if (terms.has_other) others.open = true;
    show(table, tableControls(terms, editor("table")));
    show(usual, usualControls(terms, change));
    show(
      notes,
      terms.dropped.map((text) => h("p.note", {}, text)),
    );
    if (terms.rules) sections[0].open = true;
    if (terms.table) sections[1].open = true;
  }
  return { element: h("div.stack.tight", {}, sections, usual, notes), draw, settled };
}
