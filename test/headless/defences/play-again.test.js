import { expect, test } from "vitest";
import { snapshotOf, spotOf } from "../../steps/bare.js";
import { openPreparedTable, OUTPOST, playPreparedTable } from "../../steps/defences.js";
import { checkOf } from "../../steps/preparation.js";
import { idFor } from "../../table/store/seed.js";

const byName = (items) => items.toSorted((a, b) => a.name.localeCompare(b.name));

/** Returns what the map and the API show, without the chat and the ids of hazards, which a reset does not keep. */
function describeScene(steps) {
  const { tokens, regions, tiles, walls, combatants } = snapshotOf(steps);
  const { gm, works } = steps;
  const defence = gm.api.exportDefence(gm.scene);
  const { works: sites, ...preparation } = gm.api.preparationOf(gm.scene);
  return {
    ...{ regions, tiles, walls, combatants, preparation, sites: sites.toSorted() },
    tokens: byName(tokens),
    statuses: byName(gm.scene.tokens.map(({ name, actor }) => ({ name, statuses: [...actor.statuses] }))),
    works: byName(works()).map((work) => ({ ...work, hazards: work.hazards.map(({ state }) => state) })),
    defence: { ...defence, works: byName(defence.works) },
    sitrep: steps.sitrep(),
  };
}

test.each([13, 14])(
  "a played scene goes back to how it was prepared, as often as it is played (v%i)",
  async (generation) => {
    const steps = await openPreparedTable({ generation });
    const prepared = describeScene(steps);
    await playPreparedTable(steps);
    await steps.order("playAgain", {});
    expect(describeScene(steps)).toEqual(prepared);

    await steps.order("startSitrep", { pcs: 4 });
    const [rush, ambush] = steps.sitrep().waves.map(({ id }) => id);
    await steps.order("resetSitrep", {});
    await playPreparedTable({ ...steps, made: { ...steps.made, rush, ambush } });
    await steps.order("newSitrep", {});
    await steps.order("setPreparation", { hours: 2 });
    await steps.order("playAgain", {});
    expect(describeScene(steps)).toEqual(prepared);
  },
);

test("a scene on which the squad has only dug gets its hours and stores back", async () => {
  const steps = await openPreparedTable();
  const { order, made } = steps;
  await order("setBuilderHours", { builder: steps.gm.api.preparationOf(steps.gm.scene).builders[0].key, hours: 4 });
  const prepared = describeScene(steps);
  await order("contribute", { work: made.wall, token: idFor("Sergeant"), skill: "athletics", check: checkOf(4) });
  await order("finishWork", { work: made.wall });
  await order("playAgain", {});
  expect(describeScene(steps)).toEqual(prepared);
});

test("a sitrep that an earlier release started is reset from its journals", async () => {
  const steps = await openPreparedTable();
  const { order, made, gm, run } = steps;
  const prepared = describeScene(steps);
  await order("startSitrep", { pcs: 4, combat: (await steps.makeCombat(["Sergeant"], { round: 3 })).id });
  for (const wave of [made.rush, made.ambush]) await order("sendWave", { wave });
  await steps.stand("Raider 4", 1, 1);
  await run(gm.scene.update({ flags: { "dig-in": { "-=snapshot": null } } }));
  await order("playAgain", {});
  expect(describeScene(steps)).toEqual(prepared);
});

test("a house keeps its barricades' escape route, and the GM's own Region", async () => {
  const steps = await openPreparedTable();
  const { order } = steps;
  const work = idFor("Farmhouse");
  const plan = { blueprint: "house", building: { cover: 12, capacity: 6 }, addons: { barricades: true } };
  await order("applyWork", { name: "Keep", plan, region: work, finished: true });
  await order("linkHouse", { work, link: "escape", target: idFor("back door"), on: true });
  const prepared = describeScene(steps);
  await order("startSitrep", { pcs: 4 });
  await order("demolishWork", { work });
  await order("playAgain", {});
  expect(describeScene(steps)).toEqual(prepared);
});

test("a token that the GM added by hand, and the players' sheets, stay as they are", async () => {
  const steps = await openPreparedTable();
  const { gm, run, order, token } = steps;
  await order("startSitrep", { pcs: 4 });
  await run(gm.scene.createEmbeddedDocuments("Token", [{ name: "Stray", ...spotOf(0, 9) }]));
  await steps.defeat("Gunner");
  await order("playAgain", {});
  expect([!!gm.scene.tokens.getName("Stray"), token("Gunner").actor.statuses.has("dead")]).toEqual([true, true]);
});

test("a defence that was laid and undone after the fight does not stop the fight from being played again", async () => {
  const steps = await openPreparedTable();
  const prepared = describeScene(steps);
  await playPreparedTable(steps);
  await steps.order("undoDefence", { defence: await steps.order("importDefence", { defence: OUTPOST }) });
  await steps.order("playAgain", {});
  expect(describeScene(steps)).toEqual(prepared);
});
