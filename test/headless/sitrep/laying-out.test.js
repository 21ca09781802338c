import { expect, test } from "vitest";
import { crosses, measureDistance, measureDistanceToSegment, toRing } from "../../../src/geometry/plane.js";
import { MODES } from "../../../src/rules/index.js";
import { onScene, read, refusalOf, send } from "../../steps/api.js";
import { change } from "../../steps/documents.js";
import { answer, cardsOf, lastWarning, openTool, press, shows, textOf, type, windowOf } from "../../steps/interface.js";
import { boardOf, chooseSitrep, placeZone, toolsOf, zonesOn } from "../../steps/sitrep.js";
import { fortifyFarm, placeWork, plan, space, WALL } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

async function openSetup(gm, preset) {
  await openTool(gm, "sitrep");
  const setup = windowOf(gm, "setup");
  if (preset !== "fortify") await chooseSitrep(gm, preset);
  return setup;
}

const GRIDS = ["square", "hex-rows", "hex-columns", "gridless"];
const SYSTEMS = ["generic", "lancer", "dark-heresy"];
const OBJECTIVES = {
  fortify: 4,
  blitz: 10,
  seize: 4,
  "seize-control": 4,
  "core-control": 4,
  "core-recon": 4,
  "last-stand": 0,
};

test.each(MODES.map((mode, at) => [mode, GRIDS[at % 4], SYSTEMS[at % 3], 13 + (at % 2)]))(
  "%s runs from the setup, with no warning, and plays a round (%s, %s, v%i)",
  async (mode, grid, system, generation) => {
    const [table, gm] = await tableFor({ grid, system, generation }, "gm");
    const setup = await openSetup(gm, mode);
    await press(setup, "Lay it out");
    await shows(setup).toContain("Zones: ");
    expect(await textOf(setup.locator(".dig-in-warning"))).toBe("");
    await press(setup, "Begin the fight");
    await boardOf(gm).waitFor();
    await gm.combat("Next Round");
    const sitrep = await read(gm, "sitrepOf");
    expect(sitrep).toMatchObject({
      setup: { mode, objectives: { length: OBJECTIVES[mode] ?? 1 } },
      round: 2,
      rounds: { length: 1 },
    });
    expect([table.world.combats[0].combatants.length, await gm.notifications("warn")]).toEqual([13, []]);
    expect(await textOf(gm.page.locator(".dig-in"))).not.toMatch(/[{}]|DIGIN|undefined|NaN/);
  },
);

/** How many spaces of the map are in a zone. */
const spacesIn = (gm, name) =>
  onScene(
    gm,
    ({ grid, regions }, zone) => {
      const centre = (i, j) => (grid.isGridless ? { x: j * 100 + 50, y: i * 100 + 50 } : grid.getCenterPoint({ i, j }));
      const all = Array.from({ length: 900 }, (_, at) => centre(Math.floor(at / 30), at % 30));
      return all.filter((point) => regions.getName(zone).testPoint({ ...point, elevation: 0 })).length;
    },
    name,
  );

test.each(GRIDS)("a zone is resized and moved by the keyboard's means, space by space (%s)", async (grid) => {
  const [table, gm] = await tableFor({ grid }, "gm");
  const setup = await openSetup(gm, "core-gauntlet");
  await placeZone(gm, "control", { i: 3, j: 3 }, 4, "Hill");
  await press(setup, "Zones");
  const zones = windowOf(gm, "zones");
  await type(zones.getByLabel("Width"), "5");
  await type(zones.getByLabel("Height"), "1");
  await type(zones.getByLabel("Height"), "3");
  await type(zones.getByLabel("Name"), "<Ridge>");
  const shape = () => structuredClone(table.scene().regions.at(-1).shapes);
  const before = shape();
  for (const bearing of [90, 180, 270, 0]) {
    await press(zones, `bearing of ${bearing}°`);
    expect([bearing, await spacesIn(gm, "<Ridge>"), JSON.stringify(shape()) === JSON.stringify(before)]).toEqual([
      bearing,
      15,
      bearing === 0,
    ]);
  }
});

test("the GM's own Region and token serve instead, and laying out again or clearing leaves them on the map", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const setup = await openSetup(gm, "core-escort");
  await send(gm, "markObjectives", { tokens: [idFor("Guardsman 1")] });
  await press(setup, "Begin the fight");
  await lastWarning(gm).toContain("needs an extraction zone");
  await press(setup, "Zones");
  await press(windowOf(gm, "zones"), "Make this Region that kind of zone");
  const pieces = async () => [table.scene().tokens.length, (await read(gm, "zonesOf")).map(({ name }) => name)];
  await press(windowOf(gm, "zones"), "Setup");
  await press(setup, "Lay it out");
  const laid = [
    13,
    [
      "Farmhouse",
      "Allied deployment",
      "Enemy deployment",
      "North ingress",
      "North ingress 2",
      "South ingress",
      "South ingress 2",
    ],
  ];
  await expect.poll(pieces).toEqual(laid);
  await press(setup, "Lay it out");
  await answer(gm, "Replace them");
  expect([await pieces(), await zonesOn(alice)]).toEqual([laid, ["Farmhouse", "Allied deployment"]]);
  expect(await refusalOf(gm, "moveZone", { zone: idFor("Farmhouse"), spot: { x: 0, y: 0 } })).toBe("own-region");

  await press(setup, "Begin the fight");
  await press(await toolsOf(gm), "New sitrep");
  await answer(gm, "Clear them");
  expect([await pieces(), table.scene().regions.length]).toEqual([[13, []], 1]);
});

test("a copy with other numbers is chosen as it is saved, and a running sitrep keeps them whatever becomes of it", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const setup = await openSetup(gm, "core-control");
  await press(setup, "Change its numbers");
  const editor = windowOf(gm, "preset");
  await type(editor.getByLabel("Rounds"), "0");
  await shows(editor.getByRole("alert")).toBe("Rounds: “0” is not between 1 and 1000.");
  for (const [label, text] of Object.entries({ Name: "<Two> & done", Objectives: "2", Rounds: "2", Points: "3" }))
    await type(editor.getByLabel(label), text);
  await press(editor, "Save the sitrep");
  await shows(setup).toContain("a side scores 3 points for each zone");
  await press(setup, "Lay it out");
  await press(setup, "Begin the fight");
  await shows(cardsOf(alice, "opening")).toMatch(/^<Two> & done begins .* Time is up when round 2 ends/);

  const { presets } = await gm.evaluate(() => game.modules.get("dig-in").api.library());
  expect(presets).toEqual([
    { name: "<Two> & done", mode: "core-control", numbers: { pieces: 2, rounds: 2, points: 3 } },
  ]);
  await send(gm, "saveToLibrary", { presets: [{ ...presets[0], numbers: { rounds: 9 } }] });
  await send(gm, "removeFromLibrary", { shelf: "presets", name: presets[0].name });
  await table.restart();
  expect((await read(alice, "sitrepOf")).setup).toMatchObject({
    objectives: { length: 2 },
    numbers: presets[0].numbers,
  });
  await send(gm, "resetSitrep", {});
  await openTool(gm, "sitrep");
  await shows(setup).toContain("<Two> & done");
  await send(gm, "startSitrep", { pcs: 4 });
  expect((await read(gm, "sitrepOf")).setup.numbers).toEqual(presets[0].numbers);
});

test.each([
  [{ mode: "triangulate" }],
  [{ numbers: { ultra: 2 } }],
  [{ numbers: { rounds: 1.5 } }],
  [{ numbers: { turns: 3 } }],
])("a preset with %j is refused", async (wrong) => {
  const [, gm] = await tableFor({}, "gm");
  expect(
    await refusalOf(gm, "saveToLibrary", { presets: [{ name: "Mine", mode: "seize", numbers: {}, ...wrong }] }),
  ).toBe("bad-entry");
});

async function layOut(gm, mode, args = {}) {
  await send(gm, "briefSitrep", { changes: { mode } });
  await send(gm, "layOutSitrep", args);
}

/** Runs in the GM's client. Lists the spaces of each token, and says whether it is an objective. */
const listTokenSpaces = ({ grid, tokens }) =>
  tokens.map((token) => ({
    isObjective: !!token.flags["dig-in"]?.objective,
    spaces: grid.isGridless
      ? [token.getCenterPoint()]
      : token.getOccupiedGridSpaceOffsets().map((offset) => grid.getCenterPoint(offset)),
  }));

test.each(GRIDS)("objectives are laid out in free spaces, clear of walls of either kind (%s)", async (grid) => {
  const [table, gm] = await tableFor({ grid, generation: 14 }, "gm");
  await placeWork(gm, { ...WALL, length: 8 }, space(4, 8));
  const sandbags = table.scene().tiles.map(({ x, y }) => ({ x, y }));
  const walls = table.scene().walls.map(({ c }) => toRing(c));
  for (const mode of ["fortify", "blitz", "holdout", "transport"]) {
    await layOut(gm, mode);
    const tokens = await onScene(gm, listTokenSpaces);
    const objectives = tokens.filter(({ isObjective }) => isObjective);
    const misplaced = objectives.filter((objective) => {
      const taken = [...sandbags, ...tokens.filter((other) => other !== objective).flatMap(({ spaces }) => spaces)];
      const isCut = (wall, at) =>
        measureDistanceToSegment(at, wall) < 45 || objective.spaces.some((other) => crosses(wall, [at, other]));
      return objective.spaces.some(
        (at) => taken.some((other) => measureDistance(at, other) < 90) || walls.some((wall) => isCut(wall, at)),
      );
    });
    expect([mode, objectives.length, misplaced]).toEqual([mode, OBJECTIVES[mode] ?? 1, []]);
  }
});

/** Lays out the core Holdout, and gives the corners of its zone to hold. */
async function layOutHold(table, gm) {
  await layOut(gm, "core-holdout");
  return table.scene().regions.find(({ flags }) => flags["dig-in"]?.role === "control").shapes[0].points;
}

test("a zone to hold starts on the PCs' works", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await fortifyFarm(gm, plan("house"));
  expect(await layOutHold(table, gm)).toEqual([700, 200, 1700, 200, 1700, 700, 700, 700]);
});

test("a zone to hold is not drawn to the enemy's works, to hidden works or to obstacles", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const usual = await layOutHold(table, gm);
  await fortifyFarm(gm, plan("house"), { side: "npc" });
  await placeWork(gm, WALL, space(2, 9), { hidden: true });
  await placeWork(gm, { blueprint: "wire-belt" }, space(14, 9));
  expect(await layOutHold(table, gm)).toEqual(usual);
});

test("a zone that a wave refers to outlasts a layout that has no use for it", async () => {
  const [, gm] = await tableFor({}, "gm");
  await layOut(gm, "core-holdout");
  const listIngress = async () => (await read(gm, "zonesOf")).filter(({ role }) => role === "ingress");
  const zone = (await listIngress()).at(-1);
  await send(gm, "setWave", { zone: zone.id, tokens: [idFor("Raider 1")] });
  await layOut(gm, "fortify");
  expect(await listIngress()).toEqual([zone]);
});

test("a zone that is laid out again loses the heights and levels that it had", async () => {
  const [table, gm] = await tableFor({ generation: 14 }, "gm");
  await layOut(gm, "fortify");
  const before = structuredClone(table.scene().regions.at(-1));
  await change(gm, "regions", before._id, { elevation: { bottom: 4, top: 8 }, levels: ["defaultLevel0000"] });
  await layOut(gm, "fortify");
  expect(table.scene().regions.at(-1)).toEqual(before);
});

/** Runs in the GM's client. Lays out the sitrep, but fails the write of a Token or Region that has this number. */
async function layOutWithFailure(scene, { failing, id }) {
  const methods = ["createEmbeddedDocuments", "updateEmbeddedDocuments", "deleteEmbeddedDocuments"];
  const { error } = console;
  let writes = 0;
  console.error = () => {};
  for (const method of methods) {
    const write = scene[method].bind(scene);
    scene[method] = (...args) => (++writes === failing ? Promise.reject(new Error("Lost")) : write(...args));
  }
  const { api } = game.modules.get("dig-in");
  const hasFailed = await api.send(scene, "layOutSitrep", {}, id).then(
    () => false,
    () => true,
  );
  for (const method of methods) delete scene[method];
  console.error = error;
  return hasFailed;
}

test("a layout that fails at any write is completed by a retry, under the same id or a new one", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const describePieces = () => [
    table.scene().tokens.map(({ name, x, y, width }) => ({ name, x, y, width })),
    table.scene().regions.map(({ name, shapes }) => ({ name, shapes })),
  ];
  async function prepareChange() {
    await layOut(gm, "core-extraction");
    await send(gm, "briefSitrep", { changes: { mode: "holdout" } });
  }
  await prepareChange();
  const zone = (await read(gm, "zonesOf")).find(({ role }) => role === "ingress").id;
  await send(gm, "setWave", { zone, tokens: [idFor("Raider 1")] });
  await send(gm, "layOutSitrep", {});
  const uninterrupted = structuredClone(describePieces());
  // The five writes create zones, update zones, create markers, delete markers and delete zones.
  for (const failing of [1, 2, 3, 4, 5]) {
    for (const retry of ["first", "second"]) {
      const getId = (attempt) => idFor(`${attempt}${failing}${retry}`);
      await prepareChange();
      expect(await onScene(gm, layOutWithFailure, { failing, id: getId("first") })).toBe(true);
      expect(table.scene().regions.map(({ _id }) => _id)).toContain(zone);
      expect(await onScene(gm, layOutWithFailure, { id: getId(retry) })).toBe(false);
      expect([failing, retry, describePieces()]).toEqual([failing, retry, uninterrupted]);
    }
  }
});
