// Building the page. Text only ever goes in as text nodes, so a name from a record cannot become markup.

const SVG = "http://www.w3.org/2000/svg";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.classList.add(...[value].flat().filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An HTML element: `h("p.note", {title: "x"}, "text")`. Children that are null or false are left out. */
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.classList.add(...classes);
  return fill(element, attributes ?? {}, children);
}

export function svg(name, attributes, ...children) {
  return fill(document.createElementNS(SVG, name), attributes ?? {}, children);
}

/** Redraws `parent`, keeping the keyboard's place: on the control with the same `data-key`, or else the next step. */
export function show(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...nodes(children));
  if (!focused) return;
  const key = focused.dataset.key;
  const same = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  const target = same || parent.querySelector("[data-next]:not(:disabled)") || parent;
  if (target === parent) parent.tabIndex = -1;
  target.focus({ preventScroll: true });
}

export function button(text, onclick, attributes = {}) {
  return h("button.button", { type: "button", "data-key": text, onclick, ...attributes }, text);
}

/** A labelled drop-down list of `[value, text]` options. */
export function select(label, options, value, onchange) {
  const items = options.map(([each, text]) =>
    h("option", { value: each, selected: String(each) === String(value) }, text),
  );
  const list = h("select", { "data-key": label, "aria-label": label, onchange: () => onchange(list.value) }, items);
  return h("label.field", {}, h("span", {}, label), list);
}

export function checkbox(label, checked, onchange, meaning, disabled) {
  const state = { type: "checkbox", checked, disabled };
  const box = h("input", { ...state, "data-key": label, onchange: () => onchange(box.checked) });
  return h("div", {}, h("label.check", {}, box, label), meaning && h("p.small.meaning", {}, meaning));
}

export const panel = (title, ...children) => h("section.panel", {}, title && h("h2", {}, title), children);
/** Side by side on a desktop, with `below` under `left`; on a phone, one after the other. */
export const columns = (left, right, below) =>
  h(
    "div.columns.three",
    {},
    [left, right, below].map((part) => h("div.stack", {}, part)),
  );
export const problem = (message) => h("p.problem", { role: "alert" }, message);
export const figure = (value, caption) => h("div.figure", {}, h("strong", {}, value), h("span", {}, caption));

export function dataTable(headings, rows) {
  const row = ([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    );
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table.data", {}, h("thead", {}, head), h("tbody", {}, rows.map(row)));
}

/** Says something to a screen reader. */
export function announce(text) {
  const region = document.querySelector("#announcer");
  if (region.textContent !== text) region.textContent = text;
}

/** Scrolls to `element` unless all of it is in sight already. */
export function reveal(element, block = "nearest") {
  const { top, bottom } = element.getBoundingClientRect();
  if (top < 46 || bottom > innerHeight - 64) element.scrollIntoView({ block });
}

export function copyButton(label, text) {
  const copy = async ({ currentTarget: control }) => {
    try {
      await navigator.clipboard.writeText(text);
      control.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from a plain http address, such as a phone uses at home.
      const box = h("textarea", { readonly: true, rows: text.split("\n").length, "aria-label": "Text to copy" }, text);
      control.replaceWith(box);
      box.select();
    }
  };
  return button(label, copy);
}
