// A defence is exported from one scene and laid on another.
import { describe, expect, test } from "vitest";
import { openBareTable, snapshotOf, spotOf } from "../../steps/bare.js";
import { addCompendium, ENEMY, OGRE } from "../../steps/crowds.js";
import { openPreparedTable, playPreparedTable, ROCKET, SHORT_STAND } from "../../steps/defences.js";
import { SANGAR } from "../../steps/own-blueprint.js";
import { checkOf } from "../../steps/preparation.js";
import { idFor } from "../../table/store/seed.js";

const GRIDS = ["square", "hex-rows", "hex-columns", "gridless"];

const exportFrom = ({ gm }) => gm.api.exportDefence(gm.scene);

const exported = new Map();
async function preparedOn(grid = "square") {
  if (!exported.has(grid)) exported.set(grid, JSON.stringify(exportFrom(await openPreparedTable({ grid }))));
  return JSON.parse(exported.get(grid));
}

async function layOn(options, args) {
  const steps = await openBareTable(options);
  const id = await steps.order("importDefence", args);
  return { ...steps, id };
}

const refusalOf = ({ table, gm }, name, args) => table.outcome(gm.send(name, args));

const resize = (changes) => (world) => Object.assign(world.scenes[0], changes);

const named = (items, name) => items.find((item) => item.name === name);

describe("a defence", () => {
  test("can be saved to the library just as it was exported", async () => {
    const { gm, order } = await openPreparedTable();
    const exported = gm.api.exportDefence(gm.scene);
    await order("saveToLibrary", { defences: [exported] });
    expect(gm.api.library().defences).toMatchObject([{ name: "Farm", works: exported.works }]);
  });

  test("holds the whole set-up, and nothing that identifies its scene", async () => {
    const defence = await preparedOn();
    expect(defence).toMatchObject({
      module: "dig-in",
      name: "Farm",
      works: [
        { name: "Trench", finished: false, shape: { kind: "line" } },
        { name: "Sangar", finished: true, plan: { blueprint: SANGAR } },
        { name: "Mines", hidden: true, hazards: [{ kind: "trap", x: 13, y: 8 }], trapWeapon: ROCKET },
        { name: "Bags" },
      ],
      objectives: [{ name: "Radio", art: "relay", at: { x: 3, y: 6 } }],
      zones: [{ name: "Road", role: "ingress" }],
      sitrep: { mode: "last-stand", rounds: 4, stakes: "Hold the <b>radio</b>." },
      waves: [
        {
          name: "Rush",
          round: 2,
          every: 2,
          zone: "Road",
          actors: [{ count: "2", perPc: true }, { actor: { uuid: OGRE } }],
        },
        { afterLoss: 50, tokens: [{ name: "Raider 4", actor: { name: "Raider" }, at: { x: 17, y: 9 } }] },
      ],
      hours: 16,
      stores: { sandbags: 5 },
      weapons: [
        { weapon: ROCKET, everyRound: false },
        { weapon: { name: "Mortar shell" }, everyRound: true },
      ],
      blueprints: [SANGAR],
    });
    expect(JSON.stringify(defence)).not.toMatch(/Farmxxx|Raider4xxx/);
  });

  test("is the same after the scene has been played", async () => {
    const steps = await openPreparedTable();
    const before = exportFrom(steps);
    await playPreparedTable(steps);
    expect(exportFrom(steps)).toEqual(before);
  });

  test("leaves out what the players proposed, changed or placed", async () => {
    const steps = await openPreparedTable({ logins: ["alice"] });
    const {
      others: [alice],
      run,
      order,
      made,
    } = steps;
    const before = exportFrom(steps);
    await run(
      alice.send("replan", { work: made.trench, plan: { blueprint: "trench", addons: { wire: { opening: 1 } } } }),
    );
    await run(alice.send("placeHazard", { work: made.trench, kind: "wire", at: spotOf(2, 5) }));
    const proposal = await run(
      alice.send("proposeWork", { name: "Hole", plan: { blueprint: "foxhole" }, spot: spotOf(1, 1) }),
    );
    await order("acceptProposal", { proposal });
    expect([steps.works().length, exportFrom(steps)]).toEqual([5, before]);
  });

  test("counts what an earlier preparation built as finished", async () => {
    const steps = await openPreparedTable();
    const { order, made } = steps;
    await order("contribute", { work: made.wall, token: idFor("Sergeant"), skill: "athletics", check: checkOf(4) });
    await order("finishWork", { work: made.wall });
    await order("beginAttack", {});
    await order("setPreparation", {});
    const { works, stores } = exportFrom(steps);
    expect([named(works, "Bags").finished, stores]).toEqual([true, { sandbags: 2 }]);
  });

  test("is not given to a player", async () => {
    const {
      others: [alice],
      order,
      gm,
    } = await openPreparedTable({ logins: ["alice"] });
    await order("saveToLibrary", {
      defences: [await preparedOn().then(({ module, format, ...entry }) => (module, format, entry))],
    });
    expect(() => alice.api.exportDefence(alice.scene)).toThrow(/GM/);
    expect([gm, alice].map(({ api }) => api.library().defences.length)).toEqual([1, 0]);
  });
});

describe("laying a defence", () => {
  test.each(GRIDS)("on a map like its own gives it back exactly (%s)", async (grid) => {
    const defence = await preparedOn(grid);
    const steps = await layOn({ grid, edit: addCompendium, generation: 14 }, { defence });
    expect(exportFrom(steps)).toEqual(defence);
  });

  test("makes a scene that plays", async () => {
    const { gm, order, works, sitrep, makeCombat } = await layOn(
      { edit: addCompendium },
      { defence: await preparedOn() },
    );
    expect(gm.api.preparationOf(gm.scene)).toMatchObject({ hours: 16, stores: { sandbags: { left: 5 } } });
    expect(named(works(), "Mines").hazards).toHaveLength(4);
    expect(gm.api.library()).toMatchObject({ blueprints: [SANGAR], weapons: [ROCKET] });
    await order("startSitrep", { pcs: 4, combat: (await makeCombat(["Sergeant"])).id });
    const before = gm.scene.tokens.size;
    await order("sendWave", { wave: sitrep().waves[0].id });
    expect([gm.scene.tokens.size - before, sitrep().setup.numbers]).toEqual([9, { rounds: 4 }]);
  });

  test("on another grid size scales it", async () => {
    const defence = await preparedOn();
    const edit = (world) => {
      addCompendium(world);
      Object.assign(world.scenes[0], { width: 1400, height: 840, padding: 0.25 }).grid.size = 70;
    };
    expect(exportFrom(await layOn({ edit }, { defence }))).toEqual(defence);
  });

  test.each([
    [{ mirror: true }, ({ x, y }) => [-x, y]],
    [{ turn: 90 }, ({ x, y }) => [-y, x]],
    [{ turn: 180 }, ({ x, y }) => [-x, -y]],
    [{ turn: 270, mirror: true }, ({ x, y }) => [y, x]],
  ])("with %j moves every piece alike", async (orientation, transform) => {
    const listOffsets = ({ works, objectives: [{ at }], waves }) =>
      [
        ...works.flatMap(({ shape, hazards }) => [...(shape.spaces ?? [shape.centre]), ...hazards]),
        waves[1].tokens[0].at,
      ].map(({ x, y }) => ({ x: x - at.x, y: y - at.y }));
    const defence = await preparedOn();
    const steps = await layOn(
      { edit: resize({ width: 4000, height: 4000 }) },
      { defence, spot: spotOf(20, 20), ...orientation },
    );
    const toText = (pairs) => pairs.map((pair) => pair.join());
    expect(toText(listOffsets(exportFrom(steps)).map(({ x, y }) => [x, y]))).toEqual(
      toText(listOffsets(defence).map(transform)),
    );
  });

  const GRID_PAIRS = GRIDS.flatMap((from) => GRIDS.flatMap((to) => (from === to ? [] : [[from, to]])));

  test.each(GRID_PAIRS)("from %s on %s keeps every price, every size and the zone's spaces", async (from, grid) => {
    const describeScene = ({ gm, works }) =>
      works().map(({ name, plan, sections }) => [name, gm.api.rules.quote(plan).dos, sections.length]);
    const original = await layOn({ grid: from }, { defence: await preparedOn(from) });
    for (const turn of [0, 90]) {
      const steps = await layOn(
        { grid, edit: resize({ width: 3000, height: 3000 }) },
        { defence: await preparedOn(from), turn, mirror: turn > 0 },
      );
      expect(describeScene(steps)).toEqual(describeScene(original));
      if (grid === "gridless" || from === "gridless") continue;
      const { scene } = steps.gm;
      const spaces = Array.from({ length: 1600 }, (_, index) =>
        scene.grid.getCenterPoint({ i: Math.floor(index / 40), j: index % 40 }),
      );
      expect(
        spaces.filter((space) => scene.regions.getName("Road").testPoint({ ...space, elevation: 0 })),
      ).toHaveLength(6);
    }
  });

  test.each(["hex-rows", "hex-columns"].flatMap((grid) => [0, 90, 180, 270].map((turn) => [grid, turn])))(
    "on %s, turned by %i, keeps a gate in its wall",
    async (grid, turn) => {
      const line = (...corners) => ({ kind: "line", spaces: corners.flatMap(([x, y]) => ({ x, y })) });
      const wall = line(...[2, 3, 4, 5].map((x) => [x, 2]), ...[3, 4, 5, 6, 7].map((y) => [5, y]));
      const works = [
        { name: "Wall", plan: { blueprint: "palisade", length: 9 }, finished: true, shape: wall },
        { name: "Gate", plan: { blueprint: "gate" }, finished: true, shape: line([5, 4], [5, 5]) },
      ];
      const steps = await layOn(
        { grid },
        { defence: { name: "Fort", map: { grid: "square", columns: 9, rows: 9 }, works }, turn },
      );
      // A wall has no section of its own where a gate is set into it.
      expect(steps.works().map(({ plan, sections }) => [plan.length, sections.length])).toEqual([
        [9, 7],
        [undefined, 2],
      ]);
    },
  );

  test("on a smaller map keeps every piece on it", async () => {
    const { gm } = await layOn({ edit: resize({ width: 1000, height: 600 }) }, { defence: await preparedOn() });
    const laid = gm.scene.regions.filter(({ name }) => name !== "Farmhouse");
    const coordinates = laid.flatMap(({ polygons }) =>
      polygons[0].points.map((value, axis) => value / [1000, 600][axis % 2]),
    );
    expect([laid.length, Math.min(...coordinates) >= 0, Math.max(...coordinates) <= 1]).toEqual([5, true, true]);
  });

  test("on a map that only its works fit keeps them together, and moves the zones in", async () => {
    const listColumns = ({ works }) =>
      works.map(({ shape }) => (shape.centre ?? shape.spaces[0]).x - works[2].shape.centre.x);
    const defence = await preparedOn();
    expect(listColumns(exportFrom(await layOn({ edit: resize({ width: 1200 }) }, { defence })))).toEqual(
      listColumns(defence),
    );
  });

  test("brings a house that the GM drew, and a work that must be protected", async () => {
    const source = await openBareTable();
    const plan = { blueprint: "house", building: { cover: 12, capacity: 6 } };
    await source.order("applyWork", { name: "Keep", plan, region: idFor("Farmhouse"), finished: true });
    await source.order("replan", { work: idFor("Farmhouse"), plan: { ...plan, addons: { sandbags: true } } });
    const gate = await source.placeWork({ blueprint: "gate" }, 8, 8, { name: "Gate" });
    await source.order("setGate", { work: gate, state: "barred" });
    await source.order("briefSitrep", { changes: { mode: "last-stand" } });
    await source.order("markZone", { region: gate, role: "control" });
    const defence = exportFrom(source);
    const steps = await layOn({ edit: resize({ regions: [] }) }, { defence });
    await steps.order("startSitrep", { pcs: 4 });
    expect(exportFrom(steps)).toEqual(defence);
    expect(steps.works()).toMatchObject([{ built: plan, progress: { pool: 0 } }, { gate: "barred" }]);
    expect(steps.sitrep().setup.objectives).toEqual([named(steps.works(), "Gate").id]);
  });

  test("never replaces an entry of the library, and adds each only once", async () => {
    const defence = { ...(await preparedOn()), sitrep: { mode: "core-holdout", preset: SHORT_STAND } };
    const { gm, order, sitrep } = await openBareTable();
    await order("saveToLibrary", {
      blueprints: [{ ...SANGAR, dos: 9 }],
      weapons: [ROCKET],
      presets: [{ ...SHORT_STAND, numbers: { rounds: 9 } }],
    });
    for (let times = 0; times < 2; times++) await order("importDefence", { defence });
    const { blueprints, weapons, presets } = gm.api.library();
    expect([...blueprints, ...weapons, ...presets].map(({ name }) => name)).toEqual([
      "Sangar",
      "Sangar 2",
      "Rocket",
      "Short stand",
      "Short stand 2",
    ]);
    await order("placeZone", { role: "control", spot: spotOf(0, 0) });
    await order("startSitrep", { pcs: 4 });
    expect(sitrep().setup.numbers).toEqual({ rounds: 3 });
  });

  test("is refused while a sitrep is being played", async () => {
    const steps = await openBareTable();
    await steps.start("last-stand");
    expect(await refusalOf(steps, "importDefence", { defence: await preparedOn() })).toMatchObject({
      code: "already-started",
    });
  });
});

describe("an actor that this world lacks", () => {
  const SOURCE = "Compendium.world.gone.Actor.0000000000000000";
  const replaceEnemy =
    (...actors) =>
    (world) => {
      const enemy = world.actors.find(({ _id }) => _id === ENEMY);
      world.actors = [
        ...world.actors.filter((actor) => actor !== enemy),
        ...actors.map((more, index) => ({ ...enemy, _id: idFor(`other${index}`), ...more })),
      ];
    };

  test.each([
    [
      "by its compendium source before its name",
      [{ name: "Raider" }, { name: "Renamed", _stats: { compendiumSource: SOURCE } }],
      {},
      "Renamed 1",
    ],
    ["by its name, whatever the capitals", [{ name: "RAIDER" }], {}, "RAIDER 1"],
    ["by the GM's choice", [{ name: "Raider" }, { name: "Ork" }], { Raider: idFor("other1") }, "Ork 1"],
    ["as blank tokens if nothing fits", [], {}, "Raider 5"],
    ["as blank tokens if two actors have its name", [{ name: "RAIDER" }, { name: "raider" }], {}, "Raider 5"],
  ])("is filled %s", async (_, actors, chosen, name) => {
    const defence = await preparedOn();
    defence.waves = [{ round: 1, actors: [{ actor: { ...defence.waves[0].actors[0].actor, source: SOURCE } }] }];
    const { gm, order, sitrep } = await layOn({ edit: replaceEnemy(...actors) }, { defence, actors: chosen });
    await order("startSitrep", { pcs: 4 });
    await order("sendWave", { wave: sitrep().waves[0].id });
    const arrived = gm.scene.tokens.contents.at(-1);
    expect([arrived.name, !!arrived.actor, arrived.disposition]).toEqual([name, true, -1]);
  });
});

describe("undoing a defence", () => {
  test("brings back the scene's own sitrep, deadline and spent hours", async () => {
    const steps = await openBareTable();
    const { order, placeWork, gm } = steps;
    await order("placeObjective", { name: "Own", spot: spotOf(0, 0) });
    await order("briefSitrep", { changes: { mode: "seize", stakes: "Mine" } });
    await order("setWave", { round: 3, actors: [{ actor: ENEMY }] });
    await order("setPreparation", { hours: 6, stores: { wire: 1 } });
    const work = await placeWork({ blueprint: "foxhole" }, 1, 1, { finished: false });
    await order("contribute", { work, token: idFor("Sergeant"), skill: "athletics", check: checkOf(1) });
    const before = [snapshotOf(steps), exportFrom(steps)];

    const defence = await order("importDefence", { defence: await preparedOn() });
    expect(gm.api.preparationOf(gm.scene).hours).toBe(16);
    await order("undoDefence", { defence });
    expect([snapshotOf(steps), exportFrom(steps)]).toEqual(before);
  });

  test("is refused once someone has rolled for it", async () => {
    const steps = await layOn({}, { defence: await preparedOn() });
    await steps.order("contribute", {
      work: steps.works()[0].id,
      token: idFor("Sergeant"),
      skill: "athletics",
      check: checkOf(1),
    });
    expect(await refusalOf(steps, "undoDefence", { defence: steps.id })).toMatchObject({ code: "defence-played" });
  });
});

describe("a bad defence", () => {
  const setAt = (path, value) => (defence) => {
    const keys = path.split(".");
    keys.slice(0, -1).reduce((inner, key) => inner[key], defence)[keys.at(-1)] = value;
  };

  test("is refused with its name and the field, and changes nothing", async () => {
    const steps = await openBareTable();
    const writes = JSON.stringify(steps.world);
    for (const [path, value, field = path] of [
      ["works.1.name", ""],
      ["works.0.plan.blueprint", "moat"],
      ["works.0.plan.addons", { ablative: true }, "works.0.plan"],
      ["works.0.upgrade", { blueprint: "trench" }],
      [
        "works.2.shape",
        {
          kind: "line",
          spaces: [
            { x: 0, y: 0 },
            { x: 1, y: 0 },
          ],
        },
        "works.2.shape.kind",
      ],
      ["works.0.shape.spaces.1.x", "far"],
      ["works.0.finnished", true],
      ["objectives.0.size", 11],
      ["zones.0.role", "picnic"],
      ["waves.0.zone", "River"],
      ["waves.0.round", 1001],
      ["waves.0.afterLoss", 50],
      ["waves.0.actors.0.count", "many"],
      ["waves.1.tokens", [], "waves.1.actors"],
      ["sitrep.stakes", "x".repeat(1001)],
      ["sitrep.preset", { ...SHORT_STAND, numbers: { rounds: 0 } }, "sitrep.preset.numbers"],
      ["weapons.0.weapon.damage", "lots", "weapons.0.weapon"],
      ["hours", 1000],
      ["stores.sandbgas", 2],
      ["waves", new Array(51).fill({ round: 1 })],
    ]) {
      const defence = await preparedOn();
      setAt(path, value)(defence);
      const { message } = await refusalOf(steps, "importDefence", { defence });
      expect(message).toContain(`(“Farm”) has a missing or wrong “${field}”`);
    }
    expect(JSON.stringify(steps.world)).toBe(writes);
  });

  test.each([
    ["from a later release", setAt("format", 99), "file-newer"],
    ["over the size limit", setAt("notes", "x".repeat(1_000_000)), "file-too-large"],
    ["of another module", setAt("module", "other"), "file-not-library"],
  ])("is refused if it is %s", async (_, spoil, code) => {
    const defence = await preparedOn();
    spoil(defence);
    expect(await refusalOf(await openBareTable(), "importDefence", { defence })).toMatchObject({ code });
  });
});
