import { expect, test } from "vitest";
import { withSkills } from "../steps/documents.js";
import { cardsOf, press, type } from "../steps/interface.js";
import { assignmentsOn, openPlanning, planningOf, rowOf } from "../steps/preparation.js";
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
