// Usage: node floor.js [FOLDER]. Prints JSON: by file, what is used there that a browser on our
// floor lacks; or, with no folder, every such API. The judge is MDN's compatibility data.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import bcd from "@mdn/browser-compat-data/forLegacyNode";
import { parse, walk } from "css-tree";
import { transformSync } from "esbuild";
import { FLOOR, TARGET } from "../../pack/floor.js";

const order = (version) => version.replace("≤", "").replace(/\d+/g, (n) => n.padStart(4, "0"));

/** @param {string} [prefixed] text in which a prefixed form of `name` will do instead */
function isTooNew(feature, name = "", prefixed = "") {
  if (!feature?.__compat) return false;
  return Object.entries(FLOOR).some(([browser, floor]) =>
    [feature.__compat.support[browser]].flat().every((support) => {
      const { version_added: added, version_removed: removed, prefix } = support;
      if (!added || support.flags || support.alternative_name) return true;
      if (prefix && !prefixed.includes(prefix + name)) return true;
      return order(added) > order(floor) || (removed && order(removed) <= order(floor));
    }),
  );
}

function* descendants(tree) {
  for (const [name, feature] of Object.entries(tree)) {
    if (name === "__compat") continue;
    yield [name, feature];
    yield* descendants(feature);
  }
}

/** Where a name has several meanings, it is too new only if all of them are. */
function tooNewNames(features) {
  const all = [...features].filter(([, feature]) => feature.__compat);
  const old = new Set(all.filter(([, feature]) => !isTooNew(feature)).map(([name]) => name));
  return new Set(all.map(([name]) => name).filter((name) => !old.has(name)));
}

const { properties, selectors, types, "at-rules": atRules } = bcd.css;
const newTypes = tooNewNames(descendants(types));

function auditStyles(css) {
  const found = [];
  walk(parse(css, { parseCustomProperty: true }), function ({ type, name, property, unit, value }) {
    const check = (feature, label, word) => isTooNew(feature, word, css) && found.push(label);
    if (type === "NestingSelector" || (/^(Rule|Atrule)$/.test(type) && this.rule)) {
      found.push("nesting");
    }
    // The parser leaves a nested rule that starts without "&" unread.
    if (type === "Raw" && value.includes("{")) found.push("nesting");
    if (type === "Atrule") check(atRules[name], `@${name}`, name);
    if (type === "Feature") check(atRules.media[name], `(${name})`, name);
    if (type.startsWith("Pseudo") && name[0] !== "-") check(selectors[name], `:${name}`, name);
    if (type === "Declaration") check(properties[property], property, property);
    if (type === "Function" && newTypes.has(name)) found.push(`${name}()`);
    if (type === "Dimension" && newTypes.has(unit)) found.push(unit);
    if (type === "Identifier" && this.declaration) {
      const owner = this.declaration.property;
      if (owner !== "cursor") check(properties[owner]?.[name], `${owner}: ${name}`, name);
    }
  });
  return found;
}

const interfaces = { ...bcd.api, ...bcd.javascript.builtins };
/** Each as its name, its data, its owner, and where it may be found from the global object. */
const members = Object.entries(interfaces).flatMap(([owner, features]) =>
  Object.entries(features).flatMap(([key, feature]) => {
    const name = key.replace(/_static$/, "");
    const isStatic = name !== key || !(owner in bcd.api);
    const onInstances = name === key ? [`${owner}.prototype.${name}`] : [];
    const paths = [...(isStatic ? [`${owner}.${name}`] : []), ...onInstances];
    return /^[a-z][a-zA-Z0-9]*$/.test(name) ? [[name, feature, owner, paths]] : [];
  }),
);
// Of interfaces that are themselves too new, members have everyday names.
const newMembers = tooNewNames(members.filter(([, , owner]) => !isTooNew(interfaces[owner])));
const newGlobals = tooNewNames(Object.entries(interfaces));
const newApis = members.flatMap(([, feature, , paths]) => (isTooNew(feature) ? paths : []));

/** By names alone: test_floor.py finds `query.size` by running a page without it. */
function auditScript(source) {
  const [code, lowered] = ["esnext", TARGET].map(
    (target) => transformSync(source, { target }).code,
  );
  const all = (pattern) => [...code.matchAll(pattern)].map((match) => match[1]);
  return [
    ...(code === lowered ? [] : ["syntax"]),
    ...all(/\.(\w+)\(/g).filter((name) => newMembers.has(name)),
    ...all(/\b(?=([A-Z]\w+\.\w+))/g).filter((name) => newApis.includes(name)),
    ...all(/(?:\bnew |[^.\w](?=[a-z]+[A-Z]\w*\())(\w+)/g).filter((name) => newGlobals.has(name)),
    ...all(/["'`][^"'`\n]*?:([a-z]+-[a-z-]+)/g).filter((name) => isTooNew(selectors[name])),
    ...all(/\b(light-dark)\(/g),
  ];
}

const [folder] = process.argv.slice(2);
const audit = (name) =>
  (name.endsWith(".css") ? auditStyles : auditScript)(readFileSync(join(folder, name), "utf8"));
const report = () =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.(css|js)$/.test(name))
    .map((name) => [name.replaceAll("\\", "/"), [...new Set(audit(name))]]);
console.log(JSON.stringify(folder ? Object.fromEntries(report()) : [...newApis, ...newGlobals]));
