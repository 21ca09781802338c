import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CARD_PARTIALS } from "../../src/foundry/interface/templates.js";

test("the partials that are loaded for the cards and the scoreboard are just those that they use", () => {
  const cards = readdirSync("templates/cards").map((file) => `cards/${file}`);
  const files = [...cards, "scoreboard.hbs", ...CARD_PARTIALS.map((name) => `parts/${name}.hbs`)];
  const used = files.flatMap((file) => [...readFileSync(`templates/${file}`, "utf8").matchAll(/{{#?> dig-in\.(\w+)/g)]);
  expect(new Set(used.map(([, name]) => name))).toEqual(new Set(CARD_PARTIALS));
});
