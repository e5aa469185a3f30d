// Controls for the house rules and for how the others play. They only edit the words of a `rules:` and a `table:`
// line. The server lists the words, and knows what they mean.

import { call, latestOnly } from "./api.js";
import { button, checkbox, h, select, show } from "./dom.js";
import { showFailure } from "./requests.js";
import { recall, remember } from "./storage.js";

export const usualTable = () => recall("table", "");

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
  const chosen = styles.filter(({ id }) => seats.some(({ style }) => style === id));
  return [
    h("div.fields", {}, lists),
    chosen.map(({ label, meaning }) => h("p.small", {}, h("b", {}, `${label}. `), meaning)),
  ];
}

function tableControls({ table, seats, styles }, edit, setTable) {
  const onChoose = ({ who }, style) => edit((each) => each.startsWith(`${who} `), `${who} ${style}`);
  const keep = () => {
    remember("table", table);
    setTable(table);
  };
  const usual =
    table === usualTable()
      ? table && h("p.small", {}, "This is your usual table.")
      : [
          button("Make this my usual table", keep, { class: "quiet" }),
          usualTable() && button("Use my usual table", () => setTable(usualTable()), { class: "quiet" }),
        ];
  return [styleLists(seats, styles, onChoose), usual && h("div.row", {}, usual)];
}

/**
 * Returns the `element`, `draw(terms)` for terms from elsewhere, and `settled()`, which waits for the last edit.
 * `onChange` gets the terms after each edit.
 */
export function termsEditor(signal, onChange) {
  const restart = latestOnly(signal);
  const [rules, table, notes] = [h("div.stack"), h("div.stack"), h("div.stack", { role: "status" })];
  const sections = [
    h("details", {}, h("summary", {}, "House rules"), rules),
    h("details", {}, h("summary", {}, "How the others play"), table),
  ];
  let lines = {}; // ahead of the server's reply, so that quick edits add up
  let isSettled = true;

  async function settled() {
    if (isSettled) return;
    const terms = await readTerms(lines, restart());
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
    [lines, isSettled] = [{ rules: terms.rules, table: terms.table }, true];
    show(rules, ruleControls(terms, editor("rules")));
    show(
      table,
      tableControls(terms, editor("table"), (text) => change({ table: text })),
    );
    show(
      notes,
      terms.dropped.map((text) => h("p.note", {}, text)),
    );
    if (terms.rules) sections[0].open = true;
    if (terms.table) sections[1].open = true;
  }
  return { element: h("div.stack.tight", {}, sections, notes), draw, settled };
}
