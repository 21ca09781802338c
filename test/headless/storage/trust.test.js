// A player can write any flag on their own token, actor, chat message and, on v14, Region. None of that may change a
// score, a side or what is deleted.
import { expect, test } from "vitest";
import { FLAGS } from "../../../src/storage/flags.ts";
import { onScene, read, send } from "../../steps/api.js";
import { openBareTable, spotOf } from "../../steps/bare.js";
import { startReadyMade } from "../../steps/defences.js";
import { answer } from "../../steps/interface.js";
import { placeObjective } from "../../steps/sitrep.js";
import { flagsOf } from "../../steps/stored-world.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

/** This table has a value for each flag that would do harm if it were believed. Any other flag is tried as `true`. */
const HARMFUL_VALUES = {
  weight: 10,
  made: 1,
  zone: 1,
  role: "control",
  standIn: idFor("pc0"),
  extracted: "shown",
  ownArt: "/art/other.svg",
  part: { format: 1, work: idFor("gone") },
  laid: { capacity: 1, direction: 0, start: { x: 0, y: 0 } },
  card: { format: 1, scene: idFor("Farm"), subject: "a", key: "b", digest: "c", state: "open" },
};

const listFlagsOn = (type) => Object.keys(FLAGS).filter((name) => FLAGS[name].on.includes(type));
const buildFlags = (names) => ({
  "dig-in": Object.fromEntries(names.map((name) => [name, HARMFUL_VALUES[name] ?? true])),
});

/** Alice's Sergeant and one raider stand in a zone. Returns what the round scores, and who the PCs are. */
async function playWithFlags(tamper) {
  const steps = await openBareTable({ logins: ["alice"] });
  const {
    order,
    stand,
    run,
    gm,
    others: [alice],
  } = steps;
  await run(tamper(alice.scene.tokens.get(idFor("Sergeant"))));
  await order("placeZone", { role: "control", spot: spotOf(6, 6) });
  await order("setPreparation", { hours: 8 });
  await stand("Sergeant", 6, 6);
  await stand("Raider 1", 7, 7);
  await run((await steps.start("core-gauntlet")).nextRound());
  const { score, enemyScore } = steps.sitrep();
  return {
    score,
    enemyScore,
    pcs: gm.api.preparationOf(gm.scene).builders.length,
    isHidden: steps.token("Sergeant").hidden,
  };
}

const TOKEN_AND_ACTOR_FLAGS = ["Token", "Actor"].flatMap((type) => listFlagsOn(type).map((name) => [type, name]));

test.each(TOKEN_AND_ACTOR_FLAGS)("a player's %s flag %s changes no score and no side", async (type, name) => {
  const tamper = (token) => (type === "Token" ? token : token.actor).update({ flags: buildFlags([name]) });
  expect(await playWithFlags(tamper)).toEqual({ score: 1, enemyScore: 1, pcs: 4, isHidden: false });
});

test("no flag on a player's documents makes Dig In use them or delete them", async () => {
  const [table, gm, alice] = await tableFor({ generation: 14 }, "gm", "alice");
  const flags = Object.fromEntries(
    ["Token", "Actor", "Region", "ChatMessage"].map((type) => [type, buildFlags(listFlagsOn(type))]),
  );
  await onScene(
    alice,
    async (scene, flags) => {
      const token = scene.tokens.getName("Sergeant");
      await token.update({ flags: flags.Token });
      await token.actor.update({ flags: flags.Actor });
      await ChatMessage.create({ content: "Mine", flags: flags.ChatMessage });
      const shapes = [{ type: "rectangle", x: 0, y: 0, width: 100, height: 100 }];
      await scene.createEmbeddedDocuments("Region", [
        { name: "Mine", shapes, flags: { "dig-in": { ...flags.Region["dig-in"], work: undefined } } },
      ]);
    },
    flags,
  );
  const listIds = () =>
    [table.world.actors, table.world.messages, table.scene().tokens, table.scene().regions].map((list) =>
      list.map(({ _id }) => _id),
    );
  const before = listIds();
  const marker = await placeObjective(gm, "Gate", { i: 7, j: 5 });
  expect((await gm.token(marker)).actorId ?? table.scene().tokens.at(-1).actorId).not.toBe(idFor("pc0"));
  await send(gm, "layOutSitrep", {});
  expect((await read(gm, "zonesOf")).map(({ name }) => name)).not.toContain("Mine");

  await (await gm.tab("settings")).locator('[data-key="dig-in.cleanUp"]').click();
  await answer(gm, "Remove Dig In");
  expect(listIds()).toEqual(before);
  expect(table.scene().tokens[0].texture.src).not.toBe(HARMFUL_VALUES.ownArt);
});

test("a duplicate of the stand-in and a copy of a blank token outlast Dig In, and a ready-made scene's combat does not", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const menu = async (key) => (await gm.tab("settings")).locator(`[data-key="dig-in.${key}"]`).click();
  await startReadyMade(gm, "Harrow Farm", { blank: true });
  await onScene(gm, async (scene) => {
    const [soldier] = scene.tokens.contents;
    await Actor.create({ ...game.actors.get(soldier.actorId).toObject(), name: "My prop" });
    await game.scenes.getName("Camp").createEmbeddedDocuments("Token", [soldier.toObject()]);
    await Combat.create({ scene: scene.id });
  });
  await menu("cleanUp");
  await answer(gm, "Remove Dig In");
  const { actors, scenes, combats } = table.world;
  expect([scenes.length, combats, actors.at(-1).name]).toEqual([2, [], "My prop"]);
  expect(actors.map(({ _id }) => _id)).toContain(scenes[1].tokens[1].actorId);
});

test("marks that an earlier release stored on a player's token carry over, and later ones are not adopted", async () => {
  function edit(world) {
    world.scenes[0].tokens[0].flags = { "dig-in": { weight: 3 } };
  }
  const first = await openBareTable({ edit, logins: ["alice"] });
  await first.run(first.others[0].scene.tokens.get(idFor("Sergeant")).update({ "flags.dig-in.weight": 10 }));
  const steps = await openBareTable({ edit: (world) => Object.assign(world, first.world) });
  await steps.order("placeZone", { role: "control", spot: spotOf(2, 2), columns: 1, rows: 1 });
  await steps.run((await steps.start("core-gauntlet")).nextRound());
  expect([steps.sitrep().score, flagsOf(steps.world.scenes[0]).tokenMarks]).toEqual([
    3,
    { [idFor("Sergeant")]: { weight: 3 } },
  ]);
});
