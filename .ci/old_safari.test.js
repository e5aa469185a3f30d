// Finds what the pages use that Safari 16.4 lacks, by MDN's tables: node --test .ci/old_safari.test.js

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import * as css from "css-tree";
import * as espree from "espree";

const OLDEST = 16.4;
const PAGES = new URL("../trainer/web/", import.meta.url);
const REWRITTEN = ["light-dark()", "user-select", "text-decoration: wavy"]; // by trainer/web/assets.py
// Without these a page looks a little different, and works the same.
const HARMLESS = [
  "scrollbar-width",
  "text-wrap",
  "forced-color-adjust",
  "-webkit-tap-highlight-color",
  "@page",
  "size",
];

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const parts = (feature) => Object.entries(feature ?? {}).filter(([name]) => name !== "__compat");

function isMissing(feature) {
  const has = (way) => !way.prefix && !way.alternative_name && !way.flags && parseFloat(way.version_added) <= OLDEST;
  const ways = feature?.__compat?.support.safari;
  return (
    Boolean(ways) &&
    ![ways].flat().some((way) => has({ ...way, version_added: `${way.version_added}`.replace("≤", "") }))
  );
}

/** The names of which Safari lacks every feature so named. */
function missingNames(features) {
  const had = new Set(features.filter(([, feature]) => !isMissing(feature)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !had.has(name)));
}

const globals = { ...mdn.api.Window, ...mdn.api, ...mdn.javascript.builtins };
const classes = [...parts(mdn.api), ...parts(mdn.javascript.builtins)].filter(([, each]) => !isMissing(each));
const members = missingNames(classes.flatMap(([, each]) => parts(each)));
const within = (feature) => parts(feature).flatMap((part) => [part, ...within(part[1])]);
const functions = missingNames(within(mdn.css.types));

function* nodesIn(node, parent) {
  if (node?.type) yield [node, parent];
  for (const child of Object.values(node ?? {}))
    if (typeof child === "object") yield* nodesIn(child, node.type ? node : parent);
}

const isIterator = ({ callee }) =>
  ["keys", "values", "entries", "matchAll"].includes(callee?.property?.name) && callee.object.name !== "Object";

/** Types are not known, so a member goes by its name. One that is followed by `?.` is taken to be optional. */
function inScript(source) {
  const found = [];
  // Safari 16.4 has all the syntax of 2022.
  for (const [node, parent] of nodesIn(espree.parse(source, { ecmaVersion: 2022, sourceType: "module", loc: true }))) {
    const note = (name) => found.push(`${node.loc.start.line}: ${name}`);
    if (parent?.optional) continue;
    if (node.type === "Identifier" && [parent.callee, parent.object].includes(node)) {
      if (/^[A-Z]|[a-z][A-Z]/.test(node.name) && isMissing(globals[node.name])) note(node.name);
    } else if (node.type === "Property") {
      const name = node.key.name ?? node.key.value;
      if (["popover", "popovertarget", "commandfor"].includes(name)) note(name);
    } else if (node.type === "MemberExpression" && !node.computed) {
      const [owner, name] = [node.object.name, node.property.name];
      const own = /^[A-Z]/.test(owner) && (globals[owner]?.[`${name}_static`] ?? globals[owner]?.[name]);
      // The fields of Python's replies are in lower case, and are never called.
      const isBrowsers = parent.callee === node || /[A-Z]/.test(name);
      if (own ? isMissing(own) : isBrowsers && members.has(name)) note(name);
      else if (isIterator(node.object) && isMissing(globals.Iterator[name])) note(`an iterator's ${name}`);
    }
  }
  return found;
}

function inStyles(source) {
  const found = [];
  css.walk(css.parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    const note = (name) => [...REWRITTEN, ...HARMLESS].includes(name) || found.push(`${node.loc.start.line}: ${name}`);
    const { properties, selectors, types, "at-rules": rules } = mdn.css;
    const property = this.declaration?.property;
    if (node.type === "Declaration" && isMissing(properties[node.property])) note(node.property);
    if (node.type === "Identifier" && !isMissing(properties[property]) && isMissing(properties[property]?.[node.name]))
      note(`${property}: ${node.name}`);
    if (node.type === "Function" && functions.has(node.name)) note(`${node.name}()`);
    if (node.type === "Dimension" && isMissing(types.length[node.unit])) note(node.unit);
    if (node.type.startsWith("Pseudo") && isMissing(selectors[node.name])) note(`:${node.name}`);
    if (node.type === "Atrule" && isMissing(rules[node.name])) note(`@${node.name}`);
    if (node.type === "Feature" && isMissing(rules.media[node.name])) note(node.name);
    if (["Rule", "Atrule", "Raw"].includes(node.type) && this.rule && !this.declaration) note("a nested rule");
  });
  return found;
}

test("newer features are found", () => {
  const scripts = ["AbortSignal.any([])", "Object.groupBy(a, b)", "a.union(b)", "a.keys().map(b)", "a.showPopover()"];
  for (const script of [...scripts, "new Highlight()", "requestIdleCallback(a)", "h('p', { popover: true })"])
    assert.equal(inScript(script).length, 1, script);
  assert.throws(() => inScript("/a/v"));
  const rules = ["a { b { top: 0 } }", "a { & b { top: 0 } }", "a:popover-open {}", "@starting-style {}"];
  for (const rule of [...rules, "a { field-sizing: content }", "a { --b: contrast-color(red) }", "a { top: 1cap }"])
    assert.equal(inStyles(rule).length, 1, rule);
  assert.deepEqual([...inScript("a.at(-1); a.union; a.showPopover?.()"), ...inStyles("a:has(b) { top: 1svh }")], []);
});

test(`the pages use nothing newer than Safari ${OLDEST}`, () => {
  const names = readdirSync(PAGES, { recursive: true }).filter((name) => /\.(js|css)$/.test(name));
  assert.ok(names.length > 50);
  const found = names.flatMap((name) => {
    const source = readFileSync(new URL(name, PAGES), "utf8");
    return (name.endsWith(".js") ? inScript : inStyles)(source).map((use) => `trainer/web/${name}:${use}`);
  });
  assert.deepEqual(found, []);
});
