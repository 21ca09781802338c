// What a player's client can and cannot have the GM do, through the API or by writing to the socket itself.
import { describe, expect, test } from "vitest";
import { computeStableId } from "../../../src/foundry/ids.js";
import { LIMITS } from "../../../src/rules/index.js";
import { d100, foxhole, house, trench } from "../../unit/rules/support.js";
import { merge } from "../../table/store/data.js";
import { idFor } from "../../table/store/seed.js";
import { GUARD, GUNNER, PASS, playToRoundThree, RAIDER, SERGEANT, SHOT, spot } from "../../steps/fight-in-progress.js";
import { COMBAT, entriesOf, flagsOf, HOUSE, STAIR, writeOf } from "../../steps/stored-world.js";
import { CHANNEL, createTable } from "../../table/headless/bare-table.js";

const fight = await playToRoundThree();
const { site, line, secret, grenade, contest, objectives, gunnersTest } = fight;
const [ID, WALL] = [idFor("order"), idFor("north wall")];
const dig = (more) => ({ work: site, token: SERGEANT, skill: "athletics", check: PASS, ...more });
const regionOf = (world, id) => world.scenes[0].regions.find(({ _id }) => _id === id);

async function sitDown({ prepare } = {}) {
  const world = structuredClone(fight.world);
  prepare?.(world);
  const table = createTable(world);
  const [gm, alice, bob] = await table.seat("gm", "alice", "bob");
  const heard = [];
  bob.game.socket.on(CHANNEL, (message) => heard.push(message));
  return {
    ...{ table, gm, alice, bob, heard },
    pool: () => gm.api.worksOf(gm.scene).find(({ id }) => id === site).progress.pool,
    /** Refused before any resend, with a whole sentence, and with nothing written. */
    async refuses(tab, code, name, args, id) {
      const written = table.writes.length;
      const outcome = await table.outcome(tab.send(name, args, id));
      expect(outcome).toMatchObject({ code, message: expect.stringMatching(/^[^{}]+\.$/) });
      expect(outcome.message).not.toContain("DIGIN");
      expect(outcome.ms).toBeLessThan(100);
      expect([table.writes.slice(written), table.errors]).toEqual([[], []]);
    },
    /** Hails as the module does, and gives the order, whatever it holds, to the tab that offers. */
    async raw(tab, order) {
      tab.game.socket.emit(CHANNEL, { type: "hail", id: ID });
      await table.clock.settle();
      const offer = heard.findLast(({ type }) => type === "offer");
      const message = { type: "order", id: ID, scene: gm.scene.id, tab: offer.tab, ...order };
      tab.game.socket.emit(CHANNEL, message);
      await table.clock.settle();
      return heard.findLast(({ type }) => type === "answer")?.refusal;
    },
  };
}

/** A refusal changes nothing, so those tests can share a table. */
const shared = await sitDown();

const FOR_ANOTHER = [
  ["contribute", dig({ token: GUNNER })],
  ["contributeCrew", { work: site, tests: [dig(), dig({ token: GUNNER })] }],
  ["contribute", dig({ token: GUARD })],
  ["contribute", dig({ token: objectives[0] })],
  ["contribute", dig({ token: undefined, actor: idFor("pc1") })],
  ["amendTest", { work: site, test: gunnersTest, check: PASS }],
  ["takePosition", { token: GUNNER, position: "standing" }],
  ["takeHit", { token: GUNNER, hit: SHOT }],
  ["applyHit", { source: ID, token: GUNNER, damage: 1 }],
  ["undoDamage", { source: ID, token: GUNNER }],
  ["dodgeVolley", { volley: ID, token: GUNNER, check: PASS }],
  ["moveLadder", { work: HOUSE, up: false, token: GUNNER }],
  ["breach", { work: HOUSE, token: RAIDER, skill: "athletics", check: PASS }],
  ["interact", { token: RAIDER, objective: objectives[1] }],
  ["answerRequest", { request: grenade, token: GUNNER, check: PASS }],
  ["answerRequest", { request: contest, token: RAIDER, check: d100(100, 40) }],
  ["keepReaction", { request: grenade, tokens: [SERGEANT, GUNNER] }],
  ["cancelRequest", { request: contest }],
  ["survey", { token: GUNNER, zone: ID }],
  ["strikeWork", { work: HOUSE, at: spot(0, 0), damage: 5, token: RAIDER }],
  ...["cutWire", "mendSection", "setCharge", "climbWall", "searchForMines", "clearMine"].map((name) => [
    name,
    { work: HOUSE, at: spot(0, 0), token: GUNNER, check: PASS },
  ]),
  ...["handle", "release", "extract"].map((name) => [name, { token: GUNNER }]),
];

/** What a side does together, with no one character. */
const FOR_THE_SIDE = [
  ["finishWork", {}],
  ["editWork", { switches: { tools: false } }],
  ["replan", { plan: foxhole("ablative") }],
  ["abandonUpgrade", {}],
  ["placeHazard", { kind: "wire", at: spot(18, 9) }],
  ["liftHazard", { hazard: ID }],
  ["linkHouse", { link: "hole", target: WALL, on: true }],
];

/** The tests of the planning board and of gates have what a player cannot do with these. */
const FOR_ANYONE = [
  "setGate",
  "amendRoll",
  "landGrenade",
  "assignShifts",
  "rankWorks",
  "proposeWork",
  "declineProposal",
];

const OPEN_TO_PLAYERS = new Set([...[...FOR_ANOTHER, ...FOR_THE_SIDE].map(([name]) => name), ...FOR_ANYONE]);
const COMMANDS = Object.keys(await import("../../../src/commands/all.js"));

describe("a player", () => {
  const { alice, refuses } = shared;

  test.each(FOR_ANOTHER)("cannot %s for a character that they do not own (%#)", (name, args) =>
    refuses(alice, "not-owner", name, args),
  );

  test.each(COMMANDS.filter((name) => !OPEN_TO_PLAYERS.has(name)))("cannot use the GM's %s", (name) =>
    refuses(alice, "gm-only", name, {}),
  );

  test.each([
    ["finishWork", { work: site, outright: true }],
    ["contribute", dig({ overrule: true })],
    ["strikeWork", { work: HOUSE, at: spot(0, 0), damage: 5 }],
    ...["name", "side", "hidden", "repeats", "art", "walls"].map((key) => {
      return ["editWork", { work: site, switches: { [key]: { name: "Mine", side: "npc" }[key] ?? true } }];
    }),
    ["replan", { work: HOUSE, plan: house({ cover: 99 }) }],
    ["linkHouse", { work: HOUSE, link: "stair", target: STAIR, on: false }],
    ["interact", { token: SERGEANT, objective: objectives[0], overrule: true }],
    ["interact", { token: SERGEANT, objective: objectives[0], opponents: [] }],
    ["cancelRequest", { request: grenade }],
    ["landGrenade", { work: line, at: spot(6, 8), weapon: "heavy-shell" }],
  ])("cannot use the GM's part of %s (%#)", (name, args) => refuses(alice, "gm-only", name, args));

  test.each([...FOR_THE_SIDE, ["contribute", dig()]])(
    "is told that the enemy's work is not there by %s",
    (name, args) => refuses(alice, "no-work", name, { ...args, work: secret }),
  );

  test("cannot supply DoS: they are counted from the roll, the target and the bonus", async () => {
    const { table, alice, pool } = await sitDown();
    const before = pool();
    await table.outcome(alice.send("contribute", dig({ dos: 99, check: { ...d100(20, 40, 1), dos: 99 } })));
    expect(pool() - before).toBe(4);
    expect(JSON.stringify(flagsOf(regionOf(table.world, site)).work)).not.toContain('"dos"');
  });

  test("cannot store anything else with a plan", async () => {
    const { table, alice } = await sitDown();
    await table.outcome(
      alice.send("replan", { work: site, plan: { ...trench("half-time"), "-=log": null, more: "x" } }),
    );
    expect(entriesOf(flagsOf(regionOf(table.world, site)).work).at(-1).plan).toEqual(trench("half-time"));
  });

  test("cannot claim to be another sender", async () => {
    const { alice, raw } = await sitDown();
    const as = (login) =>
      Object.fromEntries(["user", "userId", "sender", "senderId"].map((key) => [key, idFor(login)]));
    const demolition = { name: "demolishWork", args: { work: site, ...as("gm") }, ...as("gm") };
    expect(await raw(alice, demolition)).toMatchObject({ code: "gm-only" });
    const hit = { id: idFor("hit"), name: "takeHit", args: { token: GUNNER, hit: SHOT }, ...as("bob") };
    expect(await raw(alice, hit)).toMatchObject({ code: "not-owner" });
  });

  test("cannot use up the id of another's command", async () => {
    const { table, alice, bob, gm } = await sitDown();
    await table.outcome(alice.send("contribute", dig(), ID));
    await table.outcome(bob.send("takeHit", { token: GUNNER, hit: SHOT }, ID));
    await table.outcome(gm.send("takeHit", { token: GUNNER, hit: SHOT }, ID));
    expect(gm.api.worksOf(gm.scene).find(({ id }) => id === line).wear).toEqual([3]);
  });

  test.each([
    ["an acknowledgement", { type: "answer", refusal: null }, dig({ token: GUNNER }), { code: "not-owner" }],
    ["a refusal", { type: "answer", refusal: { code: "no-work", params: {} } }, dig(), { id: expect.any(String) }],
    ["an offer", { type: "offer", tab: ID }, dig(), { id: expect.any(String) }],
  ])("cannot forge %s", async (_, forgery, args, outcome) => {
    const { table, alice, bob } = await sitDown();
    bob.game.socket.emit(CHANNEL, { ...forgery, id: computeStableId(idFor("alice"), ID) });
    const { ms, ...ended } = await table.outcome(alice.send("contribute", args, ID));
    expect(ended).toMatchObject(outcome);
    expect(ms).toBeLessThan(100);
  });
});

describe("bad input is refused at once, and loses nothing", () => {
  const { alice, gm, refuses } = shared;

  test.each([
    ...[0, 101, 1.5, NaN, "20"].map((roll) => dig({ check: d100(roll, 40) })),
    ...[-1, 21].map((bonus) => dig({ check: d100(20, 40, bonus) })),
    ...[undefined, null, 5, { dice: "d6" }].map((check) => dig({ check })),
    ...[dig({ work: "a.b" }), dig({ skill: "luck" }), dig({ other: 1e9 }), undefined, null, "dig", [[]]],
  ])("a test of %j", (args) => refuses(alice, "bad-argument", "contribute", args));

  test.each([
    [null],
    ["trench"],
    [trench("moat")],
    [trench(["wire", { "a.b": 1 }])],
    [trench(["wire", { door: 1e9 }])],
  ])("a plan of %j", (plan) => refuses(alice, "bad-argument", "replan", { work: site, plan }));

  test("a point off any map", () =>
    refuses(alice, "bad-argument", "landGrenade", { work: line, at: { x: 1e308, y: 0 } }));

  test.each(["dance", "constructor", "__proto__"])("a command called %s", (name) =>
    refuses(alice, "no-command", name, {}),
  );

  test("a name or an id that is not one", async () => {
    await refuses(alice, "bad-argument", 5, {});
    await refuses(alice, "bad-argument", "contribute", dig(), "a.b");
  });

  test("what is no message at all is ignored, and the next order is served", async () => {
    const { table, alice, raw } = await sitDown();
    const written = table.writes.length;
    for (const junk of [null, 5, "order", [], {}, { type: "order" }, { type: "hail", id: {} }, { type: "notice" }]) {
      alice.game.socket.emit(CHANNEL, junk);
    }
    expect(await raw(alice, { name: "contribute", scene: ID })).toMatchObject({ code: "no-scene" });
    expect([table.writes.length, table.errors]).toEqual([written, []]);
    expect(await raw(alice, { id: idFor("next"), name: "contribute", args: dig() })).toBeNull();
  });

  test("a name or stakes one past the limit", async () => {
    const rename = (length) => ({ work: site, switches: { name: "堀".repeat(length) } });
    await refuses(gm, "too-long", "editWork", rename(LIMITS.name + 1));
    await refuses(gm, "too-long", "briefSitrep", { changes: { stakes: "x".repeat(LIMITS.stakes + 1) } });
    const own = await sitDown();
    expect(await own.table.outcome(own.gm.send("editWork", rename(LIMITS.name)))).toHaveProperty("id");
  });

  test("a round past the limit, while a combat that goes past it leaves the score as it was then", async () => {
    const { table, gm, refuses } = await sitDown();
    await refuses(gm, "bad-argument", "pauseSitrep", { round: LIMITS.round + 1 });
    await table.outcome(gm.game.combats.get(COMBAT).update({ round: LIMITS.round + 1 }));
    expect(gm.api.sitrepOf(gm.scene)).toMatchObject({ round: LIMITS.round, score: 18, outcome: "total-victory" });
    await table.outcome(gm.send("resetSitrep", {}));
    await refuses(gm, "round-limit", "startSitrep", { pcs: 4, combat: COMBAT });
  });

  test("an entry past a log's limit, though the work can still be demolished", async () => {
    function prepare(world) {
      const { work } = flagsOf(regionOf(world, site));
      for (let seq = entriesOf(work).length; seq < LIMITS.entriesPerLog - 1; seq++) {
        merge(work, writeOf(seq, idFor(`filler${seq}`), { type: "repair" }));
      }
    }
    const { table, gm, alice, refuses, pool } = await sitDown({ prepare });
    await table.outcome(alice.send("contribute", dig()));
    await refuses(alice, "log-full", "editWork", { work: site, switches: { tools: false } });
    expect(pool()).toBe(7);
    expect(await table.outcome(gm.send("demolishWork", { work: site }))).toHaveProperty("id");
  });

  test("a work past a scene's limit", async () => {
    function prepare({ scenes: [{ regions }] }) {
      const opening = { type: "open", plan: foxhole(), name: "Pit", side: "pc", hidden: false, finished: true };
      const flags = { "dig-in": { work: writeOf(0, ID, opening) } };
      for (
        let works = regions.filter((region) => flagsOf(region).work).length;
        works < LIMITS.worksPerScene - 1;
        works++
      ) {
        regions.push(
          structuredClone({ ...regionOf(fight.world, HOUSE), _id: idFor(`pit${works}`), shapes: [], flags }),
        );
      }
    }
    const { table, gm, refuses } = await sitDown({ prepare });
    const another = { name: "One more", plan: foxhole(), spot: spot(1, 1) };
    await table.outcome(gm.send("placeWork", another));
    await refuses(gm, "too-many-works", "placeWork", another);
    expect(gm.api.worksOf(gm.scene)).toHaveLength(LIMITS.worksPerScene);
  });
});
