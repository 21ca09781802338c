// What has been added since the first release must cost a newcomer nothing. Both builds are played, and the pages count.
import { expect, test } from "vitest";
import { cardsOf, markOn, openTool, press, roll, startTyping, windowOf } from "../steps/interface.js";
import { releaseFolder } from "../steps/releases.js";
import { FORTIFY, scoreOf } from "../steps/sitrep.js";
import { tableFor } from "./table-for.js";

const FIRST_RELEASE = releaseFolder("943cc18");

/** A press or a drag is one gesture, and so is filling in a field or picking from a list. */
function recordGestures() {
  globalThis.gestures = [];
  const note = (deed, { ariaLabel, name, value, textContent }) =>
    globalThis.gestures.push(`${deed} ${ariaLabel || (name ? `${name} ${value}` : textContent.trim().split("\n")[0])}`);
  const hear = (type, listener) => document.addEventListener(type, ({ target }) => listener(target), true);
  hear("pointerdown", (target) => note("press", target.closest("button, input, [draggable=true]") ?? target));
  hear("change", (target) => target.matches("[type=text], textarea, select") && note("fill in", target));
}

/** The gestures of the GM and of a player, in one build. */
async function gesturesOf(play, dist) {
  const [, ...clients] = await tableFor({ dist }, "gm", "alice");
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

async function scoreFirstRound(gm, alice, ...buttons) {
  const tracker = await gm.tab("combat");
  for (const button of [...buttons, "Next Round"]) await press(tracker, button);
  await scoreOf(alice).toMatch(/^[1-9] of 8$/);
}

/** A combat of one token is the least that the first release needs. */
async function fortifyByHand(gm, alice) {
  await openTool(gm, "sitrep");
  const setup = windowOf(gm, "setup");
  for (const place of Object.values(FORTIFY)) await gm.dropOnMap(setup.locator("[draggable=true]").first(), place);
  await press(setup, "Start the sitrep");
  await press(await gm.openHud("Sergeant"), "Toggle Combat State");
  await scoreFirstRound(gm, alice, "Begin Combat");
}

async function fortifyLaidOut(gm, alice) {
  await openTool(gm, "sitrep");
  await press(windowOf(gm, "setup"), "Lay it out");
  await press(windowOf(gm, "setup"), "Begin the fight");
  await scoreFirstRound(gm, alice);
}

const listed = (now, then) => JSON.stringify({ now, then }, null, 2);

function expectNoMore(now, then) {
  for (const who of ["gm", "player"]) expect(now[who].length, listed(now, then)).toBeLessThanOrEqual(then[who].length);
}

test("a foxhole with a soldier in it takes the GM and the player no more gestures than in the first release", async () => {
  const then = await gesturesOf(digFoxhole, FIRST_RELEASE);
  expect(then.player).toContainEqual(expect.stringMatching(/^fill in/));
  expectNoMore(await gesturesOf(digFoxhole), then);
});

test("a Fortify's first round takes no more gestures than in the first release, and fewer if it is laid out", async () => {
  const then = await gesturesOf(fortifyByHand, FIRST_RELEASE);
  expectNoMore(await gesturesOf(fortifyByHand), then);
  const laidOut = await gesturesOf(fortifyLaidOut);
  expectNoMore(laidOut, then);
  expect(laidOut.gm.length, listed(laidOut, then)).toBeLessThan(then.gm.length);
});
