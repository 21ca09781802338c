import { expect, test } from "vitest";
import { d100, onScene, read, send } from "../../steps/api.js";
import { encounter } from "../../steps/documents.js";
import { cardsOf, closeWindows, fromSheet, markOn, press, textOf, type, windowOf } from "../../steps/interface.js";
import { PALISADE, workWallsOf } from "../../steps/siege.js";
import { placeObjective, scoreOn, startSitrep } from "../../steps/sitrep.js";
import { FOXHOLE, placeFinished, placeSite, TRENCH } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const KEEP = {
  blueprint: "house",
  building: { cover: 12, capacity: 6 },
  addons: { barricades: true, "firing-holes": true, "stairs-removed": true, wire: { door: 1 } },
};

function withStairs(world) {
  const [farm] = world.scenes;
  const behavior = { _id: idFor("up"), name: "Up", type: "teleportToken", system: {}, disabled: false, flags: {} };
  const shapes = [{ type: "rectangle", x: 1300, y: 200, width: 100, height: 100 }];
  farm.regions.push({
    ...structuredClone(farm.regions[0]),
    _id: idFor("Stairs"),
    name: "Stairs",
    shapes,
    behaviors: [behavior],
  });
}

/** Something of every kind that Dig In makes or changes. Sergeant ends up in cover, with 4 points scored. */
async function play(gm) {
  const work = idFor("Farmhouse");
  await send(gm, "applyWork", { name: "Keep", plan: KEEP, region: work, finished: true });
  await send(gm, "linkHouse", { work, link: "hole", target: idFor("south wall"), on: true });
  await send(gm, "linkHouse", { work, link: "stair", target: idFor("Stairs"), on: true });
  await send(gm, "moveLadder", { work, up: true });
  await send(gm, "placeHazard", { work, kind: "wire", at: await gm.centre({ i: 5, j: 11 }) });
  await placeFinished(gm, "Hole", FOXHOLE, { i: 2, j: 2 });
  const pit = await placeSite(gm, "Pit", TRENCH, { i: 8, j: 10 });
  await send(gm, "contribute", { work: pit, token: idFor("Gunner"), skill: "athletics", check: d100(20) });
  await placeObjective(gm, "Reactor", { i: 5, j: 6 }, { size: 3, zone: true });
  await startSitrep(gm, "holdout");
  await encounter(gm, "Sergeant");
  await gm.combat("Begin Combat");
  await gm.combat("Next Round");
}

test.each([13, 14])(
  "with the module off, a scene opens, imports and edits, and switching it on restores all, on v%i",
  async (generation) => {
    const [table, gm] = await tableFor({ generation, edit: withStairs }, "gm");
    const actors = structuredClone(table.world.actors);
    await play(gm);
    const state = async () => [await read(gm, "worksOf"), await read(gm, "sitrepOf")];
    const before = await state();

    await table.restart({ moduleOff: true });
    expect(await gm.page.locator(".dig-in-overlay, .dig-in-window").count()).toBe(0);
    expect(table.world.actors).toEqual([...actors, expect.objectContaining({ name: "Dig In marker" })]);
    expect(table.scene().tokens.filter(({ delta }) => Object.keys(delta).length > 0)).toEqual([]);
    const behaviors = table.scene().regions.flatMap((region) => region.behaviors.map((behavior) => behavior.type));
    expect(behaviors.sort()).toEqual(["modifyMovementCost", "teleportToken"]);
    await gm.moveToken("Medic", { i: 7, j: 3 });
    await onScene(gm, async (scene) => {
      const imported = await Scene.create({ ...scene.toObject(), name: "Imported", active: false });
      await imported.deleteEmbeddedDocuments(
        "Region",
        imported.regions.map(({ id }) => id),
      );
      await scene.regions.getName("Hole").update({ color: "#123456" });
    });

    await table.restart({ moduleOff: false });
    expect(await state()).toEqual(before);
    expect(await markOn(gm, "Sergeant")).toContain("Cover 8");
    await expect.poll(() => scoreOn(gm)).toBe("4 of 12");
    expect(await textOf(cardsOf(gm, "work"))).toContain("3 of 10 DoS");
    // What was left behind by Regions deleted meanwhile is cleared away, once their scene is viewed.
    await gm.viewScene("Imported");
    await expect.poll(() => table.scene("Imported").tiles).toEqual([]);
    await expect.poll(() => table.scene("Imported").walls.filter(({ ds }) => ds === 2)).toEqual([]);
  },
);

test.each([
  { generation: 13, tabs: ["gm"] },
  { generation: 14, tabs: ["gm", "gm"] },
])("the clean-up button leaves no trace of the module in the world, on v$generation", async ({ generation, tabs }) => {
  const [table, gm] = await tableFor({ generation, edit: withStairs }, ...tabs);
  const documents = () => structuredClone(["actors", "scenes", "messages", "users"].map((list) => table.world[list]));
  const untouched = documents();
  await play(gm);
  await placeFinished(gm, "Stockade", PALISADE, { i: 11, j: 10 });
  await placeFinished(gm, "Tower", { blueprint: "watchtower" }, { i: 4, j: 2 });
  await table.settle();
  expect([
    workWallsOf(table.world).length,
    table.scene().tokens.filter(({ elevation }) => elevation > 0).length,
  ]).toEqual([4, 1]);
  await closeWindows(gm);
  // Typed totals are kept on a linked actor, and on an unlinked token's own.
  for (const name of ["Medic", "Guardsman 1"]) {
    const window = await fromSheet(gm, name);
    await type(window.getByLabel("Skill total"), "42");
    await table.settle();
    await closeWindows(gm);
  }
  expect(JSON.stringify(table.world.actors)).toContain("dig-in");

  await (await gm.tab("settings")).locator('[data-key="dig-in.cleanUp"]').click();
  await press(windowOf(gm, "ask"), "Remove Dig In");
  await expect.poll(() => gm.notifications("info")).toEqual([expect.stringContaining("have been removed")]);
  await table.settle();
  expect(await gm.page.locator(".dig-in-frame, .dig-in-pin, .dig-in-window, .dig-in-tracker").count()).toBe(0);
  await gm.reload();
  expect(JSON.stringify({ ...table.world, settings: null }).match(/.{0,80}dig-in.{0,80}/g)).toBeNull();
  // An unlinked token's changes are left with flags that are empty.
  const withoutEmpty = (data) =>
    JSON.parse(JSON.stringify(data).replace(/"delta":{[^{}]*"flags":{}[^{}]*}/g, '"delta":{}'));
  expect(withoutEmpty(documents())).toEqual(untouched);
});
