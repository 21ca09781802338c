import { expect, test } from "vitest";
import { read } from "../steps/api.js";
import { openTool, windowOf } from "../steps/interface.js";
import { tableFor } from "./table-for.js";

test("a window gives way to the map while something is dragged from it", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  const { mouse } = gm.page;
  await builder.locator("[draggable=true] img").hover();
  await mouse.down();
  await mouse.move(400, 300, { steps: 4 });
  await expect.poll(() => builder.evaluate((window) => getComputedStyle(window).pointerEvents)).toBe("none");
  await mouse.move(300, 300, { steps: 4 });
  await mouse.up();
  await table.settle();
  expect(await read(gm, "worksOf")).toHaveLength(1);
  expect(await builder.evaluate((window) => getComputedStyle(window).opacity)).toBe("1");
});
