import { describe, expect, test } from "vitest";
import { contribute, read, send } from "../../steps/api.js";
import { openBareTable, snapshotOf, spotOf } from "../../steps/bare.js";
import { withSkills } from "../../steps/documents.js";
import { answer, cardsOf, mainWindowOf, openTool, press, shows, windowOf } from "../../steps/interface.js";
import { checkOf, openPlanning } from "../../steps/preparation.js";
import { GATE, PALISADE, refusedWith, workWallsOf } from "../../steps/siege.js";
import { FOXHOLE, openWork, placeSite, plan, TRENCH, workOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const SERGEANT = idFor("Sergeant");

/** Places a work along row 6, from column 5, and pools these DoS on it. */
async function digShort(plan, dos, { stores, placing, ...options } = {}) {
  const steps = await openBareTable({ logins: ["alice"], ...options });
  if (stores) await steps.order("setPreparation", { hours: 40, stores });
  const work = await steps.placeWork(plan, 6, 5, { finished: false, ...placing });
  const pool = (more) =>
    steps.order("contribute", {
      work,
      token: SERGEANT,
      skill: Object.keys(steps.gm.api.rules.BLUEPRINTS[plan.blueprint].tests)[0],
      check: checkOf(more),
    });
  await pool(dos);
  const coverAt = async (row, column) => {
    await steps.stand("Gunner", row, column);
    return steps.gm.api.protectionOf(steps.token("Gunner"))?.cover;
  };
  const readPreparation = () => steps.gm.api.preparationOf(steps.gm.scene);
  return { ...steps, work, pool, coverAt, readPreparation, settle: () => steps.order("settleWork", { work }) };
}

describe("settling for less", () => {
  test("makes the first three spaces of a trench from 6 DoS", async () => {
    const { settle, coverAt } = await digShort(TRENCH, 6);
    await settle();
    expect([await coverAt(6, 5), await coverAt(6, 7), await coverAt(6, 8)]).toEqual([12, 12, undefined]);
  });

  test("makes a foxhole with cover 4 from 1 DoS", async () => {
    const { settle, coverAt } = await digShort(FOXHOLE, 1);
    await settle();
    expect(await coverAt(6, 5)).toBe(4);
  });

  test.each(["square", "hex-rows", "hex-columns", "gridless"])(
    "shortens a bent palisade and its walls on a %s scene, and undoing it restores all",
    async (grid) => {
      const steps = await digShort(PALISADE, 1, { grid, placing: { steps: [0, 0, 60, 60, 60] } });
      await steps.pool(4);
      const before = snapshotOf(steps);
      await steps.settle();
      const kept = steps.works()[0].sections;
      expect([kept.length, workWallsOf(steps.world).length > 0]).toEqual([3, true]);
      await steps.order("reopenWork", { work: steps.work });
      expect(snapshotOf(steps)).toEqual(before);
      await steps.order("finishWork", { work: steps.work, outright: true });
      expect(steps.works()[0].sections.slice(0, 3)).toEqual(kept);
    },
  );

  test("leaves one space of a drawn line, which can be moved and then completed", async () => {
    const { settle, order, work, works, pool } = await digShort(PALISADE, 2, { placing: { steps: [0, 90, 90] } });
    await settle();
    await order("moveWork", { work, spot: spotOf(7, 8) });
    expect(works()[0].sections).toMatchObject([{ x: 850, y: 750 }]);
    await order("replan", { work, plan: works()[0].plan });
    await pool(4);
    await order("finishWork", { work });
    expect(works()[0].sections.map(({ x, y }) => [x, y])).toEqual([
      [850, 750],
      [950, 750],
      [950, 850],
      [950, 950],
    ]);
  });

  test("builds only the share of a Region that the GM drew", async () => {
    const { order, works, world } = await openBareTable();
    const work = await order("applyWork", {
      region: idFor("Farmhouse"),
      name: "Belt",
      plan: { blueprint: "wire-belt" },
    });
    await order("contribute", { work, token: SERGEANT, skill: "athletics", check: checkOf(2) });
    await order("settleWork", { work });
    const slowing = world.scenes[0].regions.find(({ behaviors }) => behaviors.length > 0);
    expect([works()[0].sections.length, slowing.shapes.length]).toEqual([7, 7]);
  });

  test("keeps a weak gate weak until its completion is finished", async () => {
    const { settle, order, work, works, pool } = await digShort(GATE, 2);
    await settle();
    await order("replan", { work, plan: GATE });
    await order("strikeWork", { work, at: spotOf(6, 5), damage: 9 });
    expect(works()[0].sections[0]).toMatchObject({ hp: 10, maxHp: 15 });
    await pool(2);
    await order("finishWork", { work });
    expect(works()[0].sections[0]).toMatchObject({ hp: 25, maxHp: 30 });
  });

  test("lays only the mines that are paid for, and keeps places for the others", async () => {
    const { settle, works, order, work } = await digShort({ blueprint: "minefield" }, 3);
    await settle();
    const laid = works()[0].hazards;
    await order("replan", { work, plan: { blueprint: "minefield" } });
    expect([laid.length, works()[0].hazards.length]).toEqual([2, 4]);
  });

  test("spends its share of the timber, and the completion spends the rest", async () => {
    const { settle, order, work, works, pool, readPreparation } = await digShort(PALISADE, 3, {
      stores: { timber: 5 },
    });
    await settle();
    expect(readPreparation().stores.timber).toEqual({ left: 2, claimed: 0 });
    await order("replan", { work, plan: PALISADE });
    expect([works()[0].progress.dos, readPreparation().stores.timber]).toEqual([3, { left: 2, claimed: 2 }]);
    await pool(3);
    await order("finishWork", { work });
    expect([readPreparation().stores.timber.left, works()[0].built]).toEqual([0, PALISADE]);
  });

  test("leaves the hours as they were worked, although it drops Half time", async () => {
    const { settle, works, readPreparation } = await digShort(plan("trench", { "half-time": true }), 10, {
      stores: {},
    });
    await settle();
    expect([works()[0].built.addons, readPreparation().builders[0].spent]).toEqual([{}, 4]);
  });

  test("finishes all of a work whose pool is full", async () => {
    const { settle, works } = await digShort(FOXHOLE, 3);
    await settle();
    expect(works()[0].built).toEqual(FOXHOLE);
  });

  test("is refused for a share of nothing, and for a share that the stores lack", async () => {
    const short = await digShort(TRENCH, 1);
    const unsupplied = await digShort(PALISADE, 3, { stores: { timber: 2 } });
    const codes = [];
    for (const steps of [short, unsupplied])
      codes.push(await refusedWith(steps, steps.gm, "settleWork", { work: steps.work }));
    expect(codes).toEqual(["nothing-paid-for", "short-of-stores"]);
  });

  test("cannot be undone once the work has been hit", async () => {
    const steps = await digShort(PALISADE, 3);
    await steps.settle();
    await steps.order("strikeWork", { work: steps.work, at: spotOf(6, 5), damage: 9 });
    expect(await refusedWith(steps, steps.gm, "reopenWork", { work: steps.work })).toBe("no-outright");
  });
});

describe("a plan with a budget", () => {
  test("is only the GM's to make", async () => {
    const steps = await digShort(TRENCH, 1, { stores: {} });
    const [alice] = steps.others;
    const part = { ...TRENCH, budget: 4 };
    expect([
      await refusedWith(steps, alice, "replan", { work: steps.work, plan: part }),
      await refusedWith(steps, alice, "proposeWork", { name: "Cheap", plan: part, spot: spotOf(1, 1) }),
    ]).toEqual(["gm-only", "gm-only"]);
  });

  test("grows to what its pool pays for, if the stores allow", async () => {
    const counts = [];
    for (const timber of [5, 3]) {
      const { order, work, works } = await digShort({ ...PALISADE, budget: 3 }, 5, { stores: { timber } });
      await order("finishWork", { work });
      counts.push(works()[0].sections.length);
    }
    expect(counts).toEqual([4, 2]);
  });
});

describe("on screen", () => {
  async function fallShort(hours) {
    const [table, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
    if (hours) await send(gm, "setPreparation", { hours });
    const line = await placeSite(gm, "Line", plan("trench", { sandbags: true }), { i: 6, j: 4 });
    await contribute(gm, line, "Sergeant", checkOf(6));
    await contribute(gm, await placeSite(gm, "Hole", FOXHOLE, { i: 8, j: 4 }), "Sergeant", checkOf(1));
    const listConditions = async () => (await read(gm, "worksOf")).map(({ condition }) => condition);
    return { table, gm, alice, listConditions };
  }

  test("the GM sees what a work will be, and anyone can begin to complete it", async () => {
    const { gm, alice } = await fallShort();
    await shows(await openWork(alice, "Line")).not.toContain("Settle");
    await press(await openWork(gm, "Line"), "Settle for less…");
    expect(await answer(gm, "Settle for less")).toBe(
      "Line has 6 of 12 DoS. It will be finished as: Trench (3 of 5 spaces). Left out: Sandbags. Completing it later costs 6 DoS and 2 sandbags.",
    );
    await shows(windowOf(alice, "work").locator(".dig-in-is-finished")).toBe("Partly built");
    await press(windowOf(alice, "work"), "Complete it (6 DoS)");
    await alice.table.settle();
    expect(await workOf(gm, "Line")).toMatchObject({
      plan: { addons: { sandbags: true } },
      progress: { dos: 6, pool: 0 },
    });
  });

  test("beginning the fight settles nothing unless the GM says so", async () => {
    const { gm, listConditions } = await fallShort(10);
    await press(await openPlanning(gm), "Begin the fight");
    expect(await answer(gm, "Begin the fight")).toContain(
      "Line has only 6 of 12 DoS. It stays unfinished, unless you settle for 3 of 5 spaces, without Sandbags.",
    );
    expect(await listConditions()).toEqual(["site", "site"]);
  });

  test("one press settles every work as the fight begins, and going back to building takes that back", async () => {
    const { table, gm, alice, listConditions } = await fallShort(10);
    await press(await openPlanning(gm), "Begin the fight");
    await answer(gm, "Settle for less and begin");
    expect(await listConditions()).toEqual(["finished", "finished"]);
    await shows(cardsOf(alice, "preparation")).toContain("Hole Partly built Foxhole (50% of its strength)");
    await table.wait(400);
    await press(await openPlanning(gm), "Go back to building");
    expect(await answer(gm, "Go back to building")).toBe("You settled for less on Line and Hole.");
    expect((await read(gm, "worksOf")).map(({ progress }) => [progress.pool, progress.dos])).toEqual([
      [6, 12],
      [1, 2],
    ]);
  });

  test("a squad with no deadline is offered it as the fight begins too", async () => {
    const { gm, listConditions } = await fallShort();
    await send(gm, "briefSitrep", { changes: { mode: "last-stand" } });
    await openTool(gm, "sitrep");
    await press(mainWindowOf(gm), "Begin the fight");
    await answer(gm, "Settle for less and begin");
    expect(await listConditions()).toEqual(["finished", "finished"]);
  });
});
