import { describe, expect, test } from "vitest";
import { d100, shot } from "../../steps/api.js";
import { openBareTable, spotOf } from "../../steps/bare.js";
import { hpOf, isWalledOff, PALISADE, picturesOf, placeOf, refusedWith, workWallsOf } from "../../steps/siege.js";
import { entriesOf, flagsOf } from "../../steps/stored-world.js";
import { artName } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";

const [SERGEANT, RAIDER] = ["Sergeant", "Raider 1"].map(idFor);
const [PASS, FAIL] = [d100(40), d100(90)];

/**
 * A work runs east from row 6 and column 5. The raider stands north of its third space, and the Sergeant further south.
 */
async function setUp(plan, more, options) {
  const steps = await openBareTable({ logins: ["alice"], ...options });
  const work = await steps.placeWork(plan, 6, 5, more);
  await steps.stand("Raider 1", 5, 7);
  await steps.stand("Sergeant", 7, 9);
  const target = { work, at: spotOf(6, 7) };
  return { ...steps, work, target, alice: steps.others[0] };
}

test("a player attacks an enemy wall with their own token, and learns none of its figures", async () => {
  const steps = await setUp({ blueprint: "stone-wall" }, { side: "npc", name: "Secret wall" });
  const { alice, run, target, work, world } = steps;
  await run(alice.send("strikeWork", { ...target, token: SERGEANT, damage: "1d1 + 14", weapon: "Maul" }));
  expect([hpOf(steps, work)[2], alice.api.worksOf(alice.scene)]).toEqual([33, []]);
  expect(world.messages[0].content).toContain("One section is damaged.");
  expect(world.messages[0].content).not.toMatch(/Secret|33|HP/);
});

describe("wire", () => {
  test("is opened by a successful cut from next to it", async () => {
    const steps = await setUp({ blueprint: "wire-belt" });
    const { order, target, work, gm, world } = steps;
    await order("cutWire", { ...target, token: RAIDER, check: FAIL });
    expect(hpOf(steps, work)).toEqual([5, 5, 5, 5, 5]);
    expect(await refusedWith(steps, gm, "cutWire", { work, at: spotOf(6, 5), token: RAIDER, check: PASS })).toBe(
      "not-next-to-it",
    );
    await order("cutWire", { ...target, token: RAIDER, check: PASS });
    expect([hpOf(steps, work), picturesOf(world, "coils")[2]]).toEqual([[5, 5, 0, 5, 5], "coils-fallen"]);
  });

  test("at a trench's entrance can be cut too, which leaves the trench as it was", async () => {
    const steps = await setUp({ blueprint: "trench", addons: { wire: { opening: 1 } } });
    const { order, work, world } = steps;
    await order("placeHazard", { work, kind: "wire", at: spotOf(5, 6) });
    await order("cutWire", { work, at: spotOf(5, 6), token: RAIDER, check: PASS });
    expect([hpOf(steps, work), world.scenes[0].regions.filter((region) => flagsOf(region).part)]).toEqual([[0], []]);
    expect(picturesOf(world, "").filter((name) => /worn|fallen/.test(name))).toEqual(["coils-fallen"]);
  });

  test("is the only thing that can be cut", async () => {
    const steps = await setUp({ blueprint: "stakes" });
    expect(await refusedWith(steps, steps.gm, "cutWire", { ...steps.target, token: RAIDER, check: PASS })).toBe(
      "unsuited.cut",
    );
  });

  test("is cut by the re-roll of a failed test, once", async () => {
    const steps = await setUp({ blueprint: "wire-belt" });
    const roll = await steps.order("cutWire", { ...steps.target, token: RAIDER, check: FAIL });
    await steps.order("amendRoll", { roll, check: PASS });
    expect(hpOf(steps, steps.work)[2]).toBe(0);
    expect(await refusedWith(steps, steps.gm, "amendRoll", { roll, check: PASS })).toBe("too-late-to-reroll");
  });
});

describe("climbing", () => {
  test("stands when an earlier attempt that failed is undone", async () => {
    const steps = await setUp(PALISADE);
    const action = await steps.order("climbWall", { token: RAIDER, check: FAIL });
    await steps.order("climbWall", { token: RAIDER, check: PASS });
    await steps.order("undoAction", { action });
    expect(placeOf(steps, "Raider 1")).toEqual([7, 7]);
  });

  test("takes a token straight over the wall on a success, and Undo brings it back", async () => {
    const steps = await setUp(PALISADE);
    await steps.order("climbWall", { token: RAIDER, check: FAIL });
    expect(placeOf(steps, "Raider 1")).toEqual([5, 7]);
    const action = await steps.order("climbWall", { token: RAIDER, check: PASS });
    expect(placeOf(steps, "Raider 1")).toEqual([7, 7]);
    await steps.order("undoAction", { action });
    expect(placeOf(steps, "Raider 1")).toEqual([5, 7]);
  });

  test.each(["hex-rows", "hex-columns", "gridless"])("crosses the wall on a %s scene", async (grid) => {
    const steps = await openBareTable({ grid });
    const { gm, token, works, run, order, world } = steps;
    await steps.placeWork(PALISADE, 6, 5, { direction: grid === "hex-columns" ? 90 : 0 });
    const { x, y } = works()[0].sections[2];
    const beside = {
      "hex-rows": { x: x + 50, y: y - 87 },
      "hex-columns": { x: x + 87, y: y - 50 },
      gridless: { x, y: y - 120 },
    }[grid];
    const centre = () => token("Raider 1").getCenterPoint();
    const corner = { x: token("Raider 1").x + beside.x - centre().x, y: token("Raider 1").y + beside.y - centre().y };
    await run(token("Raider 1").move({ x: Math.round(corner.x), y: Math.round(corner.y), action: "displace" }));
    await order("climbWall", { token: RAIDER, check: PASS });
    expect([isWalledOff(world, beside, centre()), gm.api.protectionOf(token("Raider 1"))?.cover]).toEqual([true, 12]);
  });

  test("takes a large token clear of the wall", async () => {
    const steps = await setUp(PALISADE);
    await steps.stand("Raider 1", 4, 6, { width: 2, height: 2 });
    await steps.order("climbWall", { token: RAIDER, check: PASS });
    expect(placeOf(steps, "Raider 1")).toEqual([7, 6]);
  });

  test("needs a free space to land in, which a hidden token does not take", async () => {
    const steps = await setUp(PALISADE);
    const climb = { token: RAIDER, check: PASS, direction: 90 };
    await steps.stand("Gunner", 7, 7);
    expect(await refusedWith(steps, steps.gm, "climbWall", climb)).toBe("no-room-to-land");
    await steps.stand("Gunner", 7, 7, { hidden: true });
    await steps.order("climbWall", climb);
    expect(await refusedWith(steps, steps.gm, "climbWall", climb)).toBe("no-wall-to-climb");
  });

  test("does not pass one of the map's own walls", async () => {
    const steps = await openBareTable();
    await steps.placeWork(PALISADE, 5, 9);
    await steps.stand("Raider 1", 6, 12);
    expect(await refusedWith(steps, steps.gm, "climbWall", { token: RAIDER, check: PASS, direction: 270 })).toBe(
      "no-room-to-land",
    );
  });

  test("needs no test from a flier, or from a token that the wall was built around", async () => {
    const steps = await setUp(PALISADE);
    expect(await refusedWith(steps, steps.gm, "climbWall", { token: RAIDER })).toBe("bad-argument");
    await steps.run(steps.token("Raider 1").actor.toggleStatusEffect("fly"));
    await steps.order("climbWall", { token: RAIDER });
    await steps.stand("Sergeant", 6, 8);
    await steps.run(steps.alice.send("climbWall", { token: SERGEANT, direction: 270 }));
    expect([placeOf(steps, "Raider 1"), placeOf(steps, "Sergeant")]).toEqual([
      [7, 7],
      [5, 8],
    ]);
  });

  test("lands a token in the pit behind the wall", async () => {
    const { placeWork, order, gm } = await setUp(PALISADE);
    await placeWork({ blueprint: "pit-trap" }, 7, 7);
    await order("climbWall", { token: RAIDER, check: PASS });
    expect(gm.api.requestsOf(gm.scene)).toMatchObject([{ kind: "trap", tokens: [RAIDER] }]);
  });
});

describe("a charge", () => {
  const listBlasts = ({ cards }) => cards().filter(({ kind }) => kind === "blast");
  async function setCharge(check, combatData) {
    const steps = await setUp(PALISADE);
    await steps.order("saveToLibrary", { weapons: [{ name: "Demolition charge", damage: "60", radius: 1 }] });
    const combat = combatData && (await steps.makeCombat(["Sergeant", "Raider 1", "Gunner"], combatData));
    const charge = await steps.order("setCharge", { ...steps.target, token: RAIDER, check });
    return { ...steps, combat, charge };
  }

  test("goes off once, at the same turn of the next round", async () => {
    const steps = await setCharge(PASS, { round: 2, turn: 1 });
    const counts = [];
    for (const [round, turn] of [
      [2, 2],
      [3, 0],
      [3, 1],
      [3, 2],
      [4, 1],
    ])
      counts.push((await steps.run(steps.combat.update({ round, turn }))) && listBlasts(steps).length);
    expect([counts, hpOf(steps, steps.work)]).toEqual([
      [0, 0, 1, 1, 1],
      [20, 0, 0, 0, 20],
    ]);
  });

  test("that fails to be set never goes off", async () => {
    const steps = await setCharge(FAIL, { round: 1, turn: 0 });
    await steps.run(steps.combat.update({ round: 5 }));
    expect([listBlasts(steps), await refusedWith(steps, steps.gm, "setOffCharge", { charge: steps.charge })]).toEqual([
      [],
      "no-charge",
    ]);
  });

  test("waits for the GM once its blast is undone", async () => {
    const steps = await setCharge(PASS, { round: 1, turn: 0 });
    await steps.run(steps.combat.update({ round: 2 }));
    await steps.order("undoBlast", { blast: listBlasts(steps)[0].id });
    await steps.run(steps.combat.update({ round: 3 }));
    expect(listBlasts(steps)).toEqual([]);
    await steps.order("setOffCharge", { charge: steps.charge });
    expect(listBlasts(steps)).toHaveLength(1);
  });

  test("is undone together with its blast", async () => {
    const steps = await setCharge(PASS);
    await steps.order("setOffCharge", { charge: steps.charge });
    await steps.order("undoAction", { action: steps.charge });
    expect([steps.cards(), hpOf(steps, steps.work)]).toEqual([[], [20, 20, 20, 20, 20]]);
  });
});

describe("an enemy's pit", () => {
  async function digPit() {
    const steps = await openBareTable({ logins: ["alice"] });
    await steps.placeWork({ blueprint: "pit-trap" }, 6, 5, { side: "npc" });
    const [alice] = steps.others;
    const readPit = () => {
      const [tile] = steps.world.scenes[0].tiles;
      return [steps.works()[0].hazards[0].state, tile.hidden ? "hidden" : artName(tile)];
    };
    const attempt = (name, check) => steps.run(alice.send(name, { token: SERGEANT, check }));
    return { ...steps, alice, readPit, attempt };
  }

  test("is not drawn for players until a successful search within two spaces finds it", async () => {
    const { stand, attempt, readPit, order, cards } = await digPit();
    await stand("Sergeant", 6, 8);
    await attempt("searchForMines", PASS);
    await stand("Sergeant", 6, 7);
    await attempt("searchForMines", FAIL);
    expect([readPit(), cards().map(({ found }) => found)]).toEqual([
      ["set", "hidden"],
      [0, 0],
    ]);
    const action = await attempt("searchForMines", PASS);
    expect(readPit()).toEqual(["found", "spikes-finished"]);
    await order("undoAction", { action });
    expect(readPit()).toEqual(["set", "hidden"]);
  });

  test("cannot be cleared before it is found, and is still armed once it is", async () => {
    const steps = await digPit();
    await steps.stand("Sergeant", 6, 6);
    expect(await refusedWith(steps, steps.alice, "clearMine", { token: SERGEANT, check: PASS })).toBe("no-known-mine");
    await steps.attempt("searchForMines", PASS);
    await steps.stand("Sergeant", 6, 5);
    expect(steps.gm.api.requestsOf(steps.gm.scene)).toMatchObject([{ kind: "trap" }]);
  });

  test("is harmless once it is cleared", async () => {
    const { stand, attempt, readPit, gm } = await digPit();
    await stand("Sergeant", 6, 6);
    for (const name of ["searchForMines", "clearMine"]) await attempt(name, PASS);
    await stand("Sergeant", 6, 5);
    expect([readPit(), gm.api.requestsOf(gm.scene)]).toEqual([["cleared", "spikes-fallen"], []]);
  });

  test("takes whoever fails to clear it, and nobody else, until that is undone", async () => {
    const { stand, attempt, readPit, world, order, cards } = await digPit();
    await stand("Sergeant", 6, 6);
    await stand("Gunner", 6, 4);
    await attempt("searchForMines", PASS);
    await attempt("clearMine", FAIL);
    const blast = entriesOf(flagsOf(world.scenes[0]).journal).at(-1);
    expect([readPit(), blast]).toMatchObject([
      ["spent", "spikes-worn"],
      { weapon: { name: "Spiked pit" }, caught: [{ who: { name: "Sergeant" } }] },
    ]);
    expect(world.messages.at(-1).content).toContain("Sergeant falls into a pit.");
    await order("undoBlast", { blast: blast.id });
    expect([readPit(), cards().length]).toEqual([["found", "spikes-finished"], 1]);
  });
});

describe("mending", () => {
  async function batter(damage, stores) {
    const steps = await setUp(PALISADE);
    if (stores) await steps.order("setPreparation", { stores });
    await steps.order("strikeWork", { ...steps.target, damage });
    await steps.stand("Sergeant", 7, 7);
    const mend = (check) => ({ ...steps.target, token: SERGEANT, check });
    const readTimber = () => steps.gm.api.preparationOf(steps.gm.scene).stores.timber.left;
    return { ...steps, mend, readTimber };
  }

  test("restores 5 HP for each DoS up to the section's own, and only a success uses timber", async () => {
    const steps = await batter(99, { timber: 3 });
    const results = [];
    for (const check of [FAIL, d100(30), d100(1)]) {
      await steps.run(steps.alice.send("mendSection", steps.mend(check)));
      results.push([hpOf(steps, steps.work)[2], steps.readTimber(), workWallsOf(steps.world).length]);
    }
    expect(results).toEqual([
      [0, 3, 8],
      [10, 2, 4],
      [20, 1, 4],
    ]);
    expect(await refusedWith(steps, steps.alice, "mendSection", steps.mend(PASS))).toBe("unsuited.mend");
  });

  test("needs the materials unless the GM overrules, and Undo gives them back", async () => {
    const steps = await batter(12, { timber: 0 });
    expect(await refusedWith(steps, steps.alice, "mendSection", steps.mend(PASS))).toBe("short-of-stores");
    const action = await steps.order("mendSection", { ...steps.mend(PASS), overrule: true });
    expect(steps.readTimber()).toBe(-1);
    await steps.order("undoAction", { action });
    expect([hpOf(steps, steps.work)[2], steps.readTimber()]).toEqual([10, 0]);
  });

  test("is for the work's own side, and not while someone stands in the gap", async () => {
    const steps = await batter(99);
    expect(await refusedWith(steps, steps.gm, "mendSection", { ...steps.mend(PASS), token: RAIDER })).toBe(
      "not-its-side",
    );
    await steps.stand("Raider 1", 6, 7);
    expect(await refusedWith(steps, steps.alice, "mendSection", steps.mend(PASS))).toBe("unsuited.mend");
  });

  test("raises a section that shots had worn away", async () => {
    const steps = await setUp({ blueprint: "sandbag-wall" });
    await steps.stand("Sergeant", 7, 7);
    for (let hits = 0; hits < 8; hits++) await steps.order("takeHit", { token: SERGEANT, hit: shot(30) });
    expect(hpOf(steps, steps.work)).toEqual([10, 10, 0]);
    await steps.order("mendSection", { ...steps.target, token: SERGEANT, check: PASS });
    expect([hpOf(steps, steps.work), steps.works()[0].wear]).toEqual([[10, 10, 5], []]);
  });
});
