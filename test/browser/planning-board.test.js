import { expect, test } from "vitest";
import { send } from "../steps/api.js";
import { startReadyMade } from "../steps/defences.js";
import { withSkills } from "../steps/documents.js";
import { cardsOf, press, shows, type } from "../steps/interface.js";
import { addVillagers, assignmentsOn, openPlanning, planningOf, rowOf, VILLAGERS } from "../steps/preparation.js";
import { FOXHOLE, placeSite, plan } from "../steps/works.js";
import { tableFor } from "./table-for.js";

async function atDusk() {
  const [table, gm, alice] = await tableFor({ edit: withSkills, players: 6 }, "gm", "alice");
  await placeSite(gm, "North trench", plan("trench", { sandbags: true }), { i: 1, j: 13 });
  await placeSite(gm, "South trench", plan("trench", { sandbags: true, "half-time": true }), { i: 9, j: 13 });
  await placeSite(gm, "Listening post", FOXHOLE, { i: 6, j: 15 });
  const board = await openPlanning(gm);
  await type(board.getByLabel("Hours each", { exact: true }), "10");
  await type(board.getByLabel("Sandbags"), "3");
  await table.settle();
  await press(cardsOf(alice, "preparation"), "Open the plan");
  return { table, gm, alice };
}

test("shifts are assigned and moved by drag, and by the keyboard alone", async () => {
  const { table, alice } = await atDusk();
  const board = planningOf(alice);
  await board.locator(".dig-in-name", { hasText: "Gunner" }).first().dragTo(rowOf(alice, "North trench").locator("th"));
  await table.settle();
  expect(await assignmentsOn(alice)).toEqual(["Gunner North trench 1"]);
  await board
    .locator(".dig-in-booked")
    .dragTo(rowOf(alice, "Listening post").locator("th"), { sourcePosition: { x: 3, y: 3 } });
  await table.settle();
  expect(await assignmentsOn(alice)).toEqual(["Gunner Listening post 1"]);

  await board.getByRole("button", { name: "Assign Sergeant to North trench" }).focus();
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "Space", "ArrowRight", "Tab", "Enter", "ArrowUp", "Enter"]) {
    await alice.page.keyboard.press(key);
    await table.settle();
  }
  expect(await assignmentsOn(alice)).toEqual([
    "Gunner South trench 1",
    "Sergeant Listening post 1",
    "Sergeant North trench 1",
  ]);
});

test("four PCs and thirty villagers fit the window, and a long search shows its progress and can be stopped", async () => {
  const [table, gm] = await tableFor({ system: "dnd5e", edit: addVillagers }, "gm");
  await gm.page.setViewportSize({ width: 1366, height: 768 });
  await send(gm, "setPreparation", { hours: 60 });
  await send(gm, "enlistBuilders", { tokens: VILLAGERS });
  for (const row of [3, 5, 7]) await placeSite(gm, `Wall ${row}`, plan("palisade"), { i: row, j: 13 });
  const board = await openPlanning(gm);
  // This clock runs so fast that every slice of the search ends after one step.
  await gm.evaluate(() => {
    let now = performance.now();
    performance.now = () => (now += 1000);
  });
  await press(board, "Suggest who works where");
  await expect
    .poll(() => board.getByRole("progressbar", { name: "Looking for the best shifts" }).getAttribute("value"))
    .toMatch(/^0\./);
  await gm.page.waitForTimeout(400);
  await press(board, "Stop looking");
  await gm.evaluate(() => delete performance.now);
  await table.wait(400);
  await press(board, "Suggest who works where");
  await shows(board).toContain("Expect to finish about 3 of 3 works.");
  await table.wait(400);
  await press(board, "Use the suggested shifts");
  await table.settle();
  const overflow = await board.locator(".dig-in-roster").evaluate((roster) => roster.scrollWidth - roster.clientWidth);
  const { x, y, width, height } = await board.boundingBox();
  expect([overflow, x + width <= 1366, y + height <= 768]).toEqual([0, true, true]);
});

test("the builders' names stay in view at the foot of a long plan", async () => {
  const [, gm] = await tableFor({}, "gm");
  await startReadyMade(gm);
  await rowOf(gm, "Roadblock").scrollIntoViewIfNeeded();
  const isInView = (name) => {
    const { x, y, width, height } = name.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === name;
  };
  expect(await planningOf(gm).locator(".dig-in-name").first().evaluate(isInView)).toBe(true);
});
