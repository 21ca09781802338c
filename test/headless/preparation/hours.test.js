import { describe, expect, test } from "vitest";
import { d100, onScene, read, refusalOf, send } from "../../steps/api.js";
import { change, withSkills } from "../../steps/documents.js";
import { answer, cardsOf, diceLeft, lastWarning, press, shows, textOf, type, windowOf } from "../../steps/interface.js";
import { builderOf, hoursSpentBy, onBoard, openPlanning, refusalTextOf } from "../../steps/preparation.js";
import { secretsShownTo } from "../../steps/secrets.js";
import { fortifyFarm, FOXHOLE, openWork, placeSite, plan, testsOf, TRENCH, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const [PASS, FAIL] = [d100(1, 60), d100(99, 40)];
const dig = (work, name = "Sergeant", more) => ({ work, token: idFor(name), skill: "athletics", check: FAIL, ...more });

async function tenHours(options) {
  const [table, gm, alice] = await tableFor({ edit: withSkills, ...options }, "gm", "alice");
  await send(gm, "setPreparation", { hours: 10 });
  const trench = await placeSite(gm, "Line", TRENCH, { i: 6, j: 4 });
  const hole = await placeSite(gm, "Hole", FOXHOLE, { i: 8, j: 4 });
  const third = await placeSite(gm, "Pit", FOXHOLE, { i: 8, j: 6 });
  return { table, gm, alice, trench, hole, third };
}

test("ten hours are a trench and a foxhole, and a third work is refused with the hours that are left", async () => {
  const { alice, gm, trench, hole, third } = await tenHours();
  await send(alice, "contribute", dig(hole));
  await send(alice, "contribute", dig(trench));
  expect(await refusalTextOf(alice, "contribute", dig(third))).toBe(
    "Sergeant has 0 hours left, and a shift here takes 2 hours.",
  );
  await send(gm, "contribute", dig(third, "Gunner"));
  expect([await hoursSpentBy(gm, "Sergeant"), await hoursSpentBy(gm, "Gunner")]).toEqual([10, 2]);
});

test("tests that are sent at once cannot share the last hours", async () => {
  const { table, alice, trench, hole, third } = await tenHours();
  await send(alice, "contribute", dig(trench));
  const codes = await alice.evaluate(
    (all) =>
      Promise.all(
        all.map((args) =>
          game.modules
            .get("dig-in")
            .api.send(canvas.scene, "contribute", args)
            .then(
              () => "done",
              ({ code }) => code,
            ),
        ),
      ),
    [dig(hole), dig(third)],
  );
  await table.settle();
  expect(codes.sort()).toEqual(["done", "out-of-hours"]);
});

test("tests from before the deadline, and those on the enemy's works, spend nothing", async () => {
  const [, gm] = await tableFor({}, "gm");
  await send(gm, "contribute", dig(await placeSite(gm, "Line", TRENCH, { i: 6, j: 4 })));
  await send(gm, "setPreparation", { hours: 1 });
  await send(gm, "contribute", dig(await placeSite(gm, "Nest", FOXHOLE, { i: 8, j: 4 }, { side: "npc" })));
  expect(await hoursSpentBy(gm, "Sergeant")).toBe(0);
});

test("dropping Half time is refused if it would overdraw someone, unless the GM overrules it", async () => {
  const { gm, alice, trench, hole, third } = await tenHours();
  await send(alice, "replan", { work: trench, plan: plan("trench", { "half-time": true }) });
  for (const work of [trench, hole, third]) await send(alice, "contribute", dig(work));
  const slower = { work: trench, plan: TRENCH };
  expect(await refusalTextOf(alice, "replan", slower)).toBe(
    "Sergeant has 2 hours left, and this plan would take 4 hours more of theirs.",
  );
  expect(await refusalOf(alice, "replan", { ...slower, overrule: true })).toBe("gm-only");
  await send(gm, "replan", { ...slower, overrule: true });
  expect(await hoursSpentBy(gm, "Sergeant")).toBe(12);
});

test("hours come back when a test is removed, and are needed to put it back", async () => {
  const { gm, trench, hole, third } = await tenHours();
  const test = await send(gm, "contribute", dig(trench));
  await send(gm, "strikeTest", { work: trench, test });
  expect(await hoursSpentBy(gm, "Sergeant")).toBe(0);
  for (const work of [hole, third]) await send(gm, "contribute", dig(work));
  expect(await refusalOf(gm, "restoreTest", { work: trench, test })).toBe("out-of-hours");
});

test("hours stay spent when works are demolished, deleted by hand or built over, and through a reload", async () => {
  const { gm, hole, third } = await tenHours();
  const farm = await fortifyFarm(gm, FOXHOLE, { finished: false });
  for (const work of [hole, third, farm]) await send(gm, "contribute", dig(work));
  await send(gm, "demolishWork", { work: hole });
  await change(gm, "regions", third, null);
  await send(gm, "demolishWork", { work: farm });
  await fortifyFarm(gm, FOXHOLE, { finished: false });
  await gm.reload();
  expect(await hoursSpentBy(gm, "Sergeant")).toBe(6);
});

test("a deletion that is undone, and a pasted copy, spend nothing twice", async () => {
  const { table, gm, hole } = await tenHours();
  await send(gm, "contribute", dig(hole));
  const region = structuredClone(table.scene().regions.find(({ _id }) => _id === hole));
  await change(gm, "regions", hole, null);
  await onScene(gm, async (scene, all) => void (await scene.createEmbeddedDocuments("Region", all, { keepId: true })), [
    region,
    { ...region, _id: idFor("copy") },
  ]);
  expect(await hoursSpentBy(gm, "Sergeant")).toBe(2);
});

test("a player's die is not rolled for a test that would be refused, and the GM is asked first", async () => {
  const { table, gm, alice, trench, hole } = await tenHours();
  for (const work of [trench, hole]) await send(gm, "contribute", dig(work));
  await alice.rolls(5);
  await press(cardsOf(alice, "preparation"), "Roll: Pit");
  await lastWarning(alice).toBe("Sergeant has 0 hours left, and a shift here takes 2 hours.");
  expect(await diceLeft(alice)).toEqual([5]);

  await gm.select("Sergeant");
  await press(cardsOf(gm, "preparation"), "Roll: Pit");
  expect(await answer(gm, "Do it anyway")).toContain("0 hours left");
  await table.settle();
  expect(await hoursSpentBy(gm, "Sergeant")).toBe(12);
});

test("the GM can give one builder other hours", async () => {
  const { gm, trench } = await tenHours();
  const board = await openPlanning(gm);
  await board.locator("summary").last().click();
  await type(board.getByLabel("Sergeant's own hours"), "7,5");
  await gm.table.settle();
  expect(await refusalTextOf(gm, "contribute", dig(trench))).toContain("7.5 hours left");
  expect(await refusalOf(gm, "contribute", dig(trench, "Gunner"))).toBeNull();
});

test("a player learns no figure from hours that were spent on hidden works", async () => {
  const { gm, alice, trench, hole, third } = await tenHours();
  await send(gm, "editWork", { work: trench, switches: { hidden: true, name: "Secret line" } });
  for (const work of [trench, hole]) await send(gm, "contribute", dig(work));
  await shows((await openPlanning(alice)).locator("thead")).toContain("Sergeant 8 h free");
  expect(await refusalOf(alice, "contribute", dig(third))).toBe("ask-gm");
  expect(await secretsShownTo(alice)).toEqual([]);
});

describe("the attack", () => {
  test("is announced with what is unfinished, moves the clock once, and can be taken back", async () => {
    const { table, gm, alice, trench, hole, third } = await tenHours();
    await send(alice, "contribute", dig(hole, "Sergeant", { check: PASS }));
    await send(alice, "finishWork", { work: hole });
    await send(alice, "contribute", dig(third, "Sergeant", { check: PASS }));
    expect(await cardsOf(gm, "clock").count()).toBe(0);
    await press(await openPlanning(gm), "Begin the fight");
    expect(await answer(gm, "Not yet")).toContain(
      "Pit is paid for, and will be finished. Pit has spare DoS, which are lost unless you spend them first. " +
        "Line has no DoS, and stays unfinished.",
    );
    expect([(await read(gm, "preparationOf")).attacked, table.world.combats]).toEqual([false, []]);
    await onBoard(gm, "Begin the fight");
    await answer(gm, "Begin the fight");
    expect(await refusalOf(gm, "contribute", dig(trench, "Gunner"))).toBe("attack-begun");
    expect((await workOf(gm, "Pit")).condition).toBe("finished");

    await press(await openPlanning(gm), "Go back to building");
    await table.settle();
    expect(await refusalOf(gm, "contribute", dig(trench, "Gunner"))).toBeNull();
    await press(cardsOf(gm, "preparation"), "Begin the fight");
    await answer(gm, "Begin the fight");
    expect([table.world.settings["core.time"], table.world.combats.length]).toEqual([36_000, 1]);
  });

  test("leaves the clock alone if the GM unticks it, and does not offer those hours again", async () => {
    const { table, gm } = await tenHours();
    await press(await openPlanning(gm), "Begin the fight");
    await windowOf(gm, "ask").getByLabel("Advance the world clock by 10 hours").uncheck();
    await answer(gm, "Begin the fight");
    expect([await textOf(await openPlanning(gm)), table.world.settings["core.time"]]).toEqual([
      expect.not.stringContaining("has taken"),
      0,
    ]);
  });

  test("that a macro begins leaves the offer of the clock on the board", async () => {
    const { table, gm } = await tenHours();
    await send(gm, "beginAttack", {});
    await openPlanning(gm);
    await onBoard(gm, "Advance the world clock");
    expect(table.world.settings["core.time"]).toBe(36_000);
  });

  test("is followed by a new preparation with new hours, or by building without any", async () => {
    const { gm, trench, hole } = await tenHours();
    await send(gm, "contribute", dig(trench));
    await send(gm, "beginAttack", {});
    await send(gm, "setPreparation", { hours: 4 });
    expect(await builderOf(gm, "Sergeant")).toMatchObject({ hours: 4, spent: 0 });
    await send(gm, "beginAttack", {});
    await press(await openPlanning(gm), "Remove the deadline");
    await answer(gm, "Remove the deadline");
    expect(await answer(gm, "Do not advance it")).toBe("The preparation has taken 4 hours.");
    expect([await read(gm, "preparationOf"), await refusalOf(gm, "contribute", dig(hole))]).toEqual([null, null]);
    expect(await cardsOf(gm, "work").count()).toBe(3);
  });
});

describe("further shifts", () => {
  const allow = (gm, on) =>
    onScene(gm, async (_, value) => void (await game.settings.set("dig-in", "furtherShifts", value)), on);

  test("follow the world's setting, unless the work's own switch says otherwise", async () => {
    const [, gm] = await tableFor({}, "gm");
    const work = await placeSite(gm, "Line", TRENCH, { i: 6, j: 4 });
    await send(gm, "contribute", dig(work));
    expect(await refusalOf(gm, "contribute", dig(work))).toBe("already-tested");
    await allow(gm, true);
    expect(await refusalOf(gm, "contribute", dig(work))).toBeNull();
    await (await openWork(gm, "Line")).getByLabel("Allow more shifts").uncheck();
    await gm.table.settle();
    expect(await refusalOf(gm, "contribute", dig(work))).toBe("already-tested");
  });

  test("that were worked stay in the pool when the setting is turned off", async () => {
    const [, gm] = await tableFor({}, "gm");
    const work = await placeSite(gm, "Line", TRENCH, { i: 6, j: 4 });
    await allow(gm, true);
    for (let shift = 0; shift < 2; shift++) await send(gm, "contribute", dig(work));
    await allow(gm, false);
    await gm.reload();
    expect(await testsOf(gm)).toHaveLength(2);
  });
});
