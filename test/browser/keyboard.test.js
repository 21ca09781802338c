import { expect, test } from "vitest";
import { read } from "../steps/api.js";
import { cardsOf, mainWindowOf, openTool, press, startTyping, textOf, type, windowOf } from "../steps/interface.js";
import { tableFor } from "./table-for.js";

test("the main job needs no mouse", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const { keyboard } = gm.page;
  async function tabTo(locator) {
    await locator.waitFor();
    for (let presses = 0; presses < 120; presses++) {
      if (await locator.evaluate((element) => element === document.activeElement)) return;
      await keyboard.press("Tab");
    }
    throw new Error(`Tab never reaches ${locator}`);
  }
  async function enter(locator) {
    await tabTo(locator);
    await keyboard.press("Enter");
    await table.settle();
  }
  const button = (kind, name) => windowOf(gm, kind).getByRole("button", { name });

  await enter(gm.control("dig-in-builder"));
  await expect.poll(() => gm.evaluate(() => document.activeElement.value)).toBe("trench");
  await keyboard.press("ArrowLeft");
  await enter(button("builder", /^Place/));
  expect(await read(gm, "worksOf")).toMatchObject([{ name: "Foxhole 1", condition: "site" }]);

  await gm.evaluate(() => canvas.tokens.placeables.find(({ document }) => document.name === "Sergeant").control());
  await enter(cardsOf(gm, "work").getByRole("button", { name: "Roll" }));
  await tabTo(windowOf(gm, "character").getByLabel("Skill total"));
  await gm.rolls(5);
  await keyboard.type("+40");
  await keyboard.press("Enter");
  await expect.poll(async () => (await read(gm, "worksOf"))[0].progress.pool).toBe(4);

  await keyboard.press("Escape");
  await windowOf(gm, "builder").waitFor();

  // Escape takes back what is being typed, then closes one page, and the focus goes back the way it came.
  const hasFocus = (locator) => expect.poll(() => locator.evaluate((element) => element === document.activeElement));
  const name = windowOf(gm, "builder").getByLabel("Name");
  await name.focus();
  await keyboard.type("Oops");
  await keyboard.press("Escape");
  await enter(button("builder", "Rules"));
  await keyboard.press("Escape");
  await hasFocus(button("builder", "Rules")).toBe(true);
  expect([await windowOf(gm, "reference").count(), await name.inputValue()]).toEqual([0, ""]);
  await keyboard.press("Escape");
  await hasFocus(gm.control("dig-in-builder")).toBe(true);

  await keyboard.press("Shift+G");
  await hasFocus(mainWindowOf(gm).getByRole("tab", { name: "Works" })).toBe(true);
  await keyboard.press("ArrowLeft");
  await keyboard.press("Enter");
  await enter(button("setup", "Place: Flag"));
  await enter(button("setup", "Begin the fight"));
  await expect.poll(() => read(gm, "sitrepOf")).toMatchObject({ score: 0, rate: 1, threshold: 8 });
});

test("a refused field keeps its text and stops the click that left it, and a long name is not lost", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await openTool(gm, "builder");
  const builder = windowOf(gm, "builder");
  await builder.getByRole("radio", { name: "House" }).check();
  await startTyping(builder.getByLabel("Capacity"), "2,5");
  await press(builder, "Build on this Region");
  await expect.poll(() => textOf(builder.getByRole("alert"))).toBe("“2,5” is not a whole number.");
  expect(await builder.getByLabel("Capacity").inputValue()).toBe("2,5");
  await type(builder.getByLabel("Capacity"), " +4 ");

  const name = builder.getByLabel("Name");
  await type(name, "x".repeat(81));
  await expect.poll(() => textOf(builder.getByRole("alert"))).toBe("That is 81 characters, and the limit is 80.");
  await press(builder, "Build on this Region");
  await table.settle();
  expect(await name.inputValue()).toBe("x".repeat(81));
  expect(await read(gm, "worksOf")).toEqual([]);
  // The next press must not be taken for the second half of a double click.
  await table.wait(400);
  await startTyping(name, "Mill");
  await press(builder, "Build on this Region");
  await expect.poll(() => read(gm, "worksOf")).toMatchObject([{ name: "Mill", plan: { building: { capacity: 4 } } }]);
});
