import { expect, test } from "vitest";
import { LIMITS } from "../../../src/rules/index.js";
import { refusalOf, send, spotAt } from "../../steps/api.js";
import { placeObjective } from "../../steps/sitrep.js";
import { writeOf } from "../../steps/stored-world.js";
import { fortifyFarm, FOXHOLE, placeFinished, placeSite, placeWork, plan } from "../../steps/works.js";
import { merge } from "../../table/store/data.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const AT = { i: 6, j: 6 };

function fill(journal, first, filler) {
  for (let seq = 0; seq < LIMITS.entriesPerLog; seq++)
    merge(journal, writeOf(seq, idFor(`filler${seq}y`), (seq === 0 && first) || filler));
  return journal;
}

const messageOf = (client, ...order) =>
  client.evaluate(
    (given) =>
      game.modules
        .get("dig-in")
        .api.send(game.scenes.active, ...given)
        .catch(({ message }) => message),
    order,
  );

test("a scene that has had 10,000 commands still takes its scale", async () => {
  const edit = ({ scenes: [scene] }) => (scene.flags["dig-in"] = { journal: fill({}, null, { type: "receipt" }) });
  const [, gm] = await tableFor({ edit }, "gm");
  expect(await refusalOf(gm, "setScale", { metres: 2 })).toBeNull();
});

test("the advice for a full log works on a Region that the GM drew", async () => {
  const opening = { type: "open", plan: FOXHOLE, name: "Old", side: "pc", hidden: false, finished: true };
  const edit = ({ scenes: [{ regions }] }) =>
    (regions[0].flags["dig-in"] = { work: fill({}, opening, { type: "repair" }) });
  const [, gm] = await tableFor({ edit }, "gm");
  const work = idFor("Farmhouse");
  expect(await messageOf(gm, "repairWork", { work })).toMatch(
    /10000 entries\. Demolish these works and place them again\.$/,
  );
  await send(gm, "demolishWork", { work });
  await fortifyFarm(gm, FOXHOLE);
  expect(await refusalOf(gm, "repairWork", { work })).toBeNull();
});

test("what another module forbids is refused, and says so", async () => {
  const [, gm] = await tableFor({}, "gm");
  const work = await placeWork(gm, FOXHOLE, AT);
  const objective = await placeObjective(gm, "Gate", { i: 2, j: 8 });
  await gm.evaluate(() => {
    const hooks = ["CreateRegion", "CreateToken", "UpdateRegion", "UpdateScene", "UpdateToken", "DeleteToken"];
    for (const hook of hooks) Hooks.on(`pre${hook}`, () => false);
  });
  const spot = await spotAt(gm, AT);
  const orders = {
    placeWork: { name: "Pit", plan: FOXHOLE, spot },
    applyWork: { name: "Pit", plan: FOXHOLE, region: idFor("Farmhouse") },
    placeObjective: { name: "Mast", spot },
    markObjectives: { tokens: [idFor("Gunner")] },
    clearObjectives: { tokens: [objective] },
    repairWork: { work },
    demolishWork: { work },
    newSitrep: {},
    setScale: { metres: 2 },
  };
  for (const [name, args] of Object.entries(orders))
    expect([name, await refusalOf(gm, name, args)]).toEqual([name, "vetoed"]);
});

test("a scene that copying has put over the limit of objectives can lose one, but not gain one", async () => {
  const [, gm] = await tableFor({}, "gm");
  const objective = await placeObjective(gm, "Gate", { i: 2, j: 8 });
  await gm.evaluate(
    async ([id, count]) => {
      const scene = game.scenes.active;
      const copies = Array.from({ length: count }, () => scene.tokens.get(id).toObject());
      await scene.createEmbeddedDocuments("Token", copies);
    },
    [objective, LIMITS.objectives + 1],
  );
  expect(await refusalOf(gm, "markObjectives", { tokens: [idFor("Gunner")] })).toBe("too-many-objectives");
  await send(gm, "clearObjectives", { tokens: [objective] });
  expect(await gm.evaluate((id) => game.scenes.active.tokens.has(id), objective)).toBe(false);
});

test("a figure past its limit is named with the limit, to a player too", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const work = await placeSite(gm, "Alpha", plan("house"), AT);
  for (const [over, text] of [
    [plan("house", {}, { cover: 1001 }), "“cover” must be between 0 and 1000."],
    [plan("house", {}, { capacity: 1001 }), "“capacity” must be between 1 and 1000."],
    [plan("house", { "grenade-traps": 1001 }), "“grenade-traps” must be between 0 and 1000."],
    [plan("house", { wire: { door: 1001 } }), "“wire” must be between 0 and 1000."],
  ]) {
    expect(await messageOf(alice, "replan", { work, plan: over })).toContain(text);
  }
  expect(await messageOf(gm, "startSitrep", { pcs: 101 })).toMatch(/“pcs”.* It can be at most 100\.$/);
});

test("a name of 80 emoji is taken, and one of 81 is not", async () => {
  const [, gm] = await tableFor({}, "gm");
  const work = await placeFinished(gm, "🪖".repeat(80), FOXHOLE, AT);
  expect(await refusalOf(gm, "editWork", { work, switches: { name: "🪖".repeat(81) } })).toBe("too-long");
});
