import { expect, test } from "vitest";
import { crawl } from "./crawl.js";
import { isWhole, untranslatedOn } from "./untranslated.js";
import { worlds } from "./worlds.js";

/** A redraw matches elements by their keys, so a key that is used twice in a panel leaves a stale element behind. */
const listRepeatedKeys = ({ page: { window } }) =>
  [...window.document.querySelectorAll(".dig-in-body")].flatMap((body) =>
    [...body.querySelectorAll("[data-key]")]
      .map(({ dataset }) => `the key ${dataset.key} is used twice`)
      .filter((key, at, all) => all.indexOf(key) !== at),
  );
const listFaultsOn = (client) => [...untranslatedOn(client), ...listRepeatedKeys(client)];

const WORLDS = await worlds();
const byGm = await crawl(Object.values(WORLDS), ["gm"], listFaultsOn);
const byPlayer = await crawl([WORLDS.paused], ["gm", "alice"], listFaultsOn);

test("the crawl finds buttons in windows, questions, cards, the HUD and the settings", () => {
  const some = [
    "work strike",
    "work undoHit",
    "scoreboard round",
    "ask cancel",
    "card roll",
    "interact",
    "dig-in.readyMade",
  ];
  expect(byGm.map(({ kind }) => kind)).toEqual(expect.arrayContaining(some));
  expect(byPlayer.map(({ kind }) => kind)).toContain("character reroll");
});

test.each([
  ["the GM's", byGm],
  ["a player's", byPlayer],
])("on every button of %s, the second click of a quick or slow double click does nothing", (_, found) => {
  for (const { kind, once, repeated } of found) expect.soft(repeated, kind).toEqual({ ...once, errors: [] });
});

test("every enabled button has an effect, unless it is already the chosen one", () => {
  const dead = [...byGm, ...byPlayer].filter(({ effects, wasChosen }) => effects.length === 0 && !wasChosen);
  expect(dead.map(({ kind }) => kind)).toEqual([]);
});

test("every text on every screen is one whole string of the viewer's own language, and no key is repeated", () => {
  expect([...new Set([...byGm, ...byPlayer].flatMap(({ seen }) => seen))]).toEqual([]);
});

test("English, and strings that are glued together, would be found", () => {
  expect(["⟦а⟧", "⟦а Bob ⟦б⟧⟧", "Bob и ⟦а⟧", "+10"].filter((text) => !isWhole(text, ["Bob"]))).toEqual([]);
  expect(["Roll", "⟦а⟧ ⟦б⟧", "⟦а⟧.", "⟦а⟧: 3", "⟦Bob and Bob⟧"].filter((text) => isWhole(text, ["Bob"]))).toEqual([]);
});
