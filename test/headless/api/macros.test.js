import { expect, test } from "vitest";
import { outcomeOf, read, send, spotAt } from "../../steps/api.js";
import { giveHealthAdapter } from "../../steps/blasts.js";
import { put } from "../../steps/documents.js";
import { windowOf } from "../../steps/interface.js";
import { placeSite } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { findExample } from "../../unit/api/manual.js";
import { tableFor } from "../table-for.js";

const [SERGEANT, GUNNER, RAIDER] = ["Sergeant", "Gunner", "Raider 1"].map(idFor);
const HOLE = { i: 5, j: 5 };
const against50 = (die) => ({ dice: "d100", roll: die, target: 50, bonus: 0 });

const runExample = (client, heading) => client.evaluate(`(async () => { ${findExample(heading)} })()`);

test("the manual's first macro digs a foxhole under each selected token", async () => {
  const [, gm] = await tableFor({}, "gm");
  await gm.select("Sergeant", "Gunner");
  await runExample(gm, "A first macro");
  expect(await gm.notifications("info")).toEqual(["Cover 8", "Cover 8"]);
  expect((await read(gm, "worksOf")).map(({ name }) => name).sort()).toEqual([
    "Foxhole of Gunner",
    "Foxhole of Sergeant",
  ]);
});

test("the manual's blast damages the selected token, and shows a player its refusal", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await giveHealthAdapter(gm);
  const readHealth = () => gm.evaluate(() => canvas.scene.tokens.getName("Sergeant").actor.system.health);
  const before = await readHealth();
  await gm.rolls(1, 2);
  for (const client of [alice, gm]) {
    await client.select("Sergeant");
    await runExample(client, "Sending a command");
  }
  expect(await alice.notifications("warn")).toEqual([expect.stringContaining("GM")]);
  expect(before - (await readHealth())).toBe(7);
});

test("the manual's hook announces a finished work", async () => {
  const [, gm] = await tableFor({}, "gm");
  await runExample(gm, "Hooks");
  await send(gm, "finishWork", { work: await placeSite(gm, "Hole", { blueprint: "foxhole" }, HOLE), outright: true });
  expect(await gm.notifications("info")).toEqual(["Hole is ready on Farm."]);
});

test("protection, works, the sitrep and requests are read in their promised shapes, as copies", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  expect([await read(alice, "worksOf"), await read(alice, "sitrepOf"), await read(alice, "requestsOf")]).toEqual([
    [],
    null,
    [],
  ]);
  const plan = { blueprint: "foxhole", addons: { concealment: true, "extra-capacity": true } };
  const work = await placeSite(gm, "Hole", plan, HOLE);
  const made = await send(alice, "contribute", { work, token: SERGEANT, skill: "athletics", check: against50(25) });
  const call = await send(gm, "callForTests", { work, tokens: [GUNNER] });
  const tests = [{ id: made, token: SERGEANT, name: "Sergeant", skill: "athletics", check: against50(25), dos: 3 }];
  const site = { id: work, name: "Hole", side: "pc", hidden: false, plan, built: null, condition: "site" };
  const empty = { occupants: [], wear: [], hazards: [], sections: [], walls: false, gate: null };
  expect(await read(alice, "worksOf")).toEqual([
    { ...site, ...empty, progress: { pool: 3, dos: 5, canFinish: false, tests } },
  ]);
  expect(await read(alice, "requestsOf")).toEqual([
    { id: call, kind: "call", tokens: [GUNNER], work, objective: null },
  ]);

  await send(gm, "finishWork", { work, outright: true });
  await put(gm, { Sergeant: HOLE });
  await put(gm, { Gunner: { i: 5, j: 6 }, "Raider 1": { i: 6, j: 7 } });
  await send(alice, "takeHit", {
    token: SERGEANT,
    hit: { kind: "ranged", damage: 9, penetration: 0, location: "body" },
  });
  const protections = await alice.evaluate(() => {
    const { protectionOf } = game.modules.get("dig-in").api;
    const [sergeant, gunner, raider] = ["Sergeant", "Gunner", "Raider 1"].map((name) =>
      canvas.scene.tokens.getName(name),
    );
    return [
      protectionOf(sergeant),
      protectionOf(sergeant.object, raider.object),
      protectionOf(sergeant, gunner),
      protectionOf(raider),
    ];
  });
  const covered = { cover: 7, concealment: -10, awareness: 0, canShoot: true, position: "standing", wear: 1, work };
  expect(protections).toEqual([covered, covered, null, null]);
  const occupants = [SERGEANT, GUNNER].map((token, place) => ({ token, place, position: "standing" }));
  expect(await read(alice, "worksOf")).toMatchObject([
    { built: plan, condition: "worn", progress: null, occupants, wear: [1] },
  ]);

  const objective = await send(gm, "placeObjective", { name: "Relay", spot: await spotAt(gm, { i: 5, j: 7 }) });
  await send(gm, "briefSitrep", { changes: { stakes: "The farm" } });
  await send(gm, "startSitrep", { pcs: 4 });
  const request = await send(gm, "interact", { token: RAIDER, objective });
  expect(await read(alice, "requestsOf")).toEqual([
    { id: request, kind: "contest", tokens: [RAIDER, GUNNER], work: null, objective },
  ]);
  await send(gm, "setOpponents", { request, opponents: [] });
  const adjust = await send(gm, "recordEvent", { event: { type: "adjust", points: 2 } });
  const sitrep = {
    setup: { mode: "fortify", duration: "medium", pcs: 4, firstRound: 1, objectives: [objective] },
    events: [
      {
        id: request,
        type: "interact",
        round: 1,
        side: "npc",
        objective,
        success: true,
        token: RAIDER,
        name: "Raider 1",
      },
      { id: adjust, type: "adjust", round: 1, points: 2, token: null, name: null },
    ],
    ...{ stakes: "The farm", round: 1, combat: null, score: 2, threshold: 8, rate: 0 },
    ...{ held: [], removed: [], outcome: null, rounds: [] },
    ...{
      enemyScore: 0,
      surveyed: [],
      handlers: [],
      extracted: [],
      secured: false,
      hp: null,
      unrecorded: null,
      waves: [],
    },
  };
  await alice.evaluate(() => {
    const { sitrepOf, worksOf } = game.modules.get("dig-in").api;
    sitrepOf(canvas.scene).setup.pcs = 1;
    worksOf(canvas.scene)[0].built.blueprint = "trench";
  });
  expect(await read(alice, "sitrepOf")).toEqual(sitrep);
  expect((await read(alice, "worksOf"))[0].built).toEqual(plan);
});

test("a call with the wrong kind of argument says what it wanted, and open opens each window", async () => {
  const [, gm] = await tableFor({}, "gm");
  const errors = await gm.evaluate(() => {
    const { api } = game.modules.get("dig-in");
    return ["protectionOf", "worksOf", "sitrepOf", "requestsOf", "open", "registerSystem"].map((name) => {
      try {
        return api[name]("Sergeant");
      } catch (error) {
        return `${error}`;
      }
    });
  });
  const wanted = ["Token", "Scene", "Scene", "Scene", "builder, works, sitrep", "system adapter"];
  expect(errors).toEqual(wanted.map((text) => expect.stringMatching(`^TypeError: .*${text}`)));
  expect(await outcomeOf(gm, "dig", {})).toEqual({ code: "no-command" });
  expect(await outcomeOf(gm, "resetSitrep", {}, "short")).toEqual({ code: "bad-argument" });
  for (const [name, window] of Object.entries({ builder: "builder", works: "works", sitrep: "setup" })) {
    await gm.evaluate((one) => game.modules.get("dig-in").api.open(one), name);
    await windowOf(gm, window).waitFor();
  }
});
