import { expect, test } from "vitest";
import { read, send } from "../../steps/api.js";
import { openBareTable } from "../../steps/bare.js";
import { changeToken, withSkills } from "../../steps/documents.js";
import { cardsOf, chatOf, diceLeft, shows, type } from "../../steps/interface.js";
import {
  addVillagers,
  assignmentsOn,
  chanceOn,
  checkOf,
  onBoard,
  openPlanning,
  VILLAGERS,
} from "../../steps/preparation.js";
import { refusedWith } from "../../steps/siege.js";
import { FOXHOLE, placeSite, TRENCH, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

async function muster({ edit = withSkills, ...options } = {}) {
  const [table, gm, alice] = await tableFor(
    { edit: (world) => (edit(world), addVillagers(world)), ...options },
    "gm",
    "alice",
  );
  await send(gm, "setPreparation", { hours: 10 });
  await send(gm, "enlistBuilders", { tokens: VILLAGERS });
  const line = await placeSite(gm, "Line", { ...TRENCH, length: 15 }, { i: 8, j: 1 });
  await placeSite(gm, "Hole", FOXHOLE, { i: 7, j: 8 });
  const board = await openPlanning(gm);
  async function typeShifts(count, work, crew = "Villager ×30") {
    await type(board.getByLabel(`Shifts for ${crew} at ${work}`), String(count));
    await table.settle();
  }
  const listColumns = () => board.locator(".dig-in-name").allInnerTexts();
  return { table, gm, alice, board, line, typeShifts, listColumns };
}

const PCS = ["Sergeant", "Gunner", "Medic", "Sapper"];

test("builders who share an actor are one column, for players too", async () => {
  const { alice, listColumns } = await muster();
  expect(await listColumns()).toEqual([...PCS, "Villager ×30"]);
  await shows(cardsOf(alice, "preparation")).toContain("Sapper (10), and Villager ×30 (10).");
});

test("a hidden member is not counted in what players see", async () => {
  const { gm, alice } = await muster();
  await changeToken(gm, "Villager 7", { hidden: true });
  await shows((await openPlanning(alice)).locator("thead")).toContain("Villager ×29 290 h free in all");
});

test("a typed number assigns that many members, at the odds of so many builders", async () => {
  const { gm, typeShifts } = await muster();
  await typeShifts(18, "Line");
  const chance = await gm.evaluate(() =>
    game.modules.get("dig-in").api.rules.chanceToFinish({ dos: 20, targets: Array(18).fill(40), counting: "only-war" }),
  );
  expect([(await assignmentsOn(gm)).length, await chanceOn(gm, "Line")]).toEqual([18, `${(100 * chance).toFixed(1)}%`]);
});

test("more shifts than the crew can work are refused with the most that it can", async () => {
  const { gm, board, typeShifts } = await muster();
  await typeShifts(31, "Line");
  await shows(board).toContain("The most shifts that Villager ×30 can work there is 30.");
  expect(await assignmentsOn(gm)).toEqual([]);
});

test("one press rolls a die for each member, in one write", async () => {
  const { table, gm, alice, typeShifts } = await muster();
  await typeShifts(4, "Line");
  await gm.rolls(5, 95, 25, 40);
  const entries = [];
  const { writes } = table;
  await onBoard(gm, "Roll for Villager ×30 at Line");
  entries.push(...(await workOf(gm, "Line")).progress.tests.map(({ name, dos }) => [name, dos]));
  expect(entries).toEqual([
    ["Villager 1", 4],
    ["Villager 2", 0],
    ["Villager 3", 2],
    ["Villager 4", 1],
  ]);
  // The other write updates the preparation's card.
  expect(table.writes - writes).toBeLessThanOrEqual(3);
  await shows(cardsOf(alice, "preparation")).toMatch(/Villager ×4 \(2\), and Villager ×26 \(10\).*Villager ×4: 7 DoS/);
});

test("members keep their hours once the pool is full", async () => {
  const { gm, typeShifts } = await muster();
  await typeShifts(10, "Hole");
  await gm.rolls(95, 15, 15);
  await onBoard(gm, "Roll all 10 shifts");
  const spent = (await read(gm, "preparationOf")).builders.filter((builder) => builder.spent > 0);
  expect([spent.length, await diceLeft(gm)]).toEqual([2, [15]]);
});

test.each(["dnd5e", "pf2e", "lancer"])("in %s a crew's rolls post no card", async (system) => {
  const { gm, board, typeShifts } = await muster({ system, edit: () => {} });
  const missing = board.locator('[name^="total:"]');
  if ((await missing.count()) > 0) await type(missing.first(), "2");
  await typeShifts(6, "Line");
  const before = (await chatOf(gm)).length;
  await onBoard(gm, "Roll all 6 shifts");
  expect([(await workOf(gm, "Line")).progress.tests.length, (await chatOf(gm)).length]).toEqual([6, before]);
});

test("a crew's missing total is typed once", async () => {
  const { table, gm, board, typeShifts } = await muster({ edit: () => {} });
  await type(board.getByLabel("Villager ×30's total in Athletics"), "40");
  await table.settle();
  await typeShifts(30, "Hole");
  expect(await chanceOn(gm, "Hole")).toBe("over 99.9%");
});

test("the GM groups other builders, splits them again, and sets a whole crew's hours", async () => {
  const { table, gm, board, listColumns } = await muster();
  await board.locator("summary", { hasText: "Add builders" }).click();
  await type(board.getByLabel("Villager ×30's own hours"), "4");
  await gm.select("Medic", "Sapper", "Raider 1");
  await onBoard(gm, "Make the selected tokens one crew");
  expect(await listColumns()).toEqual(["Sergeant", "Gunner", "Medic and 2 others", "Villager ×30"]);
  await table.wait(400);
  await onBoard(gm, "Give each of Medic and 2 others a column");
  expect(await listColumns()).toEqual([...PCS, "Raider 1", "Villager ×30"]);
  expect((await read(gm, "preparationOf")).builders.filter(({ hours }) => hours === 4)).toHaveLength(30);
});

test("a crew's tests are refused together, so that no hour is spent twice", async () => {
  const steps = await openBareTable();
  await steps.order("setPreparation", { hours: 2 });
  const work = await steps.placeWork(FOXHOLE, 6, 5, { finished: false });
  const testBy = (name) => ({ token: idFor(name), skill: "athletics", check: checkOf(0) });
  await steps.order("contribute", { work, ...testBy("Medic") });
  const refusalFor = (...names) => refusedWith(steps, steps.gm, "contributeCrew", { work, tests: names.map(testBy) });
  expect([await refusalFor("Gunner", "Gunner"), await refusalFor("Gunner", "Medic")]).toEqual([
    "builder-twice",
    "out-of-hours",
  ]);
  expect(steps.works()[0].progress.tests).toHaveLength(1);
});
