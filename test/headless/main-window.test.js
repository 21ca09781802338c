import { expect, test } from "vitest";
import { read, send } from "../steps/api.js";
import {
  answer,
  goBack,
  goTo,
  mainWindowOf,
  openTool,
  openWindows,
  press,
  shows,
  startTyping,
  textOf,
  windowOf,
} from "../steps/interface.js";
import { begin } from "../steps/sitrep.js";
import { FOXHOLE, openWork, placeSite, placeWork, TRENCH } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

const openPage = (client, name) => client.evaluate((page) => game.modules.get("dig-in").api.open(page), name);
const tabsOf = (client) => textOf(mainWindowOf(client).getByRole("tab"));

async function pressShiftG(client) {
  // Foundry runs no keybinding while a field has the focus.
  await client.evaluate(() => document.activeElement.blur());
  await client.page.keyboard.press("Shift+G");
  await client.table.settle();
}

test("the GM's tabs are in the order of an evening, and a player has only those that are of use", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  for (const client of [gm, alice]) await openTool(client, "builder");
  expect([await tabsOf(gm), await tabsOf(alice)]).toEqual(["Works Plan Enemy Sitrep", "Character Works"]);
  expect(await alice.control("dig-in-enemy").count()).toBe(0);
  await send(gm, "setPreparation", { hours: 4 });
  expect(await tabsOf(alice)).toBe("Character Works Plan");
});

test("every name of api.open shows its page in the one window", async () => {
  const [table, gm] = await tableFor({}, "gm");
  for (const name of ["builder", "works", "board", "library", "volley", "blast", "zones", "waves", "sitrep"]) {
    await openPage(gm, name);
    await table.settle();
    expect(await openWindows(gm)).toEqual([name === "sitrep" ? "setup" : name]);
  }
});

test.each([
  ["before a sitrep", () => undefined, "setup"],
  ["during a sitrep", begin, "running"],
])("%s, every page is at most two clicks from the scene controls", async (_, prepare, sitrepPage) => {
  const [table, gm] = await tableFor({}, "gm");
  await prepare(gm);
  const reached = new Set();
  const secondClicks = mainWindowOf(gm).locator(".dig-in-navigation button");
  for (const tool of ["builder", "works", "enemy", "sitrep"]) {
    await openTool(gm, tool);
    for (let index = 0, count = await secondClicks.count(); index < count; index++) {
      await openTool(gm, tool);
      await secondClicks.nth(index).click();
      await table.settle();
      reached.add(await mainWindowOf(gm).getAttribute("data-panel"));
    }
  }
  expect(reached).toEqual(
    new Set(["builder", "works", "library", "board", "waves", "volley", "blast", sitrepPage, "zones"]),
  );
});

test("the keybinding opens the window where it was last used, and closes it", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await pressShiftG(gm);
  await goTo(gm, "Enemy", "Blast");
  await pressShiftG(gm);
  expect(await openWindows(gm)).toEqual([]);
  for (const client of [gm, alice]) await pressShiftG(client);
  expect([await openWindows(gm), await openWindows(alice)]).toEqual([["blast"], ["character"]]);
});

test("a work and the rules open inside the window, and Back retraces the way", async () => {
  const [, gm] = await tableFor({}, "gm");
  await placeWork(gm, TRENCH, { i: 5, j: 5 });
  await press(await openWork(gm), "Rules");
  for (const page of ["reference", "work"]) {
    expect(await openWindows(gm)).toEqual([page]);
    await goBack(gm);
  }
  expect(await openWindows(gm)).toEqual(["works"]);
});

test("the builder keeps its choices through another tab and through Escape", async () => {
  const [, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  await builder.getByLabel("Firing step").check();
  await startTyping(builder.getByLabel("Name"), "Long ditch");
  await goTo(gm, "Plan");
  await gm.page.keyboard.press("Escape");
  expect(await openWindows(gm)).toEqual([]);
  await openTool(gm, "builder");
  expect(await builder.getByLabel("Firing step").isChecked()).toBe(true);
  expect(await builder.getByLabel("Name").inputValue()).toBe("Long ditch");
});

test("a tab asks before it discards an editor's changes, even when the rules lie over the editor", async () => {
  const [, gm] = await tableFor({}, "gm");
  await placeSite(gm, "Alpha", TRENCH, { i: 5, j: 5 });
  await press(await openWork(gm), "Change the add-ons");
  await windowOf(gm, "plan").getByLabel("Firing step").check();
  await press(windowOf(gm, "plan"), "Rules");
  await goTo(gm, "Enemy");
  await answer(gm, "Keep editing");
  await goBack(gm);
  expect(await windowOf(gm, "plan").getByLabel("Firing step").isChecked()).toBe(true);
  await goTo(gm, "Enemy");
  await answer(gm, "Discard the changes");
  expect(await openWindows(gm)).toEqual(["waves"]);
});

test("Escape asks before it discards a line that is being drawn", async () => {
  const [, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  await press(windowOf(gm, "builder"), "corner by corner");
  for (const key of ["ArrowRight", "ArrowRight", "Escape"]) await gm.page.keyboard.press(key);
  await answer(gm, "Keep editing");
  await press(windowOf(gm, "drawing"), "Done");
  expect(await read(gm, "worksOf")).toMatchObject([{ plan: { length: 3 } }]);
  expect(await openWindows(gm)).toEqual(["builder"]);
});

test("a roll that is asked for waits behind the question that the GM is answering", async () => {
  const [, gm] = await tableFor({}, "gm");
  const work = await placeSite(gm, "Alpha", FOXHOLE, { i: 5, j: 5 });
  await press(await openWork(gm), "Demolish");
  await send(gm, "callForTests", { work, tokens: [idFor("Guardsman 1")] });
  expect(await openWindows(gm)).toEqual(["work", "ask"]);
  await answer(gm, "Cancel");
  expect(await openWindows(gm)).toEqual(["work", "rolls"]);
});

test("the window follows the GM to another scene, and acts on that one", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  await gm.viewScene("Camp");
  await press(windowOf(gm, "builder"), "Place: ");
  await table.settle();
  const countWorks = ({ regions }) => regions.filter(({ flags }) => flags?.["dig-in"]?.work).length;
  expect(table.world.scenes.map(countWorks)).toEqual([0, 1]);
});

test("a player's Character tab follows them to another scene", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeSite(gm, "Alpha", FOXHOLE, { i: 5, j: 5 });
  await pressShiftG(alice);
  await shows(windowOf(alice, "character")).toContain("Alpha");
  await gm.evaluate(async () => void (await game.scenes.getName("Camp").activate()));
  await gm.table.settle();
  await shows(mainWindowOf(alice)).not.toContain("Alpha");
});
