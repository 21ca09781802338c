import { expect, test } from "vitest";
import { textOf, type } from "../steps/interface.js";
import { openWork, placeWork, TRENCH } from "../steps/works.js";
import { tableFor } from "./table-for.js";

/** As v14 puts a window on another screen. Firefox then gives its nodes the prototypes of that other window. */
const detach = (window) =>
  window.evaluate((frame) => {
    const screen = Object.assign(document.createElement("iframe"), { id: "second-screen" });
    screen.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; z-index: 9000";
    document.body.append(screen);
    frame.removeAttribute("style");
    screen.contentDocument.body.append(frame);
    for (const node of frame.querySelectorAll("*")) {
      Object.setPrototypeOf(node, screen.contentWindow[node.constructor.name].prototype);
    }
  });

test("a window can be minimised, and works on a second screen", async () => {
  const [, gm] = await tableFor({ generation: 14 }, "gm");
  await placeWork(gm, TRENCH, { i: 5, j: 5 });
  const window = await openWork(gm);
  for (const visible of [false, true]) {
    await window.locator(".window-title").dblclick();
    expect(await window.locator(".window-content").isVisible()).toBe(visible);
  }

  await detach(window);
  const screen = gm.page.frameLocator("#second-screen");
  await screen.getByText("Move or turn").click();
  await type(screen.getByLabel("Name"), "Bravo");
  await expect.poll(() => textOf(screen.locator(".window-title"))).toBe("Bravo");
  await screen.getByRole("button", { name: "Turn clockwise" }).dblclick();
  await expect.poll(() => gm.table.scene().regions.at(-1).flags["dig-in"].laid.direction).toBe(45);
  await gm.table.settle();
  expect(gm.table.scene().regions.at(-1).flags["dig-in"].laid.direction).toBe(45);
});
