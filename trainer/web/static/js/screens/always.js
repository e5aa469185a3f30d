// The price of a rule of thumb, as in "#always?do=next&with=S1, 9h turned down, two small trumps in next, ? ? ?".

import { follow, isAbort, latestOnly } from "../api.js";
import { withSuits } from "../cards.js";
import { announce, button, figure, h, panel, problem, reveal, show } from "../dom.js";
import { clearFailure, showFailure } from "../requests.js";
import { shareAddress } from "../share.js";
import { toolbar } from "../stage.js";
import { ownTerms, readTerms, termsEditor } from "../terms.js";
import { draftPanel } from "./draft.js";

const EXAMPLES = [
  ["Call next with two", "next", "S1, 9h turned down, two small trumps in next, ? ? ?"],
  ["Never turn down a bower", "pick it up, alone or not", "dealer, jack of hearts up, ? ? ? ? ?"],
  ["Donate at 9-6", "order", "S1, jack of hearts up, we lead 9-6, ? ? ? ? ?"],
  ["Lead trump to partner’s call", "trump", "S1, 9h up, partner ordered, ? ? ? ? ?"],
];
const TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

function addressOf({ action, text, rules, table, answers }) {
  const settled = Object.entries(answers).map(([key, value]) => ["answer", `${key}:${value}`]);
  const parts = Object.entries({ do: action, with: text, rules, table }).filter(([, value]) => value);
  return `#always?${new URLSearchParams([...parts, ...settled])}`;
}

function readAsked(query) {
  const terms = query.has("do") ? { rules: query.get("rules") ?? "", table: query.get("table") ?? "" } : ownTerms();
  const answers = Object.fromEntries(query.getAll("answer").map((each) => each.split(/:(.*)/s, 2)));
  return { action: query.get("do") ?? "", text: query.get("with") ?? "", answers, ...terms };
}

function priced({ words, reading, post }, address) {
  const said = (text, tag = "p") => text && h(tag, {}, withSuits(text));
  const figures = words.figures.map(([value, caption]) => figure(value, caption));
  const kinds = words.exceptions.map((text) => said(text));
  return [
    panel(
      withSuits(words.title),
      h("p.reading", {}, h("b", {}, "Read as: "), withSuits(reading.join(" "))),
      h("div.figures", {}, figures),
      said(`${words.cost} ${words.best_in}`),
      said(words.how_often),
    ),
    words.amendment && panel("The one amendment", h("p.rule", {}, said(words.amendment, "b")), said(words.won_back)),
    kinds.length > 0 && panel("Where it goes wrong", kinds),
    panel(null, said(words.basis, "p.small"), shareAddress("Share this", address, post)),
  ];
}

export async function always(root, query, signal) {
  let asked = readAsked(query);
  const restart = latestOnly(signal);
  const action = h("input.typed", { type: "text", maxlength: 200, placeholder: "next, pass, the off ace", ...TYPED });
  const hands = h("textarea.typed", { rows: 2, placeholder: EXAMPLES[0][2], enterkeyhint: "go", ...TYPED });
  const result = h("div.stack", { "data-state": "none" });

  function onsubmit(event) {
    event.preventDefault();
    ask({ action: action.value, text: hands.value, answers: hands.value === asked.text ? asked.answers : {} });
  }
  hands.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && onsubmit(event));

  function draw(state, ...children) {
    result.dataset.state = state;
    show(result, children);
    if (children.length) reveal(result, state === "done" ? "start" : "nearest");
  }

  async function ask(changes) {
    asked = { ...asked, ...changes };
    [action.value, hands.value] = [asked.action, asked.text];
    history.replaceState(null, "", addressOf(asked));
    clearFailure();
    document.activeElement?.blur(); // which puts a phone's keyboard away
    const [stop, bar] = [restart(), h("progress", { "aria-label": "Dealing hands" })];
    const cancel = button("Stop", () => restart() && draw("none"), { class: "quiet" });
    draw("waiting", panel(null, h("div.working", {}, bar, cancel)));
    try {
      const reply = await follow("always", asked, stop, ({ progress }) => (bar.value = progress));
      const reword = (text) => ask({ text });
      const answer = (keys) => ask({ answers: { ...asked.answers, ...keys } });
      if (reply.draft) return draw("draft", panel(null, draftPanel(reply.draft, reword, answer, "Add them above.")));
      draw("done", priced(reply, addressOf(asked)));
      announce(reply.words.cost);
    } catch (error) {
      if (isAbort(error)) return;
      if (error.isRefusal) return draw("refused", problem(error.message));
      draw("none");
      showFailure(error, () => ask({}));
    }
  }

  const field = (label, box) => h("label.field", {}, h("span", {}, label), box);
  const examples = EXAMPLES.map(([label, ...words]) =>
    button(label, () => ask({ action: words[0], text: words[1], answers: {} }), { class: "quiet" }),
  );
  const terms = termsEditor(signal, ({ rules, table }) => {
    asked = { ...asked, rules, table };
    if (result.dataset.state !== "none") ask({});
  });
  const form = h(
    "form.stack.tight",
    { onsubmit },
    field("Always do this: a bid, or a lead", action),
    field("With these hands, where ? is any card", hands),
    h("button.button.primary", { type: "submit" }, "What does it cost?"),
  );
  const links = [
    h("a.button.quiet", { href: "#analyse" }, "Back to Analyse"),
    h("a.button.quiet", { href: "#charts" }, "Bidding charts"),
  ];
  const more = panel("Or try one", h("div.row", {}, examples), terms.element);
  show(root, toolbar(...links), h("div.stack", {}, panel("Price a rule of thumb", form), result, more));
  terms.draw(await readTerms(asked, signal));
  if (asked.action && asked.text) ask({});
}
