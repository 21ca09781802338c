import { describe, expect, test } from "vitest";
import { d100, shot } from "../../steps/api.js";
import { openBareTable, spotOf } from "../../steps/bare.js";
import { hpOf, PALISADE, picturesOf, placeOf, refusedWith } from "../../steps/siege.js";
import { entriesOf, flagsOf } from "../../steps/stored-world.js";
import { idFor } from "../../table/store/seed.js";

test.each([
  ["palisade", 5, 20, 2],
  ["gate", 2, 30, 4],
  ["stone-wall", 5, 40, 8],
  ["watchtower", 1, 20, 2],
  ["stakes", 5, 10, 0],
  ["sandbag-wall", 3, 10, 2],
  ["wire-belt", 5, 5, 0],
  ["tank-traps", 3, 20, 4],
  ["bunker", 4, 40, 8],
])("a %s has %i sections of %i HP and armour %i", async (blueprint, count, maxHp, armour) => {
  const steps = await openBareTable();
  const work = await steps.placeWork({ blueprint }, 6, 5);
  await steps.order("strikeWork", { work, at: spotOf(6, 5), damage: armour + 3 });
  const [first, ...others] = steps.works()[0].sections;
  expect(first).toEqual({ x: 550, y: 650, hp: maxHp - 3, maxHp });
  expect(others.map(({ hp }) => hp)).toEqual(Array(count - 1).fill(maxHp));
});

test("a trench, a minefield and a site have no section to strike", async () => {
  const steps = await openBareTable();
  for (const [blueprint, finished] of [
    ["trench", true],
    ["minefield", true],
    ["palisade", false],
  ]) {
    const work = await steps.placeWork({ blueprint }, 6, 5, { finished });
    expect(await refusedWith(steps, steps.gm, "strikeWork", { work, at: spotOf(6, 5), damage: 9 })).toBe("no-section");
  }
});

test("a section that falls gives no cover, is drawn as rubble, and takes no further blow", async () => {
  const steps = await openBareTable();
  const { gm, placeWork, order, stand, token, world } = steps;
  const work = await placeWork(PALISADE, 6, 5);
  await stand("Sergeant", 7, 7);
  await stand("Raider 1", 2, 7);
  await order("strikeWork", { work, at: spotOf(6, 6), damage: 5, penetration: 1 });
  expect(gm.api.protectionOf(token("Sergeant"), token("Raider 1")).cover).toBe(12);
  await order("strikeWork", { work, at: { x: 701, y: 699 }, damage: 60 });
  expect(hpOf(steps, work)).toEqual([20, 16, 0, 20, 20]);
  expect(gm.api.protectionOf(token("Sergeant"), token("Raider 1"))).toBeNull();
  expect(picturesOf(world, "palisade").map((name) => name.slice(9))).toEqual([
    "finished",
    "worn",
    "fallen",
    "finished",
    "finished",
  ]);
  expect(await refusedWith(steps, gm, "strikeWork", { work, at: spotOf(6, 7), damage: 9 })).toBe("unsuited.attack");
  expect(await refusedWith(steps, gm, "strikeWork", { work, at: spotOf(7, 7), damage: 9 })).toBe("no-section");
  await order("repairWork", { work });
  expect(hpOf(steps, work)).toEqual([20, 20, 20, 20, 20]);
});

test("undoing an earlier blow leaves the later ones", async () => {
  const steps = await openBareTable();
  const work = await steps.placeWork(PALISADE, 6, 5);
  const strike = (damage) => steps.order("strikeWork", { work, at: spotOf(6, 5), damage });
  const action = await strike(17);
  await strike(12);
  await steps.order("undoAction", { action });
  expect([hpOf(steps, work)[0], steps.cards()]).toMatchObject([10, [{ damage: 12, outcome: "damaged" }]]);
  expect(await refusedWith(steps, steps.gm, "undoAction", { action })).toBe("no-action");
});

test("an occupant of a bunker's fallen section has no cover, and the others keep theirs", async () => {
  const { gm, placeWork, order, stand, token } = await openBareTable();
  const work = await placeWork({ blueprint: "bunker" }, 6, 5);
  await stand("Sergeant", 6, 5);
  await stand("Gunner", 7, 6);
  await order("strikeWork", { work, at: spotOf(6, 5), damage: 60 });
  expect(["Sergeant", "Gunner"].map((name) => gm.api.protectionOf(token(name))?.cover)).toEqual([undefined, 16]);
});

test("shots at an occupant wear the cover, and take no hit points", async () => {
  const steps = await openBareTable();
  const work = await steps.placeWork(PALISADE, 6, 5);
  await steps.stand("Sergeant", 7, 5);
  await steps.order("takeHit", { token: idFor("Sergeant"), hit: shot(40) });
  expect([steps.works()[0].wear, hpOf(steps, work)[0]]).toEqual([[1], 20]);
});

test("fallen stakes and cut wire no longer slow anyone", async () => {
  const { placeWork, order, world } = await openBareTable();
  const work = await placeWork({ blueprint: "stakes" }, 6, 5);
  const listSlowed = () =>
    world.scenes[0].regions.filter((region) => flagsOf(region).part).flatMap(({ shapes }) => shapes);
  expect(listSlowed()).toHaveLength(1);
  await order("strikeWork", { work, at: spotOf(6, 6), damage: 10 });
  expect(listSlowed().map(({ points }) => Math.min(...points.filter((_, at) => at % 2 === 0)))).toEqual([
    500, 700, 800, 900,
  ]);
  for (const column of [5, 7, 8, 9]) await order("strikeWork", { work, at: spotOf(6, column), damage: 10 });
  expect(listSlowed()).toEqual([]);
});

test("a fallen tank trap lets a large token through", async () => {
  const steps = await openBareTable();
  const work = await steps.placeWork({ blueprint: "tank-traps" }, 6, 5);
  for (const column of [5, 6]) await steps.order("strikeWork", { work, at: spotOf(6, column), damage: 24 });
  await steps.stand("Raider 1", 2, 5, { width: 2, height: 2 });
  await steps.run(steps.token("Raider 1").update({ y: 800 }));
  expect(placeOf(steps, "Raider 1")).toEqual([8, 5]);
});

describe("a barricade", () => {
  const FRONT_DOOR = { x: 1150, y: 500 };
  async function setUp() {
    const steps = await openBareTable();
    const plan = { blueprint: "house", addons: { barricades: true }, building: { cover: 16, capacity: 6 } };
    const work = await steps.order("applyWork", { name: "Farm", plan, region: idFor("Farmhouse"), finished: true });
    const readDoor = () => [
      steps.works()[0].sections.find(({ x, y }) => x === FRONT_DOOR.x && y === FRONT_DOOR.y).hp,
      steps.gm.scene.walls.get(idFor("front door")).ds,
    ];
    return { ...steps, work, readDoor };
  }

  test("has 20 HP and armour 2, and its door opens when it gives way", async () => {
    const { order, work, readDoor } = await setUp();
    await order("strikeWork", { work, at: FRONT_DOOR, damage: 12 });
    expect(readDoor()).toEqual([10, 2]);
    await order("landBlast", { spot: spotOf(5, 11), radius: 1, damage: 12, heavy: true });
    expect(readDoor()).toEqual([0, 1]);
  });

  test("opens at once to a test, and can be mended", async () => {
    const { order, work, readDoor, stand } = await setUp();
    await stand("Raider 1", 5, 11);
    await order("breach", { work, token: idFor("Raider 1"), skill: "athletics", check: d100(1) });
    expect(readDoor()).toEqual([0, 1]);
    await stand("Sergeant", 4, 11);
    await order("mendSection", { work, at: FRONT_DOOR, token: idFor("Sergeant"), check: d100(40) });
    expect(readDoor()).toEqual([5, 2]);
  });
});

describe("a blast", () => {
  test("of a heavy weapon hits the sections in its radius with nobody there, and can be undone", async () => {
    const steps = await openBareTable();
    const work = await steps.placeWork(PALISADE, 6, 5);
    const blast = await steps.order("landBlast", {
      spot: spotOf(5, 6),
      radius: 1,
      damage: 10,
      penetration: 1,
      heavy: true,
    });
    expect([hpOf(steps, work), steps.cards()]).toMatchObject([[11, 11, 11, 20, 20], [{ kind: "blast", whisper: [] }]]);
    await steps.order("undoBlast", { blast });
    expect([hpOf(steps, work), steps.cards()]).toEqual([[20, 20, 20, 20, 20], []]);
  });

  test.each([
    ["frag-grenade", false],
    ["fire-bomb", false],
    ["mortar-shell", true],
    ["heavy-shell", true],
    ["demolition-charge", true],
  ])("of a %s harms sections: %s", async (weapon, harms) => {
    const steps = await openBareTable();
    const work = await steps.placeWork(PALISADE, 6, 5);
    await steps.order("landBlast", { spot: spotOf(6, 7), weapon, damage: 12, scattered: 0 });
    expect(hpOf(steps, work)[2] < 20).toBe(harms);
  });

  test("does not reach a section behind one of the map's solid walls", async () => {
    const steps = await openBareTable();
    const work = await steps.placeWork(PALISADE, 4, 12, { direction: 270 });
    await steps.order("landBlast", {
      spot: spotOf(5, 13),
      weapon: { name: "Shell", damage: "12", radius: 1, heavy: true },
    });
    expect(hpOf(steps, work)).toEqual([20, 20, 20, 20, 20]);
  });

  test("that hits only a hidden work is the GM's secret", async () => {
    const steps = await openBareTable();
    await steps.placeWork(PALISADE, 6, 5, { hidden: true });
    await steps.order("landBlast", { spot: spotOf(5, 6), radius: 1, damage: 10, heavy: true });
    expect(steps.cards()[0].whisper).toEqual([idFor("gm"), idFor("gm2")]);
  });
});

describe.each([13, 14])("on v%i a watchtower", (generation) => {
  async function setUp() {
    const steps = await openBareTable({ generation });
    const work = await steps.placeWork({ blueprint: "watchtower" }, 6, 5);
    await steps.stand("Sergeant", 6, 5);
    return { ...steps, work, heightOf: (name) => steps.token(name).elevation };
  }

  test("raises its one occupant four spaces until they leave", async () => {
    const { gm, stand, token, heightOf } = await setUp();
    await stand("Gunner", 6, 5);
    expect([heightOf("Sergeant"), heightOf("Gunner")]).toEqual([8, 0]);
    expect(gm.api.protectionOf(token("Sergeant"))).toMatchObject({ cover: 8, awareness: 20, canShoot: true });
    await stand("Sergeant", 6, 7);
    expect([heightOf("Sergeant"), heightOf("Gunner")]).toEqual([0, 8]);
  });

  test("puts its occupant on the ground when it falls, is hidden, or is demolished", async () => {
    const { order, work, heightOf } = await setUp();
    const heights = [];
    for (const [name, args] of [
      ["strikeWork", { at: spotOf(6, 5), damage: 22 }],
      ["repairWork"],
      ["editWork", { switches: { hidden: true } }],
      ["editWork", { switches: { hidden: false } }],
      ["demolishWork"],
    ])
      heights.push((await order(name, { work, ...args })) && heightOf("Sergeant"));
    expect(heights).toEqual([0, 8, 0, 8, 0]);
  });

  test.each([
    ["heavy-shell", true],
    ["frag-grenade", false],
  ])("has a %s at its foot catch the occupant: %s", async (weapon, isCaught) => {
    const { order, world } = await setUp();
    await order("landBlast", { spot: spotOf(6, 5), weapon, scattered: 0, damage: 10 });
    const { caught } = entriesOf(flagsOf(world.scenes[0]).journal).findLast(({ type }) => type === "blast");
    expect(caught.some(({ who }) => who.name === "Sergeant")).toBe(isCaught);
  });

  test("has a carrier leave the objective at its foot", async () => {
    const { gm, order, placeWork, run, stand, startTransport, token, sitrep } = await openBareTable({ generation });
    await stand("Sergeant", 7, 3);
    await placeWork({ blueprint: "watchtower" }, 7, 5);
    const { crate } = await startTransport();
    await order("handle", { token: idFor("Sergeant") });
    await run(token("Sergeant").update({ x: 500 }));
    expect([token("Sergeant").elevation, gm.scene.tokens.get(crate).elevation, sitrep().handlers]).toEqual([8, 0, []]);
  });

  test("does not carry a token that leaves it over a pit", async () => {
    const { placeWork, stand, gm } = await setUp();
    await placeWork({ blueprint: "pit-trap" }, 6, 6, { side: "npc" });
    await stand("Sergeant", 6, 7);
    expect(gm.api.requestsOf(gm.scene)).toMatchObject([{ kind: "trap" }]);
  });
});

test("`spool` tells a spool of wire from the section that it lies on", async () => {
  const steps = await openBareTable();
  const work = await steps.placeWork({ blueprint: "bunker", addons: { wire: { opening: 1 } } }, 6, 5);
  const at = spotOf(6, 5);
  await steps.order("placeHazard", { work, kind: "wire", at });
  await steps.order("strikeWork", { work, at, damage: 20, spool: true });
  expect(hpOf(steps, work)[0]).toBe(40);
  expect(await refusedWith(steps, steps.gm, "strikeWork", { work, at, damage: 20, spool: true })).toBe(
    "unsuited.attack",
  );
  await steps.order("strikeWork", { work, at, damage: 20, spool: false });
  expect(hpOf(steps, work)[0]).toBe(28);
});
