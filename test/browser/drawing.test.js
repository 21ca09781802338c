import { expect, test } from "vitest";
import { protectionOf, read, send, slowDown } from "../steps/api.js";
import { put } from "../steps/documents.js";
import {
  cardsOf,
  choose,
  expectNoWarnings,
  openTool,
  press,
  shut,
  textOf,
  type,
  windowOf,
} from "../steps/interface.js";
import { SANGAR } from "../steps/own-blueprint.js";
import { placeWork, plan, space, TRENCH, WALL } from "../steps/works.js";
import { tableFor } from "./table-for.js";

test.each([
  ["hex-rows", 14],
  ["gridless", 13],
])("on a %s scene of v%i a trench is drawn by clicks, with its price at the pointer", async (grid, generation) => {
  const [table, gm] = await tableFor({ grid, generation }, "gm");
  await put(gm, { Sergeant: space(8, 7), Gunner: space(12, 9) });
  await openTool(gm, "builder");
  await windowOf(gm, "builder").getByLabel("Already finished").check();
  await press(windowOf(gm, "builder"), "corner by corner");
  const [start, bend, end] = await gm.onScreen(space(8, 7), space(12, 7), space(12, 9));
  const { mouse } = gm.page;
  await table.wait(400);
  await mouse.dblclick(start.x, start.y);
  await mouse.click(bend.x, bend.y);
  await mouse.move(end.x, end.y, { steps: 3 });
  await gm.screenshot(`drawing-${grid}`);
  expect(await textOf(gm.page.locator(".dig-in-pin.dig-in-proposal"))).toBe("12 DoS");
  await mouse.dblclick(end.x, end.y);
  await windowOf(gm, "drawing").waitFor({ state: "detached" });
  await table.settle();
  expect([
    (await read(gm, "worksOf")).length,
    (await protectionOf(gm, "Sergeant")).cover,
    (await protectionOf(gm, "Gunner")).cover,
  ]).toEqual([1, 12, 12]);
  // No press reached the tokens under the line, and the map is itself again.
  expect([
    await gm.evaluate(() => canvas.tokens.controlled.length),
    await gm.page.locator(".application.sheet").count(),
  ]).toEqual([0, 0]);
  await shut(gm, "builder");
  await gm.select("Sergeant");
  expect(await gm.evaluate(() => canvas.tokens.controlled.length)).toBe(1);
  await expectNoWarnings(gm);
});

test("the other works and their windows are accessible and on screen", async () => {
  const [, gm, alice] = await tableFor({ grid: "hex-rows" }, "gm", "alice");
  const faults = [];
  async function inspect(kind) {
    const window = windowOf(gm, kind);
    await window.waitFor();
    await gm.screenshot(`more-${kind}`);
    const { y, height } = await window.boundingBox();
    faults.push(...(await gm.axe(window)), ...(y + height > 768 ? [`${kind} is off the screen`] : []));
  }
  await placeWork(gm, WALL, space(6, 1), { direction: 60, steps: [0, 0, 60, 60] });
  await placeWork(gm, plan("bunker", { sandbags: true }), space(8, 6), { name: "Bunker" });
  await placeWork(gm, { blueprint: "vehicle-pit" }, space(11, 8), { name: "Pit" });
  await placeWork(gm, { blueprint: "minefield" }, space(15, 6), { name: "Mines", side: "npc" });
  await placeWork(gm, { blueprint: "wire-belt" }, space(13, 0), { name: "Wire", steps: [0, 0, 60, 60, 60] });
  await placeWork(gm, { blueprint: "tank-traps" }, space(7, 10), { name: "Hedgehogs" });
  await placeWork(gm, TRENCH, space(3, 7), { name: "Bent", steps: [0, 0, 300, 300] });
  await put(gm, { Sergeant: space(6, 3), Gunner: space(8, 6), "Raider 1": space(9, 2) });
  await alice.select("Sergeant");
  await alice.hover("Raider 1");
  await alice.screenshot("more-map");

  await gm.evaluate(() => game.modules.get("dig-in").api.open("blast"));
  await type(windowOf(gm, "blast").getByLabel("Radius"), "3");
  await type(windowOf(gm, "blast").getByLabel("Damage"), "12");
  await gm.dropOnMap(windowOf(gm, "blast").locator(".dig-in-chip"), space(8, 3));
  await inspect("blast");
  const apply = await windowOf(gm, "blast").getByRole("button", { name: "Apply" }).boundingBox();
  expect(apply.y + apply.height).toBeLessThan(768);
  await press(windowOf(gm, "blast"), "Apply");
  faults.push(...(await gm.axe(cardsOf(gm, "blast"))));
  await shut(gm, "blast");
  await openTool(gm, "builder");
  await windowOf(gm, "builder").locator("summary").click();
  await windowOf(gm, "builder").getByRole("radio", { name: "Sandbag wall" }).check();
  await press(windowOf(gm, "builder"), "Keep this plan");
  await inspect("builder");
  await press(windowOf(gm, "builder"), "corner by corner");
  await gm.page.keyboard.press("ArrowRight");
  await inspect("drawing");
  await press(windowOf(gm, "drawing"), "Cancel");
  await send(gm, "saveToLibrary", { blueprints: [SANGAR] });
  await press(windowOf(gm, "builder"), "Your library");
  await windowOf(gm, "library").locator("summary").click();
  await inspect("library");
  await choose(windowOf(gm, "library").getByLabel("Start from"), "A copy of Bunker");
  await press(windowOf(gm, "library"), "New blueprint");
  await inspect("editor");
  expect(faults).toEqual([]);
});

test("a refused corner ends nothing, the keys outlast a pan, and a line is placed once under lag", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  await press(windowOf(gm, "builder"), "corner by corner");
  const [start, back, bend, end] = await gm.onScreen(space(8, 7), space(9, 7), space(12, 7), space(12, 9));
  const { mouse, keyboard } = gm.page;
  await table.wait(400);
  for (const { x, y } of [start, bend]) await mouse.click(x, y);
  await mouse.dblclick(back.x, back.y);
  await mouse.click(end.x, end.y);
  await mouse.click(end.x, end.y, { button: "right" });
  await keyboard.press("Backspace");
  await slowDown(gm, 700);
  await mouse.dblclick(bend.x, bend.y);
  await gm.page.waitForTimeout(450);
  await keyboard.press("Enter");
  await windowOf(gm, "drawing").waitFor({ state: "detached" });
  await table.wait(2500);
  expect((await read(gm, "worksOf")).map(({ plan }) => plan.length)).toEqual([5]);
});
