import { describe, expect, test } from "vitest";
import { openBareTable, spotOf } from "../../steps/bare.js";
import {
  GATE,
  hpOf,
  isWalledOff,
  PALISADE,
  picturesOf,
  placeOf,
  refusedWith,
  wallLinesOf,
  workWallsOf,
} from "../../steps/siege.js";
import { entriesOf, flagsOf } from "../../steps/stored-world.js";
import { idFor } from "../../table/store/seed.js";

const GRIDS = ["square", "hex-rows", "hex-columns", "gridless"];

const offset = ({ x, y }, degrees, length) => ({
  x: x + Math.cos((degrees * Math.PI) / 180) * length,
  y: y + Math.sin((degrees * Math.PI) / 180) * length,
});

const BEARINGS = Array.from({ length: 24 }, (_, step) => step * 15 + 1);

test.each([
  ["palisade", 0],
  ["stone-wall", 20],
])("a %s is walled along its outline, with sight %i", async (blueprint, sight) => {
  const { world, placeWork } = await openBareTable();
  await placeWork({ blueprint }, 6, 5);
  expect(wallLinesOf(world)).toEqual(["1000,600,1000,700", "500,600,1000,600", "500,600,500,700", "500,700,1000,700"]);
  for (const wall of workWallsOf(world)) expect(wall).toMatchObject({ move: 20, sight, light: sight, door: 0 });
});

test("a site, and works that only slow or cover, make no walls", async () => {
  const { world, placeWork } = await openBareTable();
  await placeWork(PALISADE, 0, 5, { finished: false });
  for (const [row, blueprint] of ["sandbag-wall", "stakes", "tank-traps", "watchtower"].entries())
    await placeWork({ blueprint }, 5 + row, 5);
  expect(workWallsOf(world)).toEqual([]);
});

test("a palisade stops a token, until a section falls", async () => {
  const steps = await openBareTable();
  const { world, placeWork, stand, run, token, order } = steps;
  const work = await placeWork(PALISADE, 6, 5);
  await stand("Raider 1", 5, 7);
  await run(token("Raider 1").update({ y: 700 }));
  expect(placeOf(steps, "Raider 1")).toEqual([5, 7]);
  await order("strikeWork", { work, at: spotOf(6, 7), damage: 22 });
  await run(token("Raider 1").update({ y: 700 }));
  expect(placeOf(steps, "Raider 1")).toEqual([7, 7]);
  expect(wallLinesOf(world)).toHaveLength(8);
});

describe.each(GRIDS)("on a %s scene", (grid) => {
  test.each([
    ["straight", { direction: 0 }],
    ["slanted", { direction: 45 }],
    ["bent", { steps: [0, 0, 60, 60, 120] }],
  ])("a %s wall encloses each standing section, and opens only the fallen one", async (_, siting) => {
    const { world, placeWork, works, order } = await openBareTable({ grid });
    const work = await placeWork(PALISADE, 4, 4, siting);
    const isEnclosed = (centre) =>
      BEARINGS.every((degrees) => isWalledOff(world, centre, offset(centre, degrees, 2000)));
    const { sections } = works()[0];
    expect(sections.map(isEnclosed)).not.toContain(false);
    await order("strikeWork", { work, at: sections[1], damage: 99 });
    expect(sections.map(isEnclosed)).toEqual(sections.map((_, index) => index !== 1));
    const along = (Math.atan2(sections[1].y - sections[0].y, sections[1].x - sections[0].x) * 180) / Math.PI;
    expect(isWalledOff(world, offset(sections[1], along + 90, 100), offset(sections[1], along - 90, 100))).toBe(false);
    expect(
      workWallsOf(world)
        .flatMap(({ c }) => c)
        .every(Number.isInteger),
    ).toBe(true);
  });

  test("a bunker has one entrance and no inner walls, and a fallen section is another way in", async () => {
    const { world, placeWork, works, order } = await openBareTable({ grid });
    const work = await placeWork({ blueprint: "bunker" }, 6, 6);
    const { sections } = works()[0];
    const sides = { "hex-rows": [0, 60, 120, 180, 240, 300], "hex-columns": [30, 90, 150, 210, 270, 330] }[grid] ?? [
      0, 90, 180, 270,
    ];
    const isInside = (point) => sections.some(({ x, y }) => Math.hypot(point.x - x, point.y - y) < 50);
    const steps = sections.flatMap((from) => sides.map((degrees) => ({ from, to: offset(from, degrees, 100) })));
    const listWaysOut = () => steps.filter(({ from, to }) => !isInside(to) && !isWalledOff(world, from, to));
    expect(listWaysOut().map(({ from, to }) => to.y > from.y)).toEqual([true]);
    expect(steps.filter(({ from, to }) => isInside(to) && isWalledOff(world, from, to))).toEqual([]);
    expect(workWallsOf(world).map(({ sight }) => sight)).not.toContain(20);
    await order("editWork", { work, switches: { entrance: 270 } });
    expect(listWaysOut().map(({ from, to }) => to.y > from.y)).toEqual([false]);
    await order("strikeWork", { work, at: sections[3], damage: 48 });
    expect(listWaysOut().length).toBeGreaterThan(2);
    expect(steps.filter(({ from, to }) => isInside(to) && isWalledOff(world, from, to))).toEqual([]);
  });

  test("a gate that is set into a wall leaves no gap while it is shut, and one while it is open", async () => {
    const { world, placeWork, works, order } = await openBareTable({ grid });
    await placeWork(PALISADE, 6, 4);
    const { sections } = works()[0];
    // Without a grid, a gate is seldom dropped exactly on a section.
    const spot = { ...offset(sections[1], 0, grid === "gridless" ? 40 : 0), elevation: 0 };
    const gate = await order("placeWork", { name: "Gate", plan: GATE, spot, finished: true });
    const [first, last] = [sections[0], sections.at(-1)];
    const along = (Math.atan2(last.y - first.y, last.x - first.x) * 180) / Math.PI;
    const points = Array.from({ length: 80 }, (_, step) => offset(first, along, step * 5 + 1));
    const countGaps = () =>
      points.filter((at) => !isWalledOff(world, offset(at, along + 90, 120), offset(at, along - 90, 120))).length;
    expect([countGaps(), workWallsOf(world).filter(({ door }) => door).length]).toEqual([0, 2]);
    await order("setGate", { work: gate, state: "open" });
    expect(countGaps()).toBeGreaterThan(25);
  });
});

test("on v14 the walls are on the work's level", async () => {
  const { world, order } = await openBareTable({ generation: 14 });
  await order("placeWork", {
    name: "Wall",
    plan: PALISADE,
    spot: { ...spotOf(6, 5), level: "defaultLevel0000" },
    finished: true,
  });
  expect(workWallsOf(world).map(({ levels }) => levels.join())).toEqual(Array(4).fill("defaultLevel0000"));
});

test("the walls follow a move with their gap, and go with a demolition", async () => {
  const { world, placeWork, order } = await openBareTable();
  const work = await placeWork(PALISADE, 6, 5);
  await order("strikeWork", { work, at: spotOf(6, 5), damage: 22 });
  await order("moveWork", { work, spot: spotOf(1, 1), direction: 90 });
  expect(wallLinesOf(world)).toEqual(["100,200,100,600", "100,200,200,200", "100,600,200,600", "200,200,200,600"]);
  await order("demolishWork", { work });
  expect([workWallsOf(world), world.scenes[0].walls.length]).toEqual([[], 12]);
});

test("a wall that is deleted or dragged by hand comes back, unless the GM switches the work's walls off", async () => {
  const { world, gm, placeWork, order, run } = await openBareTable();
  const work = await placeWork(PALISADE, 6, 5);
  const lines = wallLinesOf(world);
  const [first, second] = workWallsOf(world).map(({ _id }) => gm.scene.walls.get(_id));
  await run(first.delete());
  await run(second.update({ c: [0, 0, 100, 0] }));
  expect(wallLinesOf(world)).toEqual(lines);
  await order("editWork", { work, switches: { walls: false } });
  expect(workWallsOf(world)).toEqual([]);
});

test("a work from an earlier release has hit points, and walls only once the GM asks", async () => {
  const rampart = {
    name: "Rampart",
    form: "wall",
    art: "bags",
    size: { length: 2, width: 1 },
    dos: 1,
    hours: 1,
    capacity: 0,
    cover: 9,
    tests: { athletics: 0 },
    repeatable: true,
    bareHands: 0,
    addons: {},
  };
  const earlier = await openBareTable();
  const bunker = await earlier.placeWork({ blueprint: "bunker" }, 6, 5);
  const wall = await earlier.placeWork({ blueprint: rampart }, 0, 5);
  const saved = JSON.stringify(earlier.world).replace('"walls":true,', "");
  const steps = await openBareTable({ edit: (world) => Object.assign(world, JSON.parse(saved)) });
  expect([hpOf(steps, bunker), hpOf(steps, wall), workWallsOf(steps.world)]).toEqual([[40, 40, 40, 40], [10, 10], []]);
  for (const work of [bunker, wall]) await steps.order("editWork", { work, switches: { walls: true } });
  expect(new Set(workWallsOf(steps.world).map((one) => flagsOf(one).part.work))).toEqual(new Set([bunker, wall]));
});

test("a hidden wall has no walls, and is revealed by the enemy who walks into it", async () => {
  const steps = await openBareTable();
  const { world, placeWork, stand, run, token, works } = steps;
  await placeWork(PALISADE, 6, 5, { hidden: true });
  expect(workWallsOf(world)).toEqual([]);
  await stand("Raider 1", 3, 7);
  await run(token("Raider 1").update({ y: 900 }));
  expect([placeOf(steps, "Raider 1"), works()[0].hidden, workWallsOf(world).length]).toEqual([[5, 7], false, 4]);
});

test("a hidden gate leaves a visible wall whole", async () => {
  const { world, placeWork, order } = await openBareTable();
  await placeWork(PALISADE, 6, 5);
  const lines = wallLinesOf(world);
  const work = await placeWork(GATE, 6, 6, { hidden: true });
  expect(wallLinesOf(world)).toEqual(lines);
  await order("editWork", { work, switches: { hidden: false } });
  expect(picturesOf(world, "palisade")).toHaveLength(3);
  await order("demolishWork", { work });
  expect(wallLinesOf(world)).toEqual(lines);
});

test("a move past walls, a gate and a tower writes nothing but the move", async () => {
  const { table, placeWork, stand } = await openBareTable();
  for (const [row, blueprint] of ["palisade", "gate", "watchtower"].entries())
    await placeWork({ blueprint }, 5 + row, 5);
  const before = table.writes.length;
  await stand("Raider 1", 4, 6);
  await stand("Raider 1", 4, 7);
  expect(table.writes.length - before).toBe(2);
});

test("a work's walls give cover against a blast, and do not stop it", async () => {
  const { placeWork, stand, order, world } = await openBareTable();
  await placeWork({ blueprint: "stone-wall" }, 6, 5);
  await stand("Raider 1", 7, 7);
  await order("landBlast", { spot: spotOf(5, 7), radius: 2, damage: 20 });
  const [{ result }] = entriesOf(flagsOf(world.scenes[0]).journal).at(-1).caught;
  expect(result).toMatchObject({ stopped: 16, damage: 4 });
});

describe("a gate", () => {
  async function setUp(side) {
    const steps = await openBareTable({ logins: ["alice"] });
    const work = await steps.placeWork(GATE, 6, 5, { side });
    const [alice] = steps.others;
    const listDoors = () => workWallsOf(steps.world).filter(({ door }) => door);
    const clickDoor = (tab, ds) => steps.run(tab.scene.walls.get(listDoors()[0]._id).update({ ds }));
    return { ...steps, work, alice, clickDoor, doorStates: () => listDoors().map(({ ds }) => ds) };
  }

  test("is opened, shut and barred by its own side from next to it", async () => {
    const steps = await setUp("pc");
    const { alice, work, stand, run, doorStates, world } = steps;
    const args = { work, token: idFor("Sergeant") };
    expect(await refusedWith(steps, alice, "setGate", { ...args, state: "open" })).toBe("not-at-gate");
    await stand("Sergeant", 7, 5);
    for (const [state, ds, picture] of [
      ["open", 1, "gate-open"],
      ["barred", 2, "gate-barred"],
      ["shut", 0, "gate-finished"],
    ]) {
      await run(alice.send("setGate", { ...args, state }));
      expect([doorStates(), picturesOf(world, "gate")]).toEqual([
        [ds, ds],
        [picture, picture],
      ]);
    }
  });

  test("follows a click on either of its doors", async () => {
    const { alice, gm, clickDoor, doorStates, works } = await setUp("pc");
    await clickDoor(alice, 1);
    expect([doorStates(), works()[0].gate]).toEqual([[1, 1], "open"]);
    await clickDoor(gm, 2);
    expect([doorStates(), works()[0].gate]).toEqual([[2, 2], "barred"]);
  });

  test("of the enemy's cannot be opened or shut by a player", async () => {
    const steps = await setUp("npc");
    const { alice, gm, work, clickDoor, doorStates, stand } = steps;
    await stand("Sergeant", 7, 5);
    expect(await refusedWith(steps, alice, "setGate", { work, token: idFor("Sergeant"), state: "open" })).toBe(
      "no-work",
    );
    expect(doorStates()).toEqual([2, 2]);
    await clickDoor(gm, 1);
    await clickDoor(alice, 0);
    expect(doorStates()).toEqual([1, 1]);
  });

  test("cannot be shut on a token, unless that token is hidden", async () => {
    const steps = await setUp("pc");
    const { alice, gm, work, order, stand, clickDoor, doorStates } = steps;
    await order("setGate", { work, state: "open" });
    await stand("Raider 1", 6, 5);
    expect(await refusedWith(steps, gm, "setGate", { work, state: "barred" })).toBe("gate-held-open");
    await clickDoor(alice, 0);
    expect(doorStates()).toEqual([1, 1]);
    await stand("Raider 1", 6, 5, { hidden: true });
    await clickDoor(alice, 0);
    expect(doorStates()).toEqual([0, 0]);
  });

  test("blocks sight for as long as it is set into a wall that does", async () => {
    const { placeWork, order, world } = await setUp("pc");
    const readSight = () => workWallsOf(world).flatMap(({ door, sight }) => (door ? sight : []));
    const work = await placeWork({ blueprint: "stone-wall" }, 6, 4);
    expect(readSight()).toEqual([20, 20]);
    await order("editWork", { work, switches: { hidden: true } });
    expect(readSight()).toEqual([0, 0]);
    await order("editWork", { work, switches: { hidden: false } });
    await order("demolishWork", { work });
    expect(readSight()).toEqual([0, 0]);
  });

  test("gives cover only while it is not open", async () => {
    const { gm, work, stand, order, token } = await setUp("pc");
    await stand("Sergeant", 7, 5);
    await stand("Raider 1", 2, 5);
    const readCover = () => gm.api.protectionOf(token("Sergeant"), token("Raider 1"))?.cover;
    expect(readCover()).toBe(12);
    await order("setGate", { work, state: "open" });
    expect(readCover()).toBeUndefined();
  });
});

test("a pasted copy of a work's wall stays, as an ordinary wall", async () => {
  const { gm, world, placeWork, order, run } = await openBareTable();
  const work = await placeWork(PALISADE, 6, 5);
  const copy = { ...workWallsOf(world)[0], _id: undefined, c: [0, 0, 0, 333] };
  await run(gm.scene.createEmbeddedDocuments("Wall", [copy]));
  await order("demolishWork", { work });
  expect(world.scenes[0].walls.filter(({ c }) => c[3] === 333)).toHaveLength(1);
  expect(workWallsOf(world)).toEqual([]);
});
