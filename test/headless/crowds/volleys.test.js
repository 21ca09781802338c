// What a volley rolls, wears and puts on the sheets. Its page and its card are in pages.test.js.
import { describe, expect, test } from "vitest";
import { d100 } from "../../steps/api.js";
import { snapshotOf, spotOf } from "../../steps/bare.js";
import { openCrowdTable, pairsOf, RAIDERS, RIFLE } from "../../steps/crowds.js";
import { hpOf, PALISADE, refusedWith } from "../../steps/siege.js";
import { FOXHOLE, plan, WALL } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";

const [SERGEANT, GUNNER] = ["Sergeant", "Gunner"].map(idFor);
const atSergeant = { targets: [SERGEANT] };

/** These rolls hit a skill of 50. Reversed, they give the body and the head. */
const [BODY, HEAD] = [15, 10];

const withoutWalls = (world) => (world.scenes[0].walls = []);

/** The Sergeant is in a concealed foxhole, whose cover is 8. */
async function digIn(options) {
  const steps = await openCrowdTable({ edit: withoutWalls, ...options });
  const work = await steps.placeWork(plan("foxhole", { concealment: true }), 6, 6);
  await steps.stand("Sergeant", 6, 6);
  return { ...steps, work };
}

describe("the targets", () => {
  test("share the attacks evenly, and are on the other side", async () => {
    const { fire } = await openCrowdTable({ edit: withoutWalls });
    const counts = ({ targets }) => targets.map(({ shots }) => shots.length);
    expect(counts(await fire([99, 99, 99, 99], { targets: [SERGEANT, GUNNER] }))).toEqual([2, 2]);
    expect(counts(await fire([99, 99, 99, 99]))).toEqual([1, 1, 1, 1]);
    const allies = [1, 2, 3, 4, 5].map((number) => idFor(`Guardsman ${number}`));
    const reply = await fire([99, 99, 99, 99, 99], { attackers: allies });
    expect(reply.targets.map(({ who }) => who.token).sort()).toEqual(RAIDERS);
  });

  test("of a work are those who have its cover", async () => {
    const { fire, work } = await digIn();
    expect(pairsOf(await fire([99, 99], { work }))).toEqual(["Raider 1 > Sergeant", "Raider 2 > Sergeant"]);
  });

  test("must be in range, and in sight through a window or an open door", async () => {
    const steps = await openCrowdTable();
    const { fire, stand, gm, run } = steps;
    await stand("Sergeant", 3, 12);
    const volley = await fire([99], { attackers: [RAIDERS[0], RAIDERS[3]], ...atSergeant });
    expect([pairsOf(volley), volley.idle]).toEqual([["Raider 1 > Sergeant"], ["noTarget"]]);

    const attack = (range) => ({ attackers: [RAIDERS[0]], ...atSergeant, weapon: { ...RIFLE, range } });
    expect([
      await refusedWith(steps, gm, "volley", attack(4)),
      await refusedWith(steps, gm, "volley", attack(5)),
    ]).toEqual(["no-attacker.noTarget", undefined]);
    await stand("Raider 1", 3, 8);
    expect(await refusedWith(steps, gm, "volley", attack(9))).toBe("no-attacker.noTarget");
    await run(gm.scene.walls.get(idFor("back door")).update({ ds: 1 }));
    expect(await refusedWith(steps, gm, "volley", attack(9))).toBeUndefined();
  });

  test("leave out the fallen and the hidden, as the attackers leave out the fallen", async () => {
    const { fire, defeat, stand } = await openCrowdTable({ edit: withoutWalls });
    for (const name of ["Raider 1", "Raider 2", "Guardsman 2"]) await defeat(name);
    await stand("Raider 3", 7, 17, { hidden: true });
    const volley = await fire([99], { attackers: ["Guardsman 1", "Guardsman 2"].map(idFor) });
    expect([pairsOf(volley), volley.idle]).toEqual([["Guardsman 1 > Raider 4"], ["down"]]);
  });

  test.each(["hex-rows", "gridless"])("are reached in melee from the next space alone, on a %s scene", async (grid) => {
    const { fire, run, token } = await openCrowdTable({ grid });
    const { x, y } = token("Sergeant");
    await run(token("Raider 1").update({ x: x + 100, y }, { constrainOptions: { ignoreWalls: true } }));
    const volley = await fire([99], { attackers: RAIDERS, weapon: { ...RIFLE, melee: true } });
    expect([pairsOf(volley), volley.idle.length]).toEqual([["Raider 1 > Sergeant"], 3]);
  });
});

describe("cover", () => {
  test("makes the shot harder, stops damage by location, and wears from shot to shot", async () => {
    const { fire, works, order, healthOf } = await digIn();
    const volley = await fire([BODY, 45, BODY, HEAD], atSergeant);
    const read = ({ goal, outcome, isTurned, damage }) => [goal, isTurned ? "turned" : outcome, damage?.result.damage];
    expect(volley.targets[0].shots.map(read)).toEqual([
      [40, "hit", 2],
      [40, "turned", undefined],
      [40, "hit", 3],
      [40, "hit", 10],
    ]);
    expect([works()[0].wear, healthOf("Sergeant")]).toEqual([[2], 10]);
    await order("applyDamage", { source: volley.id });
    await order("applyDamage", { source: volley.id });
    expect(healthOf("Sergeant")).toBe(-5);
  });

  test("does to a volley what it does to the same hits one at a time", async () => {
    async function play(takeHits) {
      const steps = await openCrowdTable({ edit: withoutWalls });
      await steps.placeWork(plan("foxhole", { ablative: true }), 6, 6);
      await steps.stand("Sergeant", 6, 6);
      await takeHits(steps);
      return [steps.works()[0].wear, steps.gm.api.protectionOf(steps.token("Sergeant")).cover];
    }
    const together = await play(({ fire }) =>
      fire([BODY, BODY, BODY, BODY], { ...atSergeant, weapon: { ...RIFLE, penetration: 2 } }),
    );
    const hit = { kind: "ranged", damage: 10, penetration: 2, location: "body" };
    const singly = await play(async ({ order }) => {
      for (let count = 0; count < 4; count++) await order("takeHit", { token: SERGEANT, hit });
    });
    expect(together).toEqual(singly);
    expect(together[0]).toEqual([3]);
  });

  test("from a wall counts against each attacker by where that one stands, and never in melee", async () => {
    const { fire, placeWork, stand } = await openCrowdTable({ edit: withoutWalls });
    await placeWork(WALL, 6, 5);
    await stand("Sergeant", 7, 7);
    await stand("Raider 1", 2, 7);
    await stand("Raider 2", 8, 7);
    const stoppedBy = ({ targets }) => targets[0].shots.map(({ damage }) => damage.result.stopped > 0);
    expect(stoppedBy(await fire([BODY, BODY], atSergeant))).toEqual([true, false]);
    await placeWork(FOXHOLE, 7, 7);
    const melee = { ...atSergeant, attackers: [RAIDERS[1]], weapon: { ...RIFLE, range: 1 } };
    expect(stoppedBy(await fire([BODY], melee))).toEqual([false]);
  });
});

test("Undo gives back the damage and the wear, and a volley's hit cannot be undone by itself", async () => {
  const steps = await digIn();
  const { fire, order, gm, work } = steps;
  const before = snapshotOf(steps);
  const { id } = await fire([BODY, BODY, HEAD], atSergeant);
  await order("applyDamage", { source: id });
  expect(await refusedWith(steps, gm, "undoHit", { work })).toBe("hit-of-volley");
  await order("undoVolley", { volley: id });
  expect(snapshotOf(steps)).toEqual(before);
  expect(await refusedWith(steps, gm, "applyDamage", { source: id })).toBe("no-source");
  expect(await refusedWith(steps, gm, "undoVolley", { volley: id })).toBe("no-volley");
});

describe("a dodge", () => {
  async function beHit() {
    const steps = await digIn({ logins: ["alice"] });
    const [alice] = steps.others;
    const { id } = await steps.fire([BODY, HEAD], atSergeant);
    const dodge = (roll, more) =>
      steps.table.outcome(alice.send("dodgeVolley", { volley: id, token: SERGEANT, check: d100(roll), ...more }));
    return { ...steps, alice, dodge, apply: () => steps.order("applyDamage", { source: id }) };
  }

  test("avoids the worst hit, once", async () => {
    const { dodge, apply, healthOf } = await beHit();
    expect((await dodge(5, { skill: "parry" })).code).toBe("nothing-to-dodge");
    await dodge(5);
    expect((await dodge(5)).code).toBe("nothing-to-dodge");
    await apply();
    expect(healthOf("Sergeant")).toBe(8);
  });

  test("that failed can be re-rolled", async () => {
    const { dodge, apply, healthOf, run, alice } = await beHit();
    await run(alice.send("amendRoll", { roll: (await dodge(95)).id, check: d100(5) }));
    await apply();
    expect(healthOf("Sergeant")).toBe(8);
  });

  test("is too late once the damage is on the sheet", async () => {
    const { dodge, apply, healthOf } = await beHit();
    await apply();
    expect([(await dodge(5)).code, healthOf("Sergeant")]).toEqual(["too-late-to-dodge", -2]);
  });
});

test("a volley at a section stops when it falls, and can be undone", async () => {
  const steps = await openCrowdTable({ edit: withoutWalls });
  const { fire, placeWork, order } = steps;
  const work = await placeWork(PALISADE, 6, 5);
  const volley = await fire([], { attackers: RAIDERS, work, at: spotOf(6, 9), weapon: { ...RIFLE, damage: "12" } });
  expect([volley.section.blows.length, volley.idle, hpOf(steps, work)]).toEqual([
    2,
    ["fallen", "fallen"],
    [20, 20, 20, 20, 0],
  ]);
  await order("undoVolley", { volley: volley.id });
  expect(hpOf(steps, work)).toEqual([20, 20, 20, 20, 20]);
});

test("200 attackers take as many writes as 4, and 201 are refused with the limit", async () => {
  const ids = Array.from({ length: 201 }, (_, at) => idFor(`mob${at}`));
  function edit({ scenes: [scene] }) {
    const raider = scene.tokens.at(-1);
    scene.tokens.push(...ids.map((_id) => ({ ...structuredClone(raider), _id })));
  }
  const { table, gm, fire } = await openCrowdTable({ edit });
  async function countWrites(attackers) {
    const before = table.writes.length;
    await fire([], { attackers });
    return table.writes.length - before;
  }
  expect(await countWrites(ids.slice(0, 200))).toBe(await countWrites(ids.slice(0, 4)));
  expect(await table.outcome(gm.send("volley", { attackers: ids, weapon: RIFLE }))).toMatchObject({
    code: "volley-too-large",
    message: "A volley can have at most 200 attackers, and this one has 201.",
  });
});

test.each([
  [{ attackers: [] }, "none-selected"],
  [{ weapon: undefined }, "no-attacker.unarmed"],
  [{ weapon: { ...RIFLE, damage: "lots" } }, "rules.formula-word"],
  [{ at: spotOf(1, 1) }, "bad-argument"],
])("a volley with %j is refused, and nothing is written", async (args, code) => {
  const steps = await openCrowdTable();
  const { length } = steps.table.writes;
  expect(await refusedWith(steps, steps.gm, "volley", { attackers: RAIDERS, weapon: RIFLE, ...args })).toBe(code);
  expect(steps.table.writes).toHaveLength(length);
});
