// With a real mouse, the second click of a pair lands on whatever is under the pointer by then.
import { expect, test } from "vitest";
import { contribute, d100, protectionOf, read } from "../steps/api.js";
import { makeCombat, put, withSkills } from "../steps/documents.js";
import { fromSheet, hudAction, lastWarning, openTool, press, shut, type, windowOf } from "../steps/interface.js";
import { begin, boardOf, toolsOf } from "../steps/sitrep.js";
import { openWork, placeSite, testsOf, TRENCH } from "../steps/works.js";
import { tableFor } from "./table-for.js";

const AT = { i: 9, j: 8 };

/**
 * Runs in the page. A busy machine can stretch the gap between two clicks, so the timer that ends a double click is
 * held until `releaseTimers` is called. The headless tests check that timer's length.
 */
function holdDoubleClickTimer() {
  const [set, held] = [globalThis.setTimeout, []];
  globalThis.setTimeout = (action, ms, ...args) =>
    ms > 250 && ms < 500 ? void held.push(action) : set(action, ms, ...args);
  globalThis.releaseTimers = () => {
    globalThis.setTimeout = set;
    for (const action of held) action();
  };
}

async function clickTwice({ page, table }, button, gap) {
  await button.hover();
  if (gap < 250) await page.evaluate(holdDoubleClickTimer);
  await page.mouse.down();
  await page.mouse.up();
  await page.waitForTimeout(gap);
  await page.mouse.down();
  await page.mouse.up();
  if (gap < 250) await page.evaluate(() => globalThis.releaseTimers());
  await table.settle();
}

const named = (within, name) => within.getByRole("button", { name, exact: true }).first();

test.each([30, 200])("two clicks %i ms apart are one act, and two that are meant are two", async (gap) => {
  const [, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
  const work = await placeSite(gm, "Alpha", TRENCH, AT);
  await alice.rolls(5, 95);
  await clickTwice(alice, named(await fromSheet(alice, "Sergeant"), "Roll"), gap);
  expect(await testsOf(gm)).toMatchObject([{ roll: 5, target: 40, dos: 4 }]);

  await contribute(gm, work, "Gunner", d100(20));
  const window = await openWork(gm);
  await clickTwice(gm, named(window, "Remove this test"), gap);
  expect(await testsOf(gm)).toMatchObject([{ name: "Gunner" }]);

  await press(window, "Finish it for free");
  await shut(gm, "work");
  await put(gm, { Gunner: AT });
  await hudAction(gm, "Gunner", "Take a hit");
  await type(windowOf(gm, "hit").getByLabel("Damage"), "20");
  await clickTwice(gm, named(windowOf(gm, "hit"), "Shot"), gap);
  expect(await protectionOf(gm, "Gunner")).toMatchObject({ cover: 11 });
  await clickTwice(gm, named(windowOf(gm, "hit"), "Shot"), 600);
  expect(await protectionOf(gm, "Gunner")).toMatchObject({ cover: 9 });
  await shut(gm, "hit");
  await clickTwice(gm, named(await openWork(gm), "Undo the last hit (Gunner)"), gap);
  expect(await protectionOf(gm, "Gunner")).toMatchObject({ wear: 2 });
});

test("Enter that is held on a button presses it once, and in an empty question it says what is missing", async () => {
  const [, gm] = await tableFor({}, "gm");
  await begin(gm);
  await named(boardOf(gm), "Give Gate to the enemy").focus();
  for (const wait of [500, 500, 0]) {
    await gm.page.keyboard.down("Enter");
    await gm.page.waitForTimeout(wait);
  }
  await gm.page.keyboard.up("Enter");
  await gm.table.settle();
  expect((await read(gm, "sitrepOf")).events).toHaveLength(1);

  await press(await toolsOf(gm), "Adjust the score");
  await gm.table.settle();
  await gm.page.keyboard.press("Enter");
  await lastWarning(gm).toBe("Type a number first.");
  expect(await windowOf(gm, "ask").count()).toBe(1);
});

test("a list that shows its first option still shows it after a redraw", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await makeCombat(gm, ["Sergeant"], { scene: "Camp" });
  await openTool(gm, "sitrep");
  const setup = windowOf(gm, "setup");
  const chosen = () => setup.locator("select[name=combat]").evaluate((list) => list.selectedIndex);
  expect(await chosen()).toBe(0);
  await type(setup.getByLabel("Stakes"), "The farm.");
  await table.settle();
  expect(await chosen()).toBe(0);
});
