// A prepared scene travels by Foundry's own routes: duplicated, through a compendium, as JSON or in an Adventure.
import { expect, test } from "vitest";
import { onScene, read, send } from "../../steps/api.js";
import { spotOf } from "../../steps/bare.js";
import { ENEMY } from "../../steps/crowds.js";
import { openPreparedTable, SHORT_STAND } from "../../steps/defences.js";
import { makeCombat } from "../../steps/documents.js";
import { answer, choose, expectNoWarnings, openTool, press, shows, windowOf } from "../../steps/interface.js";
import { openPlanning, planningOf } from "../../steps/preparation.js";
import { boardOf, placeObjective } from "../../steps/sitrep.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

/** Returns the data of a scene that depends on its world's actors, users, combat and library. */
async function prepareScene() {
  const {
    world,
    order,
    makeCombat: makeOwnCombat,
    others: [alice],
    run,
  } = await openPreparedTable({ logins: ["alice"] });
  await order("saveToLibrary", { presets: [{ ...SHORT_STAND, numbers: { rounds: 5 } }] });
  const combat = await makeOwnCombat(["Sergeant"], { round: 0 });
  await order("briefSitrep", { changes: { preset: SHORT_STAND.name, combat: combat.id } });
  await order("saveToLibrary", { presets: [SHORT_STAND] });
  await order("placeZone", { role: "control", spot: spotOf(1, 1), columns: 3, rows: 8 });
  await order("enlistBuilders", { tokens: [idFor("Guardsman 1")] });
  await run(alice.send("proposeWork", { name: "Hole", plan: { blueprint: "foxhole" }, spot: spotOf(1, 1) }));
  return JSON.stringify(world.scenes[0]);
}

/** The other world has one player of its own, and its Raider has another id. It has no compendium and no library. */
function becomeOtherWorld(world) {
  world.actors.find(({ _id }) => _id === ENEMY)._id = idFor("other enemy");
  world.actors = world.actors.filter(({ _id }) => _id !== idFor("ally"));
  world.users = world.users.filter(({ _id }) => _id !== idFor("alice"));
  world.scenes = [{ ...world.scenes[1], active: true }];
}

const create = (keepId) => (gm, json) =>
  gm.evaluate(
    async ([text, keep]) => void (await Scene.create({ ...JSON.parse(text), active: false }, { keepId: keep })),
    [json, keepId],
  );

const importJson = (gm, json) =>
  onScene(
    gm,
    async (scene, text) => {
      const { name, flags, ...data } = JSON.parse(text);
      await scene.tokens.contents[0].delete();
      await scene.update({ name, flags });
      for (const type of ["Token", "Region", "Tile", "Wall"])
        await scene.createEmbeddedDocuments(type, data[`${type.toLowerCase()}s`], { keepId: true });
    },
    json,
  );

test.each([
  ["a compendium, under a new id", create(false)],
  ["an Adventure, under its own id", create(true)],
  ["JSON, into a scene that exists", importJson],
])("a scene that came from %s is ready to play in another world", async (_, arrive) => {
  const json = await prepareScene();
  const [table, gm, bob] = await tableFor({ edit: becomeOtherWorld }, "gm", "bob");
  await arrive(gm, json);
  await gm.evaluate(async () => void (await game.scenes.getName("Farm").activate()));
  await table.settle();
  await openPlanning(bob);
  await shows(planningOf(bob)).toMatch(/16 hours left.*Trench/);

  await openTool(gm, "enemy");
  await choose(windowOf(gm, "waves").getByLabel("Ogre is missing."), "Blank tokens");
  await table.wait(400);
  await press(await openPlanning(gm), "Begin the fight");
  await answer(gm, "Begin the fight");
  await gm.combat("Next Round");
  await press(boardOf(gm), "Bring on");
  await table.settle();

  const { setup, waves } = await read(gm, "sitrepOf");
  const arrived = table.scene().tokens.filter(({ _id }) => waves[0].tokens.includes(_id));
  expect(setup).toMatchObject({ name: SHORT_STAND.name, numbers: SHORT_STAND.numbers });
  expect(arrived.map(({ actorId }) => actorId === idFor("other enemy"))).toEqual([...new Array(6).fill(true), false]);
  await expectNoWarnings(gm, bob);
});

test.each([
  ["the combat that the GM chose for it", (gm, combat) => send(gm, "briefSitrep", { changes: { combat } })],
  ["a deadline alone", (gm) => send(gm, "setPreparation", { hours: 4 })],
])("a duplicate of a scene with %s is fought in a combat of its own", async (what, prepare) => {
  const [table, gm] = await tableFor({}, "gm");
  const hasSitrep = what.includes("combat");
  if (hasSitrep) await placeObjective(gm, "Mast", { i: 7, j: 16 });
  await prepare(gm, hasSitrep && (await makeCombat(gm, ["Sergeant"])));
  await onScene(gm, async (scene) => void (await Scene.create({ ...scene.toObject(), name: "Copy", active: false })));
  for (const name of ["Copy", "Farm"]) {
    await gm.viewScene(name);
    await press(await openPlanning(gm), "Begin the fight");
    if (!hasSitrep) await answer(gm, "Begin the fight");
    await table.wait(400);
  }
  const fought = table.world.combats.map(({ round, combatants }) => [round, combatants[0].sceneId]);
  expect(fought.sort()).toEqual(["Copy", "Farm"].map((name) => [1, table.scene(name)._id]).sort());
});
