import { expect, test } from "vitest";
import { openTool, windowOf } from "../steps/interface.js";
import { placeZone } from "../steps/sitrep.js";
import { tableFor } from "./table-for.js";

test("on v13 a zone is dragged and resized by its handles, which only the arranging GM has, and Escape gives up", async () => {
  const [table, gm, alice] = await tableFor({ generation: 13 }, "gm", "alice");
  await placeZone(gm, "control", { i: 6, j: 12 }, 2, "Hill");
  const handle = (client, kind) => client.page.locator(`[data-handle=${kind}]`);
  expect([await handle(gm, "move").isVisible(), await handle(alice, "move").count()]).toEqual([false, 0]);
  await openTool(gm, "sitrep");
  const { mouse, keyboard } = gm.page;
  const space = (await gm.page.locator(".dig-in-zone path").boundingBox()).width / 2.07;

  async function drag(kind, columns, rows, before = () => {}) {
    const { x, y, width, height } = await handle(gm, kind).boundingBox();
    await mouse.move(x + width / 2, y + height / 2);
    await mouse.down();
    await mouse.move(x + width / 2 + columns * space, y + height / 2 + rows * space, { steps: 4 });
    await gm.page.locator(".dig-in-outline").waitFor({ state: "attached" });
    await before();
    await mouse.up();
    await table.settle();
    const [left, top, , , right, bottom] = table.scene().regions.at(-1).shapes[0].points;
    return [left, top, right, bottom];
  }
  expect(await drag("move", 2, -1)).toEqual([1400, 500, 1600, 700]);
  expect(await drag("resize", 1, 2)).toEqual([1400, 500, 1700, 900]);
  expect(await drag("move", -2, 0, () => keyboard.press("Escape"))).toEqual([1400, 500, 1700, 900]);
  expect([await windowOf(gm, "setup").count(), await gm.page.locator(".dig-in-outline").count()]).toEqual([1, 0]);
});
