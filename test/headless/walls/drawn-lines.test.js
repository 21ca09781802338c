import { expect, test } from "vitest";
import { protectionOf, read, refusalOf, send, spotAt } from "../../steps/api.js";
import { put } from "../../steps/documents.js";
import {
  cardsOf,
  expectNoWarnings,
  figuresIn,
  lastWarning,
  openTool,
  press,
  textOf,
  windowOf,
} from "../../steps/interface.js";
import { FOXHOLE, space, tilesAt, TRENCH } from "../../steps/works.js";
import { tableFor } from "../table-for.js";

const keys = async ({ page }, ...all) => {
  for (const key of all) await page.keyboard.press(key);
};

async function startDrawing(client, blueprint) {
  await client.select("Sergeant");
  await openTool(client, "builder");
  if (blueprint) await windowOf(client, "builder").locator("summary").click();
  await windowOf(client, "builder")
    .getByRole("radio", { name: blueprint ?? "Trench" })
    .check();
  await press(windowOf(client, "builder"), "corner by corner");
  return windowOf(client, "drawing");
}

test("a bent trench is drawn by keyboard with its price in view, and is one work", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const drawing = await startDrawing(gm);
  await keys(gm, ...Array(4).fill("ArrowRight"), "ArrowDown", "ArrowDown", "ArrowDown", "Backspace");
  expect(await textOf(drawing)).toContain("7 spaces long.");
  expect(await figuresIn(drawing)).toBe("12 8 7 12 –");
  await keys(gm, "ArrowUp");
  await lastWarning(gm).toBe("A line cannot double back or run into itself.");
  await keys(gm, "Enter");
  const [{ id: work, plan }, another] = await read(gm, "worksOf");
  expect([plan.length, another, await drawing.count(), await gm.page.locator(".dig-in-outline").count()]).toEqual([
    7,
    undefined,
    0,
    0,
  ]);
  await send(gm, "finishWork", { work, outright: true });
  await put(gm, { Gunner: space(6, 4), Medic: space(5, 3) });
  const covers = async () =>
    Promise.all(["Sergeant", "Gunner", "Medic"].map(async (name) => (await protectionOf(gm, name))?.cover));
  expect([await covers(), tilesAt(table, "trench-floor-finished").length]).toEqual([[12, 12, undefined], 6]);

  await send(gm, "moveWork", { work, spot: await spotAt(gm, space(8, 0)), direction: 90 });
  expect(await covers()).toEqual([undefined, 12, undefined]);
  await send(gm, "replan", { work, plan: { blueprint: "trench", addons: { concealment: true } } });
  expect((await read(gm, "worksOf"))[0]).toMatchObject({ plan: { length: 7 }, progress: { dos: 4 } });
  expect(
    await refusalOf(gm, "replan", { work, plan: { blueprint: "trench", length: 9, addons: { concealment: true } } }),
  ).toBe("other-length");
});

test.each(["hex-rows", "hex-columns", "gridless"])(
  "on a %s scene the arrow keys draw a wall round a corner",
  async (grid) => {
    const [table, gm] = await tableFor({ grid }, "gm");
    await startDrawing(gm, "Sandbag wall");
    await keys(gm, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
    await expectNoWarnings(gm);
    expect([(await read(gm, "worksOf"))[0].plan.length, tilesAt(table, "bags-site").length]).toEqual([7, 7]);
  },
);

test("a player proposes a drawn line, which the GM accepts as it was drawn", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await send(gm, "setPreparation", { hours: 10 });
  await startDrawing(alice, "Wire belt");
  await keys(alice, "ArrowRight", "ArrowDown", "Enter");
  expect(await textOf(cardsOf(gm, "preparation"))).toContain("Wire belt of 3 spaces: 3 DoS");
  await press(cardsOf(gm, "preparation"), "Accept");
  expect(table.scene().regions.at(-1).shapes[0].points).toEqual([
    200, 300, 300, 300, 300, 400, 400, 400, 400, 200, 200, 200,
  ]);
});

test.each([
  ["tangled", { steps: [0, 90, 180, 270] }],
  ["tangled", { steps: [0, 135] }],
  ["tangled", { steps: [45, 315, 225, 135, 135] }],
  ["rules.not-drawable", { steps: [0], plan: FOXHOLE }],
  ["bad-argument", { steps: [0], plan: { ...TRENCH, length: 9 } }],
  ["too-long", { steps: Array(60).fill(0) }],
  [null, { steps: [0, 0, 90, 180, 180] }],
])("%s: %j", async (code, args) => {
  const [, gm] = await tableFor({}, "gm");
  expect(
    await refusalOf(gm, "placeWork", { name: "A", plan: TRENCH, spot: await spotAt(gm, space(6, 6)), ...args }),
  ).toBe(code);
});
