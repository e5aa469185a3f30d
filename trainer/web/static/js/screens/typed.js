// What is typed on the Analyse screen: a question or a post, a hand file, and what-ifs. The server reads them all.

import { call, isAbort, latestOnly } from "../api.js";
import { withSuits } from "../cards.js";
import { button, h, panel, problem, reveal, show } from "../dom.js";
import { recall, remember } from "../storage.js";
import { shielded } from "../taps.js";
import { draftPanel } from "./draft.js";
import { showOdds } from "./odds.js";

const textBox = (attributes) =>
  h("input.typed", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });

function form(classes, onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return h("form", { class: classes, onsubmit }, children);
}

/**
 * Returns the `element`, `draw(address, reading, setup)`, which says how the hand on show was read, and `answer(keys)`.
 * `usual()` gives what holds where the line is silent, and `onSetup(setup)` opens it and returns its address.
 * `onRefusal(draft)` takes the last verdict away, and may return a control that brings it back. `onKept()` draws the
 * hand on show again, for a question of odds that tells none.
 */
export function questionBox(signal, usual, onSetup, onRefusal, onKept) {
  const restart = latestOnly(signal);
  let asked = recall("asked", { text: "" }, "sessionStorage");
  const keep = (changes) => remember("asked", (asked = { ...asked, ...changes }), "sessionStorage");
  let answers = {}; // to what a draft of this text asked
  const line = h("textarea.typed", {
    "aria-label": "Ask in one line, or paste a post",
    placeholder: "Ask: S3, 9h up, R+1 and a green ace",
    rows: 1,
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    oninput: () => {
      answers = {};
      write(line.value);
    },
    onkeydown: (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      ask();
    },
  });
  const [reply, odds] = [h("div.stack", { role: "status" }), h("div.stack", { role: "status" })];
  const restartOdds = latestOnly(signal);
  let shown = {}; // the hand on the table
  let oddsAt = null; // the address of the hand that the odds are of

  function write(text) {
    if (line.value !== text) line.value = text;
    line.rows = text.length > 80 || text.includes("\n") ? 3 : 1;
    keep({ text });
  }
  write(asked.text);

  async function ask() {
    element.ariaBusy = "true";
    try {
      restartOdds();
      show(odds);
      const body = { text: line.value, answers, shown: shown.setup, ...usual() };
      const { setup, reading, draft, odds: request } = await shielded(() => call("question", body, restart()));
      line.blur(); // which puts a phone's keyboard away
      if (draft) {
        show(reply, draftPanel(draft, reword, answer), onRefusal(draft));
        reply.querySelector("mark")?.scrollIntoView({ block: "nearest" });
        reveal(element, "start");
      } else if (setup) keep({ address: onSetup(setup), reading });
      else onKept();
      oddsAt = setup ? asked.address : shown.address;
      if (request) showOdds(odds, request, restartOdds());
    } catch (error) {
      if (isAbort(error)) return;
      answers = {};
      show(reply, problem(error.message), onRefusal());
      reveal(element);
    }
    element.ariaBusy = null;
  }

  function reword(text) {
    write(text);
    ask();
  }

  function answer(keys) {
    answers = { ...answers, ...keys };
    ask();
  }

  function draw(address, reading, setup) {
    if (address !== oddsAt) {
      restartOdds();
      show(odds);
    }
    shown = { address, setup };
    const sentences = address === asked.address ? asked.reading : reading;
    show(reply, sentences.length > 0 && h("p.reading", {}, h("b", {}, "Read as: "), withSuits(sentences.join(" "))));
  }

  const submit = h("button.button.primary", { type: "submit" }, "Ask");
  const element = panel(null, form("ask", ask, line, submit), odds, reply);
  element.classList.add("asking");
  return { element, draw, answer };
}

/** Returns the `element`, and `draw(setup, unused)`, where `unused` says why they could not be applied. */
export function whatIfs(onChange) {
  const boxes = {
    suppose: textBox({ placeholder: "partner has JC, left has no hearts", maxlength: 400 }),
    dead: textBox({ placeholder: "9C 10D", maxlength: 400 }),
    shape: textBox({ maxlength: 400 }),
  };
  const labels = { suppose: "Suppose", dead: "Dead cards", shape: "Also true of your hand" };
  const fields = Object.entries(boxes).map(([name, box]) => h("label.field", {}, h("span", {}, labels[name]), box));
  const apply = () =>
    onChange(Object.fromEntries(Object.entries(boxes).map(([name, box]) => [name, box.value.trim()])));
  const clear = button("Clear", () => onChange({ suppose: "", dead: "", shape: "" }), { class: "quiet" });
  const controls = h("div.row", {}, h("button.button.quiet", { type: "submit" }, "Apply"), clear);
  const help = "A verdict uses a card that you could not see only if you suppose it. Dead cards are in nobody’s hand.";
  const fault = h("div.stack");
  const details = h(
    "details",
    {},
    h("summary", {}, "Suppose something, or name dead cards"),
    form(["stack", "tight"], apply, h("p.small", {}, help), fields, controls, fault),
  );
  const drawn = {};

  function draw(setup, unused) {
    for (const [name, box] of Object.entries(boxes)) {
      // Words that have been typed and not yet applied outlast a move.
      if (drawn[name] !== (setup[name] || "")) box.value = drawn[name] = setup[name] || "";
    }
    fields.at(-1).hidden = !setup.shape;
    if (setup.suppose || setup.dead) details.open = true;
    show(fault, unused && problem(`Not used. ${unused}`));
  }
  return { element: panel(null, details), draw };
}

/** `usual()` and `onSetup` are as for a question. */
export function handFileOpener(usual, onSetup) {
  const text = h("textarea", {
    rows: 4,
    "aria-label": "Hand file",
    spellcheck: "false",
    placeholder: "seat: 1\nhand: JS JC 9S AH 10D\nupcard: QD",
  });
  const fault = h("div.stack");
  const open = () =>
    call("hand-file", { text: text.value, ...usual() }).then(
      ({ setup, notes }) => {
        const take = () => {
          show(fault);
          onSetup(setup);
        };
        const said = notes.map((note) => h("p.note", {}, note));
        if (notes.length) show(fault, said, button("Open it anyway", take, { class: "primary" }));
        else take();
      },
      (error) => show(fault, problem(error.message)),
    );
  return h(
    "details",
    {},
    h("summary", {}, "Paste a hand file"),
    h("div.stack", {}, text, fault, button("Open it", open)),
  );
}
