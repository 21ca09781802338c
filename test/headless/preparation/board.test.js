import { describe, expect, test } from "vitest";
import { contribute, d100, read, refusalOf, send, spotAt } from "../../steps/api.js";
import { change, changeToken, put, toggleStatus, withSkills } from "../../steps/documents.js";
import {
  cardsOf,
  chatOf,
  closeWindows,
  diceLeft,
  fromSheet,
  hudAction,
  lastWarning,
  openTool,
  pinsOn,
  press,
  shows,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { SANGAR } from "../../steps/own-blueprint.js";
import {
  assignmentsOn,
  builderOf,
  chanceOn,
  hoursSpentBy,
  onBoard,
  openPlanning,
  planningOf,
} from "../../steps/preparation.js";
import { screenOf } from "../../steps/secrets.js";
import { FOXHOLE, placeSite, TRENCH, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

async function planning(options) {
  const [table, gm, alice] = await tableFor({ edit: withSkills, ...options }, "gm", "alice");
  const trench = await placeSite(gm, "Line", TRENCH, { i: 6, j: 4 });
  const hole = await placeSite(gm, "Hole", FOXHOLE, { i: 8, j: 4 });
  await send(gm, "setPreparation", { hours: 10 });
  await openPlanning(alice);
  return { table, gm, alice, trench, hole };
}

test("without a deadline or stores, a player is shown nothing of it", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeSite(gm, "Line", TRENCH, { i: 6, j: 4 });
  for (const tool of ["works", "builder"]) await openTool(alice, tool);
  await fromSheet(alice, "Sergeant");
  expect(await screenOf(alice)).not.toMatch(/planning|deadline|propose|hours left|stores/i);
  expect(
    await refusalOf(alice, "proposeWork", { name: "Pit", plan: FOXHOLE, spot: { x: 0, y: 0, elevation: 0 } }),
  ).toBe("no-preparation");
});

test("one card stands for all the works, and stays where it is", async () => {
  const { gm, alice, hole } = await planning();
  const [card] = await chatOf(alice);
  for (let row = 0; row < 3; row++) await placeSite(gm, `Pit ${row}`, FOXHOLE, { i: row, j: 7 });
  await contribute(alice, hole, "Sergeant", d100(20));
  await shows(cardsOf(alice, "preparation")).toContain("Sergeant: 3 DoS (20 against 40)");
  await send(alice, "finishWork", { work: hole });
  expect((await chatOf(alice)).map((text) => text.slice(0, 16))).toEqual([card.slice(0, 16)]);
  await shows(cardsOf(alice, "preparation")).toMatch(/Hours left: Sergeant \(8\),.*Hole Finished/);
});

test("the odds follow the assignments, and count what is rolled", async () => {
  const { gm, alice, hole } = await planning();
  expect(await chanceOn(alice, "Hole")).toBe("0%");
  await onBoard(alice, "Assign Sergeant to Hole");
  // Two DoS take 30 or under.
  expect(await chanceOn(alice, "Hole")).toBe("30%");
  await onBoard(alice, "Assign Sergeant to Hole");
  // One minus two failures, and a failure with a bare success either way round.
  expect(await chanceOn(alice, "Hole")).toBe("52%");
  await alice.rolls(35);
  await onBoard(alice, "Roll for Sergeant at Hole");
  expect([await chanceOn(alice, "Hole"), await assignmentsOn(gm)]).toEqual(["40%", ["Sergeant Hole 1"]]);
  await shows(planningOf(alice).locator("thead")).toContain("Sergeant 6 h free");

  await send(gm, "strikeTest", { work: hole, test: (await workOf(gm, "Hole")).progress.tests[0].id });
  expect(await chanceOn(alice, "Hole")).toBe("52%");
});

test("the odds are in the game system's own dice", async () => {
  const { alice } = await planning({ system: "lancer", edit: undefined });
  const { name } = (await read(alice, "preparationOf")).builders[0];
  await onBoard(alice, `Assign ${name} to Hole`);
  await onBoard(alice, `Assign ${name} to Hole`);
  await onBoard(alice, `One shift fewer for ${name} at Hole`);

  // Two DoS take a total of 12, and the mech has Hull 2.
  expect(await chanceOn(alice, "Hole")).toBe("55%");
});

test("nobody is assigned more hours than they have, or a second shift at a trench", async () => {
  const { alice, trench } = await planning();
  for (const work of ["Line", "Hole", "Hole"]) await onBoard(alice, `Assign Sergeant to ${work}`);
  await lastWarning(alice).toBe("Sergeant has 0 hours free, and that would take 2 hours.");
  const { key } = await builderOf(alice, "Gunner");
  expect(await refusalOf(alice, "assignShifts", { assignments: [{ work: trench, builder: key, shifts: 2 }] })).toBe(
    "one-shift",
  );
  await onBoard(alice, "Assign Sergeant to Line");
  expect(await assignmentsOn(alice)).toEqual(["Sergeant Hole 1"]);
});

test("when the hours are cut, the works of higher priority keep theirs", async () => {
  const { gm, alice } = await planning();
  for (const work of ["Line", "Hole"]) await onBoard(alice, `Assign Sergeant to ${work}`);
  await send(gm, "setPreparation", { hours: 8 });
  expect(await chanceOn(alice, "Hole")).toBe("0%");
  await onBoard(alice, "Raise the priority of Hole");
  expect(await chanceOn(alice, "Hole")).toBe("30%");
});

test("a suggestion changes nothing until it is accepted, and then gives the odds that it showed", async () => {
  const { table, alice } = await planning();
  const { writes } = table;
  await onBoard(alice, "Suggest who works where");
  const [, promised] = (await chanceOn(alice, "Hole")).split("→ ");
  expect([table.writes, await textOf(planningOf(alice))]).toEqual([writes, expect.not.stringMatching(/best/i)]);
  await onBoard(alice, "Use the suggested shifts");
  expect(await chanceOn(alice, "Hole")).toBe(promised);
  expect(promised).toMatch(/^9\d|over/);
});

test("a player rolls all their shifts at once, and spends none on a pool that has filled", async () => {
  const { gm, alice } = await planning();
  for (const name of ["Sergeant", "Sergeant", "Sergeant", "Gunner"]) await onBoard(alice, `Assign ${name} to Hole`);
  expect(await planningOf(alice).getByRole("button", { name: "Roll for Gunner" }).count()).toBe(0);
  await alice.rolls(90, 5, 5);
  await onBoard(alice, "Roll my 3 shifts");
  expect([await hoursSpentBy(gm, "Sergeant"), await diceLeft(alice)]).toEqual([4, [5]]);
  await shows(planningOf(alice).locator("thead")).toContain("Gunner 10 h free");
});

test("a total that is not known is asked for on the board", async () => {
  const { table, alice } = await planning({ edit: undefined });
  await onBoard(alice, "Assign Sergeant to Hole");
  await type(planningOf(alice).getByLabel("Sergeant's total in Athletics"), "50");
  await table.settle();
  expect(await chanceOn(alice, "Hole")).toBe("40%");
});

test("a hidden token is not on the players' board or card, nor in their odds", async () => {
  const { gm, alice, hole } = await planning();
  await changeToken(gm, "Guardsman 1", { hidden: true, name: "Secret sapper" });
  const before = await screenOf(alice);
  await send(gm, "enlistBuilders", { tokens: [idFor("Guardsman 1")] });
  const assignments = [{ work: hole, builder: idFor("Guardsman 1"), shifts: 1 }];
  await send(gm, "assignShifts", { assignments });
  expect(await screenOf(alice)).toBe(before);
  await openPlanning(gm);
  expect(await chanceOn(gm, "Hole")).toBe("30%");
  expect(await refusalOf(alice, "assignShifts", { assignments })).toBe("not-on-board");
});

describe("a Comrade", () => {
  test("with a token belongs to the nearest PC, helps wherever they work until it falls, and needs a slot", async () => {
    const { table, gm, alice, trench } = await planning();
    const squad = (await read(gm, "preparationOf")).builders.length;
    await put(gm, { "Guardsman 1": { i: 1, j: 2 } });
    await hudAction(gm, "Guardsman 1", "Dig In");
    await windowOf(gm, "character").getByLabel("This token is a Comrade").check();
    await table.settle();
    await shows(planningOf(alice)).toContain(
      `cover for ${squad + 1}, counting 1 Comrade. There is room for 0 now, and for 6`,
    );
    for (const work of ["Line", "Hole"]) await onBoard(alice, `Assign Sergeant to ${work}`);
    expect(await chanceOn(alice, "Hole")).toBe("40%");
    await onBoard(alice, "Roll for Sergeant at Line");
    expect((await read(gm, "worksOf")).find(({ id }) => id === trench).progress.tests[0].check.target).toBe(50);
    await toggleStatus(gm, "Guardsman 1", "dead");
    expect(await chanceOn(alice, "Hole")).toBe("30%");
  });

  test("without one is ticked by their PC's owner", async () => {
    const { table, alice } = await planning();
    await onBoard(alice, "Assign Sergeant to Hole");
    await planningOf(alice).getByLabel("Sergeant has a Comrade").check();
    await table.settle();
    expect(await chanceOn(alice, "Hole")).toBe("40%");
    await shows(planningOf(alice)).toContain("counting 1 Comrade");
  });
});

describe("a proposal", () => {
  const outlinesOn = ({ page }) => page.locator(".dig-in-outline").count();

  async function proposed() {
    const [table, gm, alice, bob] = await tableFor({}, "gm", "alice", "bob");
    await send(gm, "setPreparation", { stores: { sandbags: 2 } });
    await openTool(alice, "builder");
    const builder = windowOf(alice, "builder");
    await builder.getByLabel("Sandbags").check();
    await type(builder.getByLabel("Name"), "<b>Ditch</b>");
    await alice.dropOnMap(builder.locator(".dig-in-chip"), { i: 2, j: 2 });
    await table.settle();
    return { table, gm, alice, bob };
  }

  test("is an outline that gives no cover and claims nothing, until one click accepts it", async () => {
    const { table, gm, alice, bob } = await proposed();
    expect([await outlinesOn(bob), await pinsOn(bob, "proposal")]).toEqual([1, ["450,200 Proposed: <b>Ditch</b>"]]);
    expect([await read(gm, "worksOf"), (await read(gm, "preparationOf")).stores.sandbags.claimed]).toEqual([[], 0]);
    expect(await gm.notifications("info")).toEqual(["Alice proposes <b>Ditch</b>."]);
    await cardsOf(gm, "preparation").getByRole("button", { name: "Accept" }).dblclick();
    await table.settle();
    expect(await read(gm, "worksOf")).toMatchObject([{ name: "<b>Ditch</b>", condition: "site", side: "pc" }]);
    expect([await outlinesOn(bob), (await read(gm, "preparationOf")).stores.sandbags.claimed]).toEqual([0, 2]);
    expect(await alice.notifications("info")).toEqual(["The GM accepted <b>Ditch</b>."]);
  });

  test("can be declined by the GM or withdrawn by its maker, and by nobody else", async () => {
    const { table, gm, alice, bob } = await proposed();
    const [{ id }] = (await read(gm, "preparationOf")).proposals;
    expect(await refusalOf(bob, "declineProposal", { proposal: id })).toBe("gm-only");
    expect(await textOf(cardsOf(bob, "preparation"))).not.toMatch(/Accept|Decline|Withdraw/);
    await press(cardsOf(alice, "preparation"), "Withdraw");
    await table.settle();
    await press(windowOf(alice, "builder"), "Place");
    await table.settle();
    await press(await openPlanning(gm), "Decline");
    await table.settle();
    expect([await outlinesOn(bob), await read(gm, "worksOf")]).toEqual([0, []]);
  });

  test("does not come back when its works are deleted, if it was never settled", async () => {
    const { table, gm } = await proposed();
    const [{ id: proposal }] = (await read(gm, "preparationOf")).proposals;
    await gm.evaluate(() => void Hooks.once("preUpdateScene", () => false));
    await refusalOf(gm, "acceptProposal", { proposal });
    const [{ id: work }] = await read(gm, "worksOf");
    await contribute(gm, work, "Sergeant", d100(30));
    await change(gm, "regions", work, null);
    await table.settle();
    expect((await read(gm, "preparationOf")).proposals).toEqual([]);
  });

  test("cannot carry prices of the player's own", async () => {
    const { alice } = await proposed();
    const args = { name: "Cheap", plan: { blueprint: SANGAR }, spot: await spotAt(alice, { i: 5, j: 5 }) };
    expect(await refusalOf(alice, "proposeWork", args)).toBe("gm-only");
  });
});

test("a shift that no longer fits holds no hours, and one on a full pool is refused", async () => {
  const { gm, alice, trench, hole } = await planning();
  const assign = (work) => ({ assignments: [{ work, builder: idFor("pc0"), shifts: 1 }] });
  await send(alice, "assignShifts", assign(trench));
  for (const roll of [90, 91]) await contribute(alice, hole, "Sergeant", d100(roll));
  await send(alice, "assignShifts", assign(hole));
  expect(await assignmentsOn(gm)).toEqual(["Sergeant Hole 1"]);
  await contribute(gm, hole, "Gunner", d100(1));
  expect(await refusalOf(alice, "assignShifts", assign(hole))).toBe("paid-for");
});

test("the defeated leave the board, and a hidden Comrade changes nobody's odds", async () => {
  const { gm, alice, hole } = await planning();
  await contribute(gm, hole, "Gunner", d100(90));
  await toggleStatus(gm, "Gunner", "dead");
  expect(await builderOf(alice, "Gunner")).toBeUndefined();
  await changeToken(gm, "Guardsman 1", {
    hidden: true,
    flags: { "dig-in": { comrade: true, comradeOf: idFor("pc0") } },
  });
  await send(gm, "assignShifts", { assignments: [{ work: hole, builder: idFor("pc0"), shifts: 1 }] });
  await openPlanning(gm);
  expect([await chanceOn(gm, "Hole"), await chanceOn(alice, "Hole")]).toEqual(["30%", "30%"]);
});

test("emptying the only figure and typing it again keeps the assignments, proposals and spent hours", async () => {
  const { gm, trench } = await planning();
  await contribute(gm, trench, "Sergeant", d100(90));
  const { key } = await builderOf(gm, "Gunner");
  await send(gm, "assignShifts", { assignments: [{ work: trench, builder: key, shifts: 1 }] });
  await send(gm, "proposeWork", { name: "Pit", plan: { blueprint: "foxhole" }, spot: { x: 50, y: 50, elevation: 0 } });
  const before = await read(gm, "preparationOf");
  const hours = (await openPlanning(gm)).getByLabel("Hours each", { exact: false }).first();
  await type(hours, "");
  expect(await builderOf(gm, "Sergeant")).toMatchObject({ hours: null, spent: 8 });
  await type(hours, String(before.hours));
  expect(await read(gm, "preparationOf")).toEqual(before);
});

test("a suggestion is not the next step for a player whose own builders have no hours left", async () => {
  const { gm, alice, hole } = await planning();
  const next = planningOf(alice).locator("footer .dig-in-main");
  await send(gm, "setPreparation", { hours: 2 });
  await shows(next).toBe("Suggest who works where");
  await contribute(alice, hole, "Sergeant", d100(99));
  await shows(next).toBe("");
});

test("the fight is the next step when the only work left lacks its materials", async () => {
  const [, gm] = await tableFor({ edit: withSkills }, "gm");
  await placeSite(gm, "Bags", { blueprint: "sandbag-wall" }, { i: 6, j: 4 });
  await send(gm, "briefSitrep", { changes: { mode: "last-stand" } });
  await send(gm, "setPreparation", { hours: 10, stores: { sandbags: 0 } });
  await shows((await openPlanning(gm)).locator("footer .dig-in-main")).toBe("Begin the fight");
});

test("a character's page offers no building once the fight has begun", async () => {
  const { gm, alice } = await planning();
  await hudAction(alice, "Sergeant", "Dig In");
  await shows(windowOf(alice, "character")).toContain("Works to build");
  await send(gm, "beginAttack", {});
  await closeWindows(alice);
  await hudAction(alice, "Sergeant", "Dig In");
  await shows(windowOf(alice, "character")).toMatch(/^Dig In: Sergeant(?!.*Works to build)/);
});

test.each([
  [1, 1],
  [3, 0],
])("rolling %i shifts by one press posts %i of the game system's cards", async (shifts, cardCount) => {
  const [table, gm, alice] = await tableFor({ system: "dnd5e" }, "gm", "alice");
  const work = await placeSite(gm, "Fence", { blueprint: "palisade" }, { i: 6, j: 4 });
  await send(gm, "setPreparation", { hours: 12 });
  const { key: builder } = await builderOf(gm, "Brakka");
  await send(gm, "assignShifts", { assignments: [{ work, builder, shifts }] });
  await openPlanning(alice);
  await alice.rolls(2, 2, 2);
  await onBoard(alice, /^Roll my/);
  expect(await hoursSpentBy(gm, "Brakka")).toBe(4 * shifts);
  expect(table.world.messages.filter(({ rolls }) => rolls.length > 0)).toHaveLength(cardCount);
});
