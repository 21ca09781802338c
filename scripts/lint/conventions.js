// Checks the conventions of templates and of the manual, which ESLint cannot read.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn, readJson } from "../package/files.js";

const CALLS_PAGE = "docs/dev/foundry-calls.md";

const readLanguage = (root) => readJson(root, "lang/en.json").DIGIN;

const findInTemplates = (root, pattern) =>
  filesIn(join(root, "templates")).flatMap((file) => {
    const matches = readFileSync(join(root, "templates", file), "utf8").match(pattern) ?? [];
    return matches.map((text) => ({ text, file: `templates/${file}` }));
  });

/** Handlebars' helpers are shared by every system and module, and a helper wins over a value with the same name. */
export const bareTemplateValues = (root) =>
  findInTemplates(root, /{{~?(?!else\b|this\b)\w+~?}}/g).map(
    ({ text, file }) => `${text} needs "this." before its name (${file})`,
  );

const listKeys = (tree) =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" ? key : listKeys(value).map((path) => `${key}.${path}`),
  );

/** Only the function `t` finds a game system's rewording of a sentence, so a template must not look one up. */
export function rewordedKeysInTemplates(root) {
  const reworded = Object.values(readLanguage(root).Wording).flatMap(listKeys);
  return findInTemplates(root, /(?<=DIGIN\.)[\w.-]+/g)
    .filter(({ text }) => reworded.includes(text))
    .map(({ text, file }) => `${text} is reworded by a game system, so the view must supply it (${file})`);
}

/** The last column of the page's tables must name every check of the self-check, and no other. */
export function undocumentedSelfChecks(root) {
  const checks = Object.keys(readLanguage(root).SelfCheck.Check);
  const cells = readFileSync(join(root, CALLS_PAGE), "utf8").matchAll(/^\|.*\|([^|]*)\|$/gm);
  const named = [...cells].flatMap(([, cell]) => [...cell.matchAll(/`(\w+)`/g)].map(([, id]) => id));
  return [
    ...checks.filter((id) => !named.includes(id)).map((id) => `The check ${id} is missing (${CALLS_PAGE})`),
    ...named.filter((id) => !checks.includes(id)).map((id) => `There is no check ${id} (${CALLS_PAGE})`),
  ];
}
