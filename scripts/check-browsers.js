// Fails if the pages use what one of the oldest browsers lacks, going by MDN's data.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse, walk } from "css-tree";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = JSON.parse(readFileSync("frontend/browsers.json", "utf8"));

const ALLOWED = new Set([
  "light-dark()", // frontend/storage.py rewrites it.
  "popover", // site/popovers.js stands in.
  "popovertarget",
  // A page works without these, and only looks or feels a little different.
  "accent-color",
  "anchor-name",
  "autocapitalize",
  "autocorrect",
  "closedby",
  "cursor",
  "font-family",
  "hyphenate-limit-chars",
  "resize",
  "scrollbar-width",
  "text-wrap",
  "word-break",
  "zoom",
]);

/** Whether any of the oldest browsers lacks it. A prefix will do: the stylesheets get those. */
function isMissing(feature) {
  const compat = feature?.__compat;
  if (!compat) return false;
  const has = (version) => (entry) =>
    !entry.flags &&
    !(Number.parseFloat(entry.version_removed) <= version) &&
    Number.parseFloat(`${entry.version_added}`.replace("≤", "")) <= version;
  return Object.entries(OLDEST).some(
    ([browser, version]) => ![compat.support[browser]].flat().some(has(Number(version))),
  );
}

/** The names of which every meaning is missing. */
function missingNames(features) {
  const present = new Set(features.filter(([, each]) => !isMissing(each)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !present.has(name)));
}

const children = (feature) => Object.entries(feature).filter(([name]) => name !== "__compat");
const descendants = (feature) =>
  children(feature).flatMap((child) => [child, ...descendants(child[1])]);

const FUNCTIONS = missingNames(descendants(mdn.css.types));
const ATTRIBUTES = missingNames([
  ...children(mdn.html.global_attributes),
  ...children(mdn.html.elements).flatMap(([, element]) => children(element)),
]);
const INTERFACES = children(mdn.api).filter(([, each]) => !isMissing(each));
const MEMBERS = missingNames(
  [...INTERFACES, ...children(mdn.javascript.builtins)].flatMap(([, each]) => children(each)),
);

function* inStyles(text) {
  const found = [];
  const note = (node, name, missing) => missing && found.push([node.loc.start.offset, name]);
  walk(parse(text, { positions: true, parseCustomProperty: true }), (node) => {
    const { type, name, property } = node;
    if (type === "Atrule" && name === "supports") return walk.skip;
    if (type === "Atrule") note(node, `@${name}`, isMissing(mdn.css["at-rules"][name]));
    if (type === "Function") note(node, `${name}()`, FUNCTIONS.has(name));
    if (type === "Function" && node.children.first?.name === "from") {
      note(node, `${name}(from)`, isMissing(mdn.css.types.color[name]?.relative_syntax));
    }
    if (type === "Dimension") note(node, node.unit, isMissing(mdn.css.types.length[node.unit]));
    if (name === "where") return walk.skip; // A browser passes over what it lacks in that list.
    if (type.startsWith("Pseudo")) note(node, `:${name}`, isMissing(mdn.css.selectors[name]));
    if (type !== "Declaration") return;
    const known = mdn.css.properties[property];
    note(node, property, isMissing(known));
    for (const { name: word } of node.value.children ?? []) {
      note(node, `${property}: ${word}`, !isMissing(known) && isMissing(known?.[word]));
    }
  });
  yield* found;
}

/** By name, so only names of several words. `tsc` holds the language itself to ES2023. */
function* inScripts(text) {
  const code = text.replace(/\/\*.*?\*\/|(?<!:)\/\/[^\n]*/gs, (each) => " ".repeat(each.length));
  const isTestedFor = (name) =>
    new RegExp(`"${name}" in |\\b${name}(\\?\\.| &&| \\? )|(!|if \\()[\\w.]*\\b${name}[;)]`).test(
      code,
    );
  for (const { 1: name, index } of code.matchAll(/\.([a-z]+[A-Z]\w*)/g)) {
    if (MEMBERS.has(name) && !isTestedFor(name)) yield [index, name];
  }
  const globals = /(?<![\w.])(?:new ([A-Z]\w+)|(\w+)\.(\w+)|([a-z]+[A-Z]\w*)\()/g;
  for (const { 1: made, 2: owner, 3: member, 4: called, index } of code.matchAll(globals)) {
    const api = mdn.api[{ navigator: "Navigator", window: "Window" }[owner] ?? owner];
    const feature = made
      ? mdn.api[made]
      : called
        ? mdn.api.Window[called]
        : (api?.[`${member}_static`] ?? api?.[member]);
    const name = made ?? called ?? member;
    const isOwn = new RegExp(`(class|function|const|import {[^}]*) ${name}\\b`).test(code);
    if (isMissing(feature) && !isOwn && !isTestedFor(name)) yield [index, name];
  }
}

function* inTemplates(text) {
  const markup = text.replace(/{[{%#].*?[}%#]}|="[^"]*"/g, (each) => " ".repeat(each.length));
  for (const { 1: tag, 2: attributes, index } of markup.matchAll(/<([a-z]+)([^<>]*)>/g)) {
    if (isMissing(mdn.html.elements[tag])) yield [index, `<${tag}>`];
    for (const name of attributes.split(/\s+/)) if (ATTRIBUTES.has(name)) yield [index, name];
  }
}

const READERS = { css: inStyles, js: inScripts, html: inTemplates };
for (const name of readdirSync("frontend", { recursive: true })) {
  const read = READERS[name.split(".").at(-1)];
  const text = read && readFileSync(`frontend/${name}`, "utf8");
  for (const [offset, feature] of read?.(text) ?? []) {
    if (ALLOWED.has(feature.split(": ")[0]) || /^:?-(webkit|moz)-/.test(feature)) continue;
    const line = text.slice(0, offset).split("\n").length;
    console.error(`frontend/${name}:${line}: a browser in frontend/browsers.json lacks ${feature}`);
    process.exitCode = 1;
  }
}
if (process.exitCode) {
  console.error(
    "Test for it first, or if pages work without it, add it to ALLOWED in this script.",
  );
}
