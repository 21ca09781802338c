// Doing something and undoing it must leave every figure, token and live card as it was, whatever was played before.
import { expect, test } from "vitest";
import { d100, shot } from "../steps/api.js";
import { openBareTable, snapshotOf, spotOf } from "../steps/bare.js";
import { registerHealthAdapter } from "../steps/blasts.js";
import { idFor } from "../table/store/seed.js";
import { createChance } from "../steps/chance.js";

const OCCUPANTS = ["Guardsman 1", "Guardsman 2", "Guardsman 3"];
const PCS = ["Sergeant", "Gunner", "Medic"];

async function setUp(generation) {
  const steps = await openBareTable({ generation, tableOptions: { onReady: registerHealthAdapter } });
  const { order, placeWork, stand, startTransport } = steps;
  const trench = await placeWork({ blueprint: "trench", addons: { "grenade-sumps": true } }, 9, 8);
  const site = await placeWork({ blueprint: "foxhole" }, 0, 8, { finished: false });
  const mines = await placeWork({ blueprint: "minefield" }, 6, 12);
  for (const [at, name] of OCCUPANTS.entries()) await stand(name, 9, 10 - at);
  const wall = await placeWork({ blueprint: "palisade" }, 1, 15);
  await stand("Raider 4", 2, 17);
  const zone = await order("placeZone", { role: "ingress", spot: spotOf(0, 15) });
  const { crate, combat } = await startTransport(["Sergeant", "Raider 1"]);
  const wave = await order("setWave", {
    round: 1,
    zone,
    tokens: [idFor("Raider 2"), idFor("Raider 3")],
    actors: [{ actor: idFor("enemy"), count: 2 }],
  });
  return { ...steps, trench, site, mines, wall, crate, combat, wave };
}

/** Each deed does something and returns a function that undoes it, or returns nothing if the rules refuse it now. */
function listDeeds(
  { table, gm, run, order, works, trench, site, mines, wall, crate, combat, wave, token },
  { pick, between },
) {
  /** Sends a command, and returns a function that sends the command which `buildUndo` gives for its id. */
  async function attempt(name, args, buildUndo) {
    const { id } = await table.outcome(gm.send(name, args));
    return id && (() => order(...buildUndo(id)));
  }
  const undoEvent = (event) => ["undoEvent", { event }];
  const blast = () => ({ spot: spotOf(9, between(8, 10)), radius: between(0, 2), damage: between(1, 40) });
  const actAtWall = (name, more) =>
    attempt(name, { work: wall, at: spotOf(1, between(16, 18)), token: idFor("Raider 4"), ...more }, (action) => [
      "undoAction",
      { action },
    ]);
  return {
    strike: () => actAtWall("strikeWork", { damage: between(1, 30) }),
    siege: () => actAtWall(pick(["climbWall", "setCharge", "searchForMines"]), { check: d100(between(1, 60)) }),
    hit: () =>
      attempt("takeHit", { token: idFor(pick(OCCUPANTS)), hit: shot(between(1, 30)) }, () => [
        "undoHit",
        { work: trench },
      ]),
    blast: () => attempt("landBlast", blast(), (id) => ["undoBlast", { blast: id }]),
    async damage() {
      const { id: source } = await table.outcome(gm.send("landBlast", blast()));
      return source && attempt("applyDamage", { source }, () => ["undoBlast", { blast: source }]);
    },
    async volley() {
      const weapon = { toHit: 80, damage: between(5, 30) };
      const aim = pick([{ work: trench }, { work: wall, at: spotOf(1, 17) }]);
      const { id: source } = await table.outcome(
        gm.send("volley", { attackers: [idFor("Raider 4"), idFor("Raider 1")], weapon, ...aim }),
      );
      return source && attempt("applyDamage", { source }, () => ["undoVolley", { volley: source }]);
    },
    grenade: async () =>
      void (await table.outcome(gm.send("landGrenade", { work: trench, at: spotOf(9, between(8, 10)) }))),
    test: () =>
      attempt("contribute", { work: site, token: idFor(pick(PCS)), skill: "athletics", check: d100(90) }, (id) => [
        "strikeTest",
        { work: site, test: id },
      ]),
    trap: () =>
      attempt("meetTrap", { work: mines, hazard: pick(works()[2].hazards).id, token: idFor("Raider 4") }, (request) => [
        "undoTrapTest",
        { work: mines, request },
      ]),
    move: () =>
      attempt("moveWork", { work: trench, spot: spotOf(between(10, 11), 8) }, () => [
        "moveWork",
        { work: trench, spot: spotOf(9, 8) },
      ]),
    wave: () => attempt("sendWave", { wave }, () => ["recallWave", { wave }]),
    handle: () => attempt("handle", { token: idFor("Medic") }, undoEvent),
    extract: () => attempt("extract", { token: idFor(pick(PCS)) }, undoEvent),
    end: () =>
      attempt("recordEvent", { event: pick([{ type: "retreat" }, { type: "remove", objective: crate }]) }, undoEvent),
    async round() {
      await run(combat.nextRound());
      return () => run(combat.update({ round: combat.round - 1 }));
    },
    async defeat() {
      const toggle = () => run(token("Sapper").actor.toggleStatusEffect("dead"));
      return (await toggle(), toggle);
    },
  };
}

/** These deeds are sometimes left standing, so that later ones meet another state. */
const LASTING = ["hit", "strike", "blast", "test", "handle", "round"];

test.each([
  [1, 13],
  [2, 14],
])("every deed that is undone leaves the table as it was (seed %i, v%i)", async (seed, generation) => {
  const steps = await setUp(generation);
  const chance = createChance(seed);
  const deeds = listDeeds(steps, chance);
  const undone = new Set();
  for (let turn = 0; turn < 70; turn++) {
    const name = chance.pick(Object.keys(deeds));
    const before = snapshotOf(steps);
    const undo = await deeds[name]();
    if (!undo || (LASTING.includes(name) && undone.has(name) && chance.odds(0.4))) continue;
    await undo();
    undone.add(name);
    expect(snapshotOf(steps), `${name} in turn ${turn}`).toEqual(before);
  }
  expect(undone.size).toBeGreaterThanOrEqual(10);
  expect(steps.table.errors).toEqual([]);
});
