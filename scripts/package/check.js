import { filesIn, readJson } from "./files.js";
import { CALLS, namesIn } from "./names.js";

const LANGUAGE = "lang/en.json";

const flatten = (entries, prefix = "") =>
  Object.entries(entries).flatMap(([key, value]) =>
    typeof value === "string" ? [prefix + key] : flatten(value, `${prefix}${key}.`),
  );

const patternOf = (name) => name.replace(/[^\w*]/g, "\\$&").replaceAll("*", "[^./]+");

function matching(name, among) {
  const pattern = new RegExp(`^${patternOf(name)}$`);
  return among.filter((one) => pattern.test(one));
}

/** For `Addon.*.name`: each `Addon.x` that has no `name`. */
function siblingsWithout(name, keys) {
  const [, stem, tail] = /^(.*\*[^.]*)(\..+)$/.exec(name) ?? [];
  if (!stem) return [];
  const siblings = keys.flatMap((key) => key.match(`^${patternOf(stem)}(?=\\.|$)`)?.[0] ?? []);
  return siblings.map((sibling) => sibling + tail).filter((key) => !keys.includes(key));
}

function inManifest(built) {
  const { esmodules = [], styles = [], languages = [], license = [] } = readJson(built, "module.json");
  const paths = [esmodules, styles, languages.map(({ path }) => path), license].flat();
  return paths.map((name) => ({ kind: "file", name, where: "module.json" }));
}

/** One sentence for each thing that the source in `root` names and the module in `built` lacks. */
export function gapsIn(root, built) {
  const files = filesIn(built);
  const keys = files.includes(LANGUAGE) ? flatten(readJson(built, LANGUAGE)) : [];
  const gaps = new Map();
  for (const { kind, name, where } of [...inManifest(built), ...namesIn(root)]) {
    if (kind === "word") continue;
    const isKey = kind === "key";
    const absent = matching(name, isKey ? keys : files).length === 0;
    for (const gap of absent ? [name] : isKey ? siblingsWithout(name, keys) : []) {
      if (!gaps.has(gap)) gaps.set(gap, `Missing ${kind} ${gap} (${where})`);
    }
  }
  // Foundry expands dotted keys into one tree, in which only one of the two can survive.
  const clashes = keys.filter((key) => keys.some((other) => other.startsWith(`${key}.`)));
  return [...gaps.values(), ...clashes.map((key) => `Key ${key} is both a string and a prefix (${LANGUAGE})`)];
}

/** The translation keys that nothing names. A bare string counts, as it may reach a call through a variable. */
export function unusedKeys(root) {
  const keys = flatten(readJson(root, LANGUAGE));
  const forms = Object.values(CALLS).map(({ form }) => form);
  const named = namesIn(root).flatMap(({ kind, name }) => {
    if (kind === "word") return forms.map((form) => form.replace("*", () => name));
    return kind === "key" ? matching(name, keys) : [];
  });
  const used = new Set(named);
  // A reworded sentence is shown wherever the one that it replaces would be.
  const original = (key) => key.replace(/^DIGIN\.Wording\.\w+/, "DIGIN");
  const isUsed = (key) => used.has(key) || used.has(key.replace(/\.(zero|one|two|few|many)$/, ".other"));
  return keys.filter((key) => !isUsed(original(key)) || !keys.includes(original(key)));
}
