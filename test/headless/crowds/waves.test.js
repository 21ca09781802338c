// Waves whose tokens are made from actors. Waves of placed tokens are in ../sitrep/waves.test.js.
import { describe, expect, test } from "vitest";
import { snapshotOf, spotOf } from "../../steps/bare.js";
import { addCompendium, ENEMY, OGRE, openCrowdTable, RAIDERS } from "../../steps/crowds.js";
import { refusedWith } from "../../steps/siege.js";
import { idFor } from "../../table/store/seed.js";

const raiders = (count, more) => [{ actor: ENEMY, count, ...more }];

async function beginLastStand(options) {
  const steps = await openCrowdTable({ edit: addCompendium, ...options });
  const { order, start, sitrep, run } = steps;
  await order("briefSitrep", { changes: { mode: "core-control" } });
  const zone = await order("placeZone", { role: "ingress", spot: spotOf(6, 13), columns: 4, rows: 4 });
  const combat = await start("last-stand", ["Sergeant", "Raider 1"]);
  return {
    ...{ ...steps, zone, combat },
    async bringOn(plan) {
      const wave = await order("setWave", plan);
      return (await order("sendWave", { wave })) && wave;
    },
    listDue: () => sitrep().waves.flatMap(({ id, due }) => (due ? id : [])),
    goTo: (round) => run(combat.update({ round })),
    fell: (tokens) => run(Promise.all(tokens.map(({ actor }) => actor.toggleStatusEffect("dead")))),
  };
}

const listSpaces = (tokens) =>
  tokens.flatMap((token) => token.getOccupiedGridSpaceOffsets().map(({ i, j }) => `${i},${j}`));

test.each([
  ["square", 13],
  ["hex-rows", 14],
])("a wave's tokens are unlinked, numbered and on free spaces (%s, v%i)", async (grid, generation) => {
  const { gm, order, listMade, combat, sitrep } = await beginLastStand({ grid, generation });
  const wave = await order("setWave", { name: "Horde", actors: [...raiders(14), { actor: OGRE, count: 2 }] });
  expect(listMade()).toEqual([]);
  gm.env.dice.push(17, 4);
  await order("sendWave", { wave });

  const made = listMade();
  const numbers = Array.from({ length: 14 }, (_, at) => at + 5);
  expect(made.map(({ name }) => name)).toEqual([...numbers.map((number) => `Raider ${number}`), "Ogre 1", "Ogre 2"]);
  expect(made.filter(({ actorLink, hidden, actor }) => actorLink || hidden || !actor)).toEqual([]);
  const spaces = listSpaces(gm.scene.tokens.contents);
  expect(new Set(spaces).size).toBe(spaces.length);
  const initiativeOf = ({ id }) => combat.combatants.find(({ tokenId }) => tokenId === id).initiative;
  expect(made.map(initiativeOf)).toEqual([...numbers.map(() => 17), 4, 4]);
  expect(combat.combatant.name).toBe("Sergeant");
  expect(sitrep().waves).toMatchObject([{ name: "Horde", arrived: true, standing: 16 }]);
});

test("a compendium's actor is imported once, and its later tokens act with the first", async () => {
  const { bringOn, world, combat, gm } = await beginLastStand();
  gm.env.dice.push(9, 2);
  for (const count of [1, 2]) await bringOn({ actors: [{ actor: OGRE, count }] });
  expect(world.actors.filter(({ name }) => name === "Ogre")).toHaveLength(1);
  expect(combat.combatants.contents.slice(2).map(({ initiative }) => initiative)).toEqual([9, 9, 9]);
});

test.each([
  [raiders("2d6"), [3, 4], 7],
  [raiders(2, { perPc: true }), [], 8],
  [raiders("1d4 per PC"), [1, 2, 3, 4], 10],
  [raiders("1d4 - 3"), [1], 0],
])("a count of %j with the dice %j makes %i tokens", async (actors, dice, count) => {
  const { gm, bringOn, listMade } = await beginLastStand();
  gm.env.dice.push(...dice);
  await bringOn({ actors });
  expect(listMade()).toHaveLength(count);
});

test("without a zone, a wave comes from the edge that is farthest from the PCs", async () => {
  const { bringOn, listMade } = await beginLastStand();
  await bringOn({ actors: raiders(5), zone: null });
  expect(listMade().map(({ x }) => x)).toEqual(Array(5).fill(1900));
});

test("taking a wave back deletes what was made, and puts its placed tokens back", async () => {
  const steps = await beginLastStand();
  const { order, zone } = steps;
  const wave = await order("setWave", { zone, actors: raiders(3), tokens: [RAIDERS[3]] });
  const before = snapshotOf(steps);
  await order("sendWave", { wave });
  await order("recallWave", { wave });
  expect(snapshotOf(steps)).toEqual(before);
});

test.each(["made", "placed"])("a wave of 200 %s tokens takes as many writes as one of 3", async (kind) => {
  async function countWrites(count) {
    const tokens = Array.from({ length: kind === "placed" ? count : 0 }, (_, at) => idFor(`mob${at}`));
    function edit({ scenes: [scene] }) {
      Object.assign(scene, { width: 4000, height: 3000 });
      scene.tokens.push(...tokens.map((_id) => ({ ...structuredClone(scene.tokens.at(-1)), _id })));
    }
    const { table, order, zone, gm, sitrep } = await beginLastStand({ edit });
    const wave = await order("setWave", { zone, tokens, actors: kind === "made" ? raiders(count) : [] });
    const before = table.writes.length;
    gm.env.dice.push(10);
    await order("sendWave", { wave });
    expect([sitrep().waves[0].standing, new Set(listSpaces(gm.scene.tokens.contents)).size]).toEqual([
      count,
      13 + count,
    ]);
    return table.writes.length - before;
  }
  const writes = await countWrites(3);
  expect([await countWrites(200), writes <= 9]).toEqual([writes, true]);
});

test("a wave of more than 200 is refused with the limit, whether it is planned or rolled", async () => {
  const { table, gm, order, listMade } = await beginLastStand();
  const message = "A wave can have at most 200 tokens, and this one would have 204.";
  expect(await table.outcome(gm.send("setWave", { actors: raiders("51 per PC") }))).toMatchObject({ message });
  const wave = await order("setWave", { actors: raiders("200 + 1d4") });
  gm.env.dice.push(4);
  expect([(await table.outcome(gm.send("sendWave", { wave }))).message, listMade()]).toEqual([message, []]);
});

test("a wave whose actor is gone names it, and can still be changed", async () => {
  const { table, gm, order, run, listMade } = await beginLastStand();
  const wave = await order("setWave", { actors: [...raiders(2), { actor: OGRE }] });
  await run(gm.game.actors.get(ENEMY).delete());
  expect((await table.outcome(gm.send("sendWave", { wave }))).message).toContain("without Raider.");
  await order("setWave", { wave, name: "Ogres" });
  await order("setWave", { wave, actors: [{ actor: OGRE }] });
  await order("sendWave", { wave });
  expect(listMade().map(({ name }) => name)).toEqual(["Ogre 1"]);
});

test.each([
  [{ actors: [{ actor: idFor("pc0") }] }, "not-for-wave"],
  [{ actors: [{ actor: "Actor.nobody" }] }, "no-wave-actor"],
  [{ actors: raiders("some") }, "rules.formula-word"],
  [{ tokens: RAIDERS, every: 2 }, "repeat-needs-actors"],
  [{ actors: raiders(1), every: 2, afterLoss: 50 }, "bad-argument"],
])("a wave of %j is refused", async (plan, code) => {
  const steps = await beginLastStand();
  expect(await refusedWith(steps, steps.gm, "setWave", plan)).toBe(code);
});

describe("a wave is due", () => {
  test("every so many rounds, and keeps to its schedule if it is brought on late", async () => {
    const { order, goTo, listDue, sitrep, listMade } = await beginLastStand();
    const listRounds = () => sitrep().waves.map(({ round }) => round);
    const wave = await order("setWave", { round: 2, every: 2, actors: raiders(1) });
    expect(listDue()).toEqual([]);
    await goTo(2);
    expect([listDue(), listMade()]).toEqual([[wave], []]);
    await order("sendWave", { wave });
    expect([listDue(), listRounds()]).toEqual([[], [2, 4]]);
    await goTo(6);
    const [second] = listDue();
    await order("sendWave", { wave: second });
    expect([listRounds(), listMade().length]).toEqual([[2, 4, 8], 2]);
    await order("recallWave", { wave: second });
    expect([listRounds(), listDue()]).toEqual([[2, 4], [second]]);
  });

  test("once the one before it has lost its share, by defeat or deletion", async () => {
    const { order, listDue, listMade, fell, run, cards } = await beginLastStand();
    const first = await order("setWave", { actors: raiders(4) });
    const second = await order("setWave", { afterLoss: 50, actors: raiders(1) });
    expect(listDue()).toEqual([first]);
    await order("sendWave", { wave: first });
    const [one, two] = listMade();
    await fell([one]);
    expect(listDue()).toEqual([]);
    await run(two.delete());
    expect(listDue()).toEqual([second]);
    expect(cards().filter(({ kind, state }) => kind === "wave" && state === "open")).toMatchObject([{ id: second }]);
  });

  test("once those who were there at the start have, if it is the first", async () => {
    const { order, listDue, fell, token } = await beginLastStand();
    const wave = await order("setWave", { afterLoss: 25, actors: raiders(1) });
    expect(listDue()).toEqual([]);
    await fell([token("Raider 2")]);
    expect(listDue()).toEqual([wave]);
  });
});
