import { expect, test } from "vitest";
import { commandRows, macro, upkeepCommands } from "../api/manual.js";
import { PROMISED } from "../api/promised.js";
import { idFor } from "./harness.js";
import { cardsOf, fromSheet, read, send, spotAt, tableFor, textOf, windowOf } from "./parts.js";
import { arrange, expectNoWarnings, finish, placeWork, roll, sumIn, testsOf } from "./systems-parts.js";

const [SERGEANT, GUNNER, RAIDER] = ["Sergeant", "Gunner", "Raider 1"].map(idFor);
const HOLE = { i: 5, j: 5 };
const d100 = (die) => ({ dice: "d100", roll: die, target: 50, bonus: 0 });

/** Gives `{ id }`, or the refusal's `{ code }`. */
const attempt = (client, ...order) =>
  client.evaluate(
    (given) =>
      game.modules
        .get("dig-in")
        .api.send(canvas.scene, ...given)
        .then(
          (id) => ({ id }),
          ({ code }) => ({ code }),
        ),
    order,
  );

/** Runs a script in the client's next loads as another module's would be, before the game starts. */
async function addModule(client, script, argument) {
  const install = (run, given) =>
    Object.defineProperty(globalThis, "Hooks", {
      configurable: true,
      set(value) {
        Object.defineProperty(globalThis, "Hooks", { value });
        run(given);
      },
    });
  await client.page.addInitScript(`(${install})(${script}, ${JSON.stringify(argument)})`);
  await client.reload();
}

test("the manual's macro digs a foxhole under each selected token", async () => {
  const [, gm] = await tableFor({}, "gm");
  await gm.select("Sergeant", "Gunner");
  await gm.evaluate(`(async () => { ${macro} })()`);
  expect(await gm.notifications("info")).toEqual(["Cover 8", "Cover 8"]);
  expect((await read(gm, "worksOf")).map(({ name }) => name).sort()).toEqual([
    "Foxhole of Gunner",
    "Foxhole of Sergeant",
  ]);
});

test("protection, works, the sitrep and requests are read in their promised shapes, as copies", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  expect([await read(alice, "worksOf"), await read(alice, "sitrepOf"), await read(alice, "requestsOf")]).toEqual([
    [],
    null,
    [],
  ]);
  const plan = { blueprint: "foxhole", addons: { concealment: true, "extra-capacity": true } };
  const work = await placeWork(gm, "Hole", plan, HOLE);
  const made = await send(alice, "contribute", { work, token: SERGEANT, skill: "athletics", check: d100(25) });
  const call = await send(gm, "callForTests", { work, tokens: [GUNNER] });
  const tests = [{ id: made, token: SERGEANT, name: "Sergeant", skill: "athletics", check: d100(25), dos: 3 }];
  const site = { id: work, name: "Hole", side: "pc", hidden: false, plan, built: null, condition: "site" };
  const empty = { occupants: [], wear: [], hazards: [] };
  expect(await read(alice, "worksOf")).toEqual([
    { ...site, ...empty, progress: { pool: 3, dos: 5, canFinish: false, tests } },
  ]);
  expect(await read(alice, "requestsOf")).toEqual([
    { id: call, kind: "call", tokens: [GUNNER], work, objective: null },
  ]);

  await send(gm, "finishWork", { work, outright: true });
  await arrange(gm, { Sergeant: HOLE });
  await arrange(gm, { Gunner: { i: 5, j: 6 }, "Raider 1": { i: 6, j: 7 } });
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
  expect(await attempt(gm, "dig", {})).toEqual({ code: "no-command" });
  expect(await attempt(gm, "resetSitrep", {}, "short")).toEqual({ code: "bad-argument" });
  for (const [name, window] of Object.entries({ builder: "builder", works: "works", sitrep: "setup" })) {
    await gm.evaluate((one) => game.modules.get("dig-in").api.open(one), name);
    await windowOf(gm, window).waitFor();
  }
});

test("a player is refused just those commands that the manual gives to the GM", async () => {
  const [, , alice] = await tableFor({}, "gm", "alice");
  const refused = [];
  for (const { name } of commandRows) if ((await attempt(alice, name, {})).code === "gm-only") refused.push(name);
  expect(refused).toEqual(commandRows.filter(({ who }) => who === "GM").map(({ name }) => name));
});

test("every command can be sent by whom the manual says, and counts once under a repeated id", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const sent = [];
  async function twice(name, args) {
    const client = commandRows.find((row) => row.name === name).who === "GM" ? gm : alice;
    const id = `order${sent.push(name)}`.padEnd(16, "x");
    const first = await attempt(client, name, args, id);
    await table.settle();
    const { writes } = table;
    expect([name, first]).toEqual([name, { id: expect.any(String) }]);
    expect([name, await attempt(client, name, args, id), table.writes]).toEqual([name, first, writes]);
    return first.id;
  }

  const plan = { blueprint: "trench", addons: { "firing-step": true } };
  const work = await twice("placeWork", { name: "Trench", plan, spot: await spotAt(gm, HOLE) });
  await twice("editWork", { work, switches: { tools: true } });
  await twice("callForTests", { work, tokens: [SERGEANT] });
  const build = { work, token: SERGEANT, skill: "athletics", check: d100(90) };
  await twice("strikeTest", { work, test: await twice("contribute", build) });
  await twice("amendTest", { work, test: await twice("contribute", build), check: { ...d100(1), bonus: 9 } });
  await twice("finishWork", { work });
  await twice("replan", { work, plan: { ...plan, addons: { ...plan.addons, concealment: true } } });
  await twice("abandonUpgrade", { work });
  await arrange(gm, { Sergeant: HOLE });
  await twice("takePosition", { token: SERGEANT, position: "ducked" });
  await twice("takeHit", { token: SERGEANT, hit: { kind: "ranged", damage: 20, penetration: 0, location: "body" } });
  await twice("undoHit", { work });
  await twice("repairWork", { work });
  await twice("demolishWork", { work });

  const house = idFor("Farmhouse");
  const addons = { "grenade-sumps": true, "grenade-traps": 2, barricades: true, "stairs-removed": true };
  const building = { cover: 8, capacity: 4 };
  await twice("applyWork", {
    region: house,
    name: "Farm",
    plan: { blueprint: "house", addons, building },
    finished: true,
  });
  await arrange(gm, { Sergeant: { i: 4, j: 11 } });
  const at = await gm.centre({ i: 3, j: 11 });
  await twice("setScale", { metres: 1 });
  await twice("linkHouse", { work: house, link: "escape", target: idFor("back door"), on: true });
  await twice("moveLadder", { work: house, token: SERGEANT, up: true });
  await twice("breach", { work: house, token: SERGEANT, skill: "athletics", check: d100(90) });
  await twice("liftHazard", { work: house, hazard: await twice("placeHazard", { work: house, kind: "trap", at }) });
  await twice("meetTrap", {
    work: house,
    token: RAIDER,
    hazard: await twice("placeHazard", { work: house, kind: "trap", at }),
  });
  await twice("keepReaction", { request: await twice("landGrenade", { work: house, at }), tokens: [SERGEANT] });

  await twice("markObjectives", { tokens: [GUNNER] });
  await twice("clearObjectives", { tokens: [GUNNER] });
  const objective = await twice("placeObjective", { name: "Relay", spot: await spotAt(gm, { i: 8, j: 8 }) });
  await arrange(gm, { Sergeant: { i: 8, j: 7 }, "Raider 1": { i: 9, j: 7 } });
  await twice("newSitrep", {});
  await twice("briefSitrep", { changes: { duration: "long" } });
  await twice("startSitrep", { pcs: 3 });
  await twice("correctPcs", { pcs: 4 });
  await twice("pauseSitrep", { round: 2 });
  const lost = await twice("recordEvent", { event: { type: "set-control", objective, held: false } });
  await twice("cancelRequest", { request: await twice("interact", { token: SERGEANT, objective }) });
  const request = await twice("interact", { token: SERGEANT, objective });
  await twice("answerRequest", { request, token: SERGEANT, check: d100(20) });
  await twice("setOpponents", { request, opponents: [] });
  await twice("undoEvent", { event: lost });
  await twice("attachCombat", { combat: await gm.evaluate(async () => (await Combat.create({})).id) });
  await twice("resetSitrep", {});

  expect([...new Set(sent)].sort()).toEqual(commandRows.map(({ name }) => name).sort());
  for (const name of upkeepCommands) expect(await attempt(gm, name, {})).toEqual({ code: "bad-argument" });
});

test("each hook fires once on every client, and only dig-in.ready on a reload", async () => {
  const [, gm, gm2, alice] = await tableFor({}, "gm", "gm2", "alice");
  const listen = (names) => {
    globalThis.heard = [];
    const note = (name, first, detail) => (detail ? [name, first.name, detail] : [name, typeof first.send]);
    for (const name of names) Hooks.on(name, (...args) => globalThis.heard.push(note(name, ...args)));
  };
  const clients = [gm, gm2, alice];
  for (const client of clients) await addModule(client, listen, PROMISED.hooks);
  const expectHeard = async (...calls) => {
    for (const client of clients) expect(await client.evaluate(() => globalThis.heard.splice(0))).toEqual(calls);
  };
  await expectHeard(["dig-in.ready", "function"]);

  const plan = { blueprint: "foxhole" };
  const id = await placeWork(gm, "Hole", plan, HOLE);
  await send(alice, "contribute", { work: id, token: SERGEANT, skill: "athletics", check: d100(5) });
  await expectHeard();
  await send(alice, "finishWork", { work: id });
  await expectHeard(["dig-in.workFinished", "Farm", { id, name: "Hole", plan, upgrade: false }]);

  const objective = await send(gm, "placeObjective", { name: "Relay", spot: await spotAt(gm, { i: 3, j: 16 }) });
  await send(gm, "placeObjective", { name: "Crate", spot: await spotAt(gm, { i: 8, j: 8 }) });
  await send(gm, "briefSitrep", { changes: { duration: "medium" } });
  await send(gm, "startSitrep", { pcs: 2 });
  await gm.addToCombat("Sergeant");
  await gm.combat("Begin Combat");
  await expectHeard();
  await gm2.combat("Next Round");
  await send(gm, "interact", { token: RAIDER, objective });
  await expectHeard(
    ["dig-in.roundScored", "Farm", { round: 1, points: 2, score: 2 }],
    ["dig-in.controlChanged", "Farm", { objective, held: false, rate: 1 }],
  );

  for (const client of clients) await client.reload();
  await expectHeard(["dig-in.ready", "function"]);
  await gm.evaluate(async () => void (await game.combat.update({ round: 9 })));
  await gm.table.settle();
  await expectHeard(
    ["dig-in.roundScored", "Farm", { round: 2, points: 1, score: 3 }],
    ["dig-in.roundScored", "Farm", { round: 3, points: 1, score: 4 }],
    ["dig-in.sitrepEnded", "Farm", { outcome: "total-victory", score: 4 }],
  );
  for (const client of [alice, gm]) await client.reload();
  for (const client of [alice, gm]) expect(await client.evaluate(() => globalThis.heard)).toHaveLength(1);
  expect(await gm2.evaluate(() => globalThis.heard)).toEqual([]);
});

test.each(["setup", "dig-in.ready"])("another module can register a game system in the hook %s", async (hook) => {
  const [, gm] = await tableFor({}, "gm");
  const register = (when) =>
    Hooks.once(when, () =>
      game.modules.get("dig-in").api.registerSystem({
        id: "generic",
        counting: "dark-heresy",
        skillTotal: (actor) => 32 + actor.system.health,
        install: (host) => Object.assign(globalThis, { host }),
      }),
    );
  await addModule(gm, register, hook);
  await placeWork(gm, "Hole", { blueprint: "foxhole" }, HOLE);
  const window = await fromSheet(gm, "Sergeant");
  await expect.poll(() => sumIn(window)).toBe("Athletics 42 Target 42");
  await gm.rolls(39);
  await roll(window);
  await expect.poll(() => testsOf(gm)).toMatchObject([{ dos: 2 }]);
  await finish(gm);
  await arrange(gm, { Sergeant: HOLE });
  const answers = await gm.evaluate(async () => {
    const [{ host }, token] = [globalThis, canvas.scene.tokens.getName("Sergeant")];
    return [host.shelterOf(token), await host.absorb(token, { damage: 10, penetration: 2, location: "legs" })];
  });
  expect(answers).toMatchObject([
    { cover: 8, concealment: 0, source: "Hole, standing" },
    { stopped: 6, damage: 4, penetration: 0 },
  ]);
  await expect.poll(() => textOf(cardsOf(gm, "note"))).toContain("Cover stopped 6.");
  await expectNoWarnings(gm);
});
