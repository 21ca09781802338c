import { expect, test } from "vitest";
import { d100, outcomeOf, read, send, spotAt } from "../../steps/api.js";
import { giveHealthAdapter } from "../../steps/blasts.js";
import { put } from "../../steps/documents.js";
import { placeWork } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { commandRows, upkeepCommands } from "../../unit/api/manual.js";
import { tableFor } from "../table-for.js";

const [SERGEANT, GUNNER, RAIDER] = ["Sergeant", "Gunner", "Raider 1"].map(idFor);
const HOLE = { i: 5, j: 5 };
const against50 = (die) => ({ dice: "d100", roll: die, target: 50, bonus: 0 });

test("a player is refused just those commands that the manual gives to the GM", async () => {
  const [, , alice] = await tableFor({}, "gm", "alice");
  const refused = [];
  for (const { name } of commandRows) if ((await outcomeOf(alice, name, {})).code === "gm-only") refused.push(name);
  expect(refused).toEqual(commandRows.filter(({ who }) => who === "GM").map(({ name }) => name));
});

test("every command can be sent by whom the manual says, and counts once under a repeated id", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await giveHealthAdapter(gm);
  const sent = [];
  async function twice(name, args) {
    const client = commandRows.find((row) => row.name === name).who === "GM" ? gm : alice;
    const id = `order${sent.push(name)}`.padEnd(16, "x");
    const first = await outcomeOf(client, name, args, id);
    await table.settle();
    const { writes } = table;
    expect([name, first]).toEqual([name, { id: expect.any(String) }]);
    expect([name, await outcomeOf(client, name, args, id), table.writes]).toEqual([name, first, writes]);
    return first.id;
  }

  const plan = { blueprint: "trench", addons: { "firing-step": true } };
  const work = await twice("placeWork", { name: "Trench", plan, spot: await spotAt(gm, HOLE) });
  await twice("editWork", { work, switches: { tools: true } });
  await twice("moveWork", { work, spot: await spotAt(gm, HOLE), direction: 90 });
  await twice("callForTests", { work, tokens: [SERGEANT] });
  const build = { work, token: SERGEANT, skill: "athletics", check: against50(90) };
  const test = await twice("contribute", build);
  for (const name of ["strikeTest", "restoreTest", "strikeTest"]) await twice(name, { work, test });
  await twice("amendTest", { work, test: await twice("contribute", build), check: { ...against50(1), bonus: 9 } });
  await send(gm, "finishWork", { work, outright: true });
  await twice("reopenWork", { work });
  await twice("finishWork", { work });
  await twice("replan", { work, plan: { ...plan, addons: { ...plan.addons, concealment: true } } });
  await twice("abandonUpgrade", { work });
  await put(gm, { Sergeant: HOLE });
  await twice("takePosition", { token: SERGEANT, position: "ducked" });
  await twice("takeHit", { token: SERGEANT, hit: { kind: "ranged", damage: 20, penetration: 0, location: "body" } });
  await twice("undoHit", { work });
  const source = await twice("landBlast", { spot: await spotAt(gm, HOLE), radius: 1, damage: 9 });
  await twice("applyDamage", { source });
  await twice("undoBlast", { blast: source });
  await gm.rolls(10);
  const attack = { attackers: [idFor("Gunner")], targets: [SERGEANT], weapon: { toHit: 50, damage: 30 } };
  const volley = await twice("volley", attack);
  await twice("dodgeVolley", { volley, token: SERGEANT, check: d100(90) });
  await twice("undoVolley", { volley });
  await twice("applyHit", { source: idFor("hit"), token: SERGEANT, damage: 3 });
  await twice("undoDamage", { source: idFor("hit"), token: SERGEANT });
  await twice("setBlastReminder", { weapon: "mortar-shell" });
  await twice("setTrapWeapon", { work, weapon: "Fire bomb" });
  const laid = {
    name: "Pit",
    plan,
    direction: 0,
    side: "pc",
    hidden: false,
    finished: true,
    offset: { x: 0, y: 0 },
    hazards: [],
  };
  await twice("saveToLibrary", { layouts: [{ name: "Post", works: [laid] }] });
  await twice("placeLayout", { layout: "Post", spot: await spotAt(gm, { i: 11, j: 12 }) });
  await twice("removeFromLibrary", { shelf: "layouts", name: "Post" });
  await twice("repairWork", { work });
  await twice("demolishWork", { work });

  await twice("setPreparation", { hours: 10, stores: { sandbags: 4 } });
  const proposal = { name: "Pit", plan, spot: await spotAt(gm, HOLE) };
  await twice("declineProposal", { proposal: await twice("proposeWork", proposal) });
  const accepted = await twice("acceptProposal", { proposal: await twice("proposeWork", proposal) });
  await twice("enlistBuilders", { tokens: [RAIDER] });
  await twice("setBuilderHours", { builder: RAIDER, hours: 8 });
  await twice("assignShifts", { assignments: [{ work: accepted, builder: RAIDER, shifts: 1 }] });
  await twice("rankWorks", { works: [accepted] });
  await twice("groupBuilders", { tokens: [RAIDER, SERGEANT] });
  await twice("contributeCrew", {
    work: accepted,
    tests: [{ token: SERGEANT, skill: "athletics", check: against50(11) }],
  });
  await twice("settleWork", { work: accepted });
  await twice("beginAttack", {});
  await twice("undoAttack", {});

  const house = idFor("Farmhouse");
  const addons = { "grenade-sumps": true, "grenade-traps": 2, barricades: true, "stairs-removed": true };
  const building = { cover: 8, capacity: 4 };
  await twice("applyWork", {
    region: house,
    name: "Farm",
    plan: { blueprint: "house", addons, building },
    finished: true,
  });
  await put(gm, { Sergeant: { i: 4, j: 11 } });
  const at = await gm.centre({ i: 3, j: 11 });
  await twice("setScale", { metres: 1 });
  await twice("linkHouse", { work: house, link: "escape", target: idFor("back door"), on: true });
  await twice("moveLadder", { work: house, token: SERGEANT, up: true });
  await twice("breach", { work: house, token: SERGEANT, skill: "athletics", check: against50(90) });
  await twice("liftHazard", { work: house, hazard: await twice("placeHazard", { work: house, kind: "trap", at }) });
  const trapTest = await twice("meetTrap", {
    work: house,
    token: RAIDER,
    hazard: await twice("placeHazard", { work: house, kind: "trap", at }),
  });
  await twice("undoTrapTest", { work: house, request: trapTest });
  const grenade = await twice("landGrenade", { work: house, at });
  await twice("keepReaction", { request: grenade, tokens: [SERGEANT] });
  await twice("setOffGrenade", { grenade });

  const placeAt = async (blueprint, i, j, side) => ({
    work: await placeWork(gm, { blueprint }, { i, j }, { side }),
    at: await gm.centre({ i, j }),
    token: SERGEANT,
    check: against50(20),
  });
  const [gate, belt] = [await placeAt("gate", 0, 6, "pc"), await placeAt("wire-belt", 2, 5, "npc")];
  await placeAt("pit-trap", 1, 5, "npc");
  await put(gm, { Sergeant: { i: 1, j: 6 } });
  for (const name of ["searchForMines", "clearMine"]) await twice(name, { token: SERGEANT, check: against50(20) });
  await twice("setOffCharge", { charge: await twice("setCharge", belt) });
  await send(gm, "repairWork", { work: belt.work });
  await twice("undoAction", { action: await twice("cutWire", belt) });
  await send(gm, "repairWork", { work: gate.work });
  await twice("strikeWork", { ...gate, damage: 9 });
  await twice("mendSection", gate);
  await twice("setGate", { ...gate, state: "barred" });
  await put(gm, { Sergeant: { i: 0, j: 6 } });
  await twice("climbWall", { token: SERGEANT });

  await twice("markObjectives", { tokens: [GUNNER] });
  await twice("clearObjectives", { tokens: [GUNNER] });
  const objective = await twice("placeObjective", { name: "Relay", spot: await spotAt(gm, { i: 8, j: 8 }) });
  await put(gm, { Sergeant: { i: 8, j: 7 }, "Raider 1": { i: 9, j: 7 } });
  const archived = await twice("newSitrep", {});
  await send(gm, "newSitrep", {});
  await twice("deleteSitrep", { sitrep: archived });
  await twice("briefSitrep", { changes: { duration: "long" } });
  await twice("startSitrep", { pcs: 3 });
  await send(gm, "beginAttack", {});
  await twice("beginLull", { hours: 2 });
  await twice("correctPcs", { pcs: 4 });
  await twice("pauseSitrep", { round: 2 });
  const lost = await twice("recordEvent", { event: { type: "set-control", objective, held: false } });
  await twice("cancelRequest", { request: await twice("interact", { token: SERGEANT, objective }) });
  const request = await twice("interact", { token: SERGEANT, objective });
  const roll = await twice("answerRequest", { request, token: SERGEANT, check: against50(20) });
  await twice("amendRoll", { roll, check: against50(10) });
  await twice("setOpponents", { request, opponents: [] });
  await twice("contestInteract", { event: request, opponents: [RAIDER] });
  await twice("undoEvent", { event: lost });
  await twice("attachCombat", { combat: await gm.evaluate(async () => (await Combat.create({})).id) });
  await twice("resetSitrep", {});

  const spot = await spotAt(gm, { i: 8, j: 7 });
  await twice("placeZone", { role: "extraction", spot, columns: 1, rows: 1 });
  await send(gm, "briefSitrep", { changes: { mode: "transport" } });
  await send(gm, "startSitrep", { pcs: 4 });
  for (const name of ["handle", "release", "extract"]) await twice(name, { token: SERGEANT });
  const wave = await twice("setWave", { tokens: [RAIDER] });
  for (const name of ["sendWave", "recallWave"]) await twice(name, { wave });

  await send(gm, "newSitrep", { briefing: { mode: "core-recon" } });
  await twice("layOutSitrep", {});
  await twice("markZone", { region: house, role: "control" });
  await twice("clearZones", { zones: [house] });
  const [{ id: zone }] = await read(gm, "zonesOf");
  await twice("moveZone", { zone, spot });
  await send(gm, "startSitrep", { pcs: 4 });
  await twice("survey", { token: SERGEANT, zone });
  await send(gm, "pauseSitrep", { round: 2 });
  await twice("recordPresence", { round: 1 });
  await twice("dropPresence", { round: 2 });

  await twice("playAgain", {});
  const defence = await twice("importDefence", { defence: await read(gm, "exportDefence") });
  await twice("undoDefence", { defence });

  expect([...new Set(sent)].sort()).toEqual(commandRows.map(({ name }) => name).sort());
  for (const name of upkeepCommands) expect(await outcomeOf(gm, name, {})).toEqual({ code: "bad-argument" });
});
