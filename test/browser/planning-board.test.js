import { expect, test } from "vitest";
import { send, spotAt } from "../steps/api.js";
import { withSkills } from "../steps/documents.js";
import { cardsOf, press, type } from "../steps/interface.js";
import { assignmentsOn, onBoard, openPlanning, planningOf, rowOf } from "../steps/preparation.js";
import { FOXHOLE, placeSite, plan } from "../steps/works.js";
import { tableFor } from "./table-for.js";

async function atDusk() {
  const [table, gm, alice] = await tableFor({ edit: withSkills, players: 6 }, "gm", "alice");
  await placeSite(gm, "North trench", plan("trench", { sandbags: true }), { i: 1, j: 13 });
  await placeSite(gm, "South trench", plan("trench", { sandbags: true, "half-time": true }), { i: 9, j: 13 });
  await placeSite(gm, "Listening post", FOXHOLE, { i: 6, j: 15 });
  const board = await openPlanning(gm);
  await type(board.getByLabel("Hours", { exact: true }), "10");
  await type(board.getByLabel("Sandbags"), "3");
  await table.settle();
  await press(cardsOf(alice, "preparation"), "Planning board");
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

test("the board and its card are accessible and on screen", async () => {
  const { table, gm, alice } = await atDusk();
  await send(alice, "proposeWork", { name: "Flank pit", plan: FOXHOLE, spot: await spotAt(alice, { i: 11, j: 17 }) });
  await onBoard(alice, "Assign Sergeant to Listening post");
  await alice.rolls(35);
  await onBoard(alice, "Roll for Sergeant at Listening post");
  await onBoard(alice, "Assign Sergeant to North trench");
  await onBoard(gm, "Suggest");
  await table.settle();
  for (const client of [gm, alice]) {
    await client.screenshot(`board-${client.login}`);
    const { x, y, width, height } = await planningOf(client).boundingBox();
    expect([x >= 0, y >= 0, x + width <= 1366, y + height <= 768]).not.toContain(false);
    expect([...(await client.axe(planningOf(client))), ...(await client.axe(cardsOf(client, "preparation")))]).toEqual(
      [],
    );
  }
});
