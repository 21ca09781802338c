import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CHECKS } from "../../steps/self-check.js";

test("the manual names every check, and no other", () => {
  const cells = readFileSync("docs/dev/foundry-calls.md", "utf8").matchAll(/^\|.*\|([^|]*)\|$/gm);
  const named = [...cells].flatMap(([, cell]) => [...cell.matchAll(/`(\w+)`/g)].map(([, id]) => id));
  expect([...new Set(named)].sort()).toEqual(CHECKS.toSorted());
});

test("no template names a value in a way that another package's helper could answer for", () => {
  const templates = readdirSync("templates", { recursive: true }).filter((path) => path.endsWith(".hbs"));
  const bare = templates.flatMap(
    (path) => readFileSync(`templates/${path}`, "utf8").match(/{{~?(?!else\b|this\b)\w+~?}}/g) ?? [],
  );
  expect(templates).not.toEqual([]);
  expect(bare).toEqual([]);
});

test("no template looks up a sentence that a game system rewords, as only `t` finds the rewording", () => {
  const pathsIn = (tree) =>
    Object.entries(tree).flatMap(([key, value]) =>
      typeof value === "string" ? key : pathsIn(value).map((path) => `${key}.${path}`),
    );
  const reworded = Object.values(JSON.parse(readFileSync("lang/en.json", "utf8")).DIGIN.Wording).flatMap(pathsIn);
  const templates = readdirSync("templates", { recursive: true }).filter((path) => path.endsWith(".hbs"));
  const named = templates.flatMap(
    (path) => readFileSync(`templates/${path}`, "utf8").match(/(?<=DIGIN\.)[\w.-]+/g) ?? [],
  );
  expect(reworded).toContain("Action.half");
  expect(named.filter((key) => reworded.includes(key))).toEqual([]);
});
