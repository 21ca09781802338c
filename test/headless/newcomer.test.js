// New features must cost a newcomer nothing, so the gestures of the two main jobs are counted.
import { expect, test } from "vitest";
import { cardsOf, markOn, openTool, press, recordGestures, roll, startTyping, windowOf } from "../steps/interface.js";
import { FORTIFY, scoreOf } from "../steps/sitrep.js";
import { tableFor } from "./table-for.js";

/** Plays a job, and returns the gestures that the GM and the player made. */
async function gesturesOf(play) {
  const [, ...clients] = await tableFor({}, "gm", "alice");
  for (const client of clients) await client.evaluate(recordGestures);
  await play(...clients);
  const gm = await clients[0].evaluate(() => globalThis.gestures);
  const player = await clients[1].evaluate(() => globalThis.gestures);
  return { gm, player };
}

async function digFoxhole(gm, alice) {
  const place = { i: 5, j: 14 };
  await openTool(gm, "builder");
  await windowOf(gm, "builder").getByRole("radio", { name: "Foxhole" }).check();
  await gm.dropOnMap(windowOf(gm, "builder").locator("[draggable=true]"), place);

  await press(cardsOf(alice, "work"), "Roll");
  await startTyping(windowOf(alice, "character").getByLabel("Skill total"), "40");
  await alice.rolls(21);
  await roll(windowOf(alice, "character"));
  await alice.table.wait(400);
  await press(cardsOf(alice, "work"), "Finish");
  await alice.moveToken("Sergeant", place);
  await expect.poll(() => markOn(alice, "Sergeant")).toMatch(/^Cover 8/);
}

async function scoreFirstRound(gm, alice) {
  await press(await gm.tab("combat"), "Next Round");
  await scoreOf(alice).toMatch(/^[1-9] of 8$/);
}

async function fortifyByHand(gm, alice) {
  await openTool(gm, "sitrep");
  const setup = windowOf(gm, "setup");
  for (const place of Object.values(FORTIFY)) await gm.dropOnMap(setup.locator("[draggable=true]").first(), place);
  await press(setup, "Begin the fight");
  await scoreFirstRound(gm, alice);
}

async function fortifyLaidOut(gm, alice) {
  await openTool(gm, "sitrep");
  await press(windowOf(gm, "setup"), "Lay it out");
  await press(windowOf(gm, "setup"), "Begin the fight");
  await scoreFirstRound(gm, alice);
}

test.each([
  ["a foxhole with a soldier in it", 3, 6, digFoxhole],
  ["a Fortify's first round with dragged objectives", 7, 0, fortifyByHand],
  ["a Fortify's first round that is laid out", 5, 0, fortifyLaidOut],
])("%s takes the GM %i gestures and the player %i", async (_, gmCount, playerCount, play) => {
  const { gm, player } = await gesturesOf(play);
  expect(gm, gm.join("\n")).toHaveLength(gmCount);
  expect(player, player.join("\n")).toHaveLength(playerCount);
});
