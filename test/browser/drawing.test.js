import { expect, test } from "vitest";
import { protectionOf, read, slowDown } from "../steps/api.js";
import { put } from "../steps/documents.js";
import { expectNoWarnings, openTool, press, shut, textOf, windowOf } from "../steps/interface.js";
import { space } from "../steps/works.js";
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
