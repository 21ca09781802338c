import { expect, test } from "vitest";
import { crawl } from "./crawl.js";
import { isWhole, untranslatedOn } from "./untranslated.js";
import { worlds } from "./worlds.js";

const WORLDS = await worlds();
const byGm = {
  30: await crawl(Object.values(WORLDS), ["gm"], 30, untranslatedOn),
  200: await crawl([WORLDS.fighting, WORLDS.paused], ["gm"], 200),
};
const byPlayer = await crawl([WORLDS.paused], ["gm", "alice"], 30, untranslatedOn);

test("the crawl finds buttons in windows, questions, cards, the HUD and the settings", () => {
  const some = [
    "work strike",
    "work undoHit",
    "scoreboard round",
    "ask cancel",
    "card roll",
    "interact",
    "dig-in.sample",
  ];
  for (const found of Object.values(byGm)) expect(found.map(({ kind }) => kind)).toEqual(expect.arrayContaining(some));
  expect(byPlayer.map(({ kind }) => kind)).toContain("character reroll");
});

test.each([
  ["the GM's", 30, byGm[30]],
  ["the GM's", 200, byGm[200]],
  ["a player's", 30, byPlayer],
])("on every button of %s, a second click after %i ms does nothing", (_, __, found) => {
  for (const { kind, once, twice } of found) expect.soft(twice, kind).toEqual({ ...once, errors: [] });
});

test("every text on every screen is one whole string of the viewer's own language", () => {
  expect([...new Set([...byGm[30], ...byPlayer].flatMap(({ seen }) => seen))]).toEqual([]);
});

test("English, and strings that are glued together, would be found", () => {
  expect(["⟦а⟧", "⟦а Bob ⟦б⟧⟧", "Bob и ⟦а⟧", "+10"].filter((text) => !isWhole(text, ["Bob"]))).toEqual([]);
  expect(["Roll", "⟦а⟧ ⟦б⟧", "⟦а⟧.", "⟦а⟧: 3", "⟦Bob and Bob⟧"].filter((text) => isWhole(text, ["Bob"]))).toEqual([]);
});
