// Controls for the house rules and for how the others play. They only edit the words of a `rules:` and a `table:`
// line. The server lists the words, and knows what they mean.

import { call, latestOnly } from "./api.js";
import { button, checkbox, h, select, show } from "./dom.js";
import { showFailure } from "./requests.js";
import { keepSetting, setting } from "./saved.js";
import { recall, remember } from "./storage.js";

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
export const readTerms = ({ rules, table, seat }, signal) => call("terms", { rules, table, seat }, signal);

const without = (line, isOld) => line.split(/,\s*/).filter((word) => word && !isOld(word));

function ruleControls({ switches, numbers }, edit) {
  const toggle = ({ word, label, meaning, is_on: isOn }) =>
    checkbox(label, isOn, (value) => edit((each) => each === word, value && word), meaning);
  const number = ({ word, label, value, values }) =>
    select(
      label,
      values.map((each) => [each, each]),
      value,
      (chosen) => edit((each) => each.startsWith(`${word}=`), `${word}=${chosen}`),
    );
  const controls = [switches.map(toggle), h("div.fields", {}, numbers.map(number))];
  return h("div.stack.tight", { role: "group", "aria-label": "House rules" }, controls);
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
  const [rules, table, usual, notes] = [
    h("div.stack"),
    h("div.stack"),
    h("div.stack"),
    h("div.stack", { role: "status" }),
  ];
  const sections = [
    h("details", {}, h("summary", {}, "House rules"), rules),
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
    show(rules, ruleControls(terms, editor("rules")));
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
