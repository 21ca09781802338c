// The scenes that random play starts from. Every secret's name has "Secret" in it, so that one search finds any leak.
import { onScene, send, spotAt } from "../../../steps/api.js";
import { changeToken, encounter, withSkills } from "../../../steps/documents.js";
import { fromSheet, openTool } from "../../../steps/interface.js";
import { openPlanning } from "../../../steps/preparation.js";
import { fight, placeObjective, placeZone, QUADRANTS } from "../../../steps/sitrep.js";
import { fortifyFarm, FOXHOLE, openWork, placeFinished, placeSite, plan, TRENCH } from "../../../steps/works.js";
import { idFor } from "../../../table/store/seed.js";

/**
 * Each of these tokens hides its name in another of Foundry's ways. They are keyed by their names in the seeded world.
 */
export const SECRET_TOKENS = {
  "Raider 1": { name: "Secret sniper", hidden: true },
  "Guardsman 1": { name: "Secret agent", hidden: true },
  "Raider 2": { name: "Secret warlord", displayName: 40 },
  "Raider 3": { name: "Secret cultist", displayName: 0 },
  "Guardsman 2": { name: "Secret stranger", disposition: -2 },
  "Guardsman 4": { name: "Secret reserve", hidden: true, disposition: -1, displayName: 0 },
  "Guardsman 5": { name: "Secret straggler", hidden: true, disposition: -1, displayName: 40 },
};
export const HIDDEN = ["Raider 1", "Guardsman 1"];
/** Players see these tokens, but not their names. */
export const NAMELESS = ["Raider 2", "Raider 3", "Guardsman 2"];
/** Only waves use these tokens. Their names stay secret after they arrive. */
export const RESERVES = ["Guardsman 4", "Guardsman 5"];
export const VISIBLE = [...NAMELESS, "Sergeant", "Gunner", "Raider 4"];
export const EVERYONE = [...HIDDEN, ...VISIBLE];

/** The first space of each finished work. */
export const WORK_PLACES = { line: { i: 1, j: 3 }, nest: { i: 3, j: 5 }, ambush: { i: 5, j: 5 }, hut: { i: 7, j: 10 } };
export const OBJECTIVE_PLACES = { gate: { i: 10, j: 13 }, cache: { i: 10, j: 17 } };

const SUMPED = plan("trench", { "grenade-sumps": true, "firing-step": true });
const HUT = plan("house", { "grenade-traps": 8, "grenade-sumps": true }, { capacity: 4 });

/** This function is a table's `edit`. */
export function addSecretTokens(world) {
  withSkills(world);
  for (const token of world.scenes[0].tokens) Object.assign(token, SECRET_TOKENS[token.name]);
}

/** Places the squad's, the enemy's and hidden works, both finished and unfinished, and returns their ids. */
async function placeWorks(gm) {
  return {
    line: await placeFinished(gm, "Line", SUMPED, WORK_PLACES.line),
    nest: await placeFinished(gm, "Secret nest", SUMPED, WORK_PLACES.nest, { side: "npc" }),
    ambush: await placeFinished(gm, "Secret ambush", SUMPED, WORK_PLACES.ambush, { hidden: true }),
    hut: await placeFinished(gm, "Hut", HUT, WORK_PLACES.hut),
    farmhouse: await fortifyFarm(gm, plan("house", { barricades: true }), { name: "Farmhouse" }),
    pit: await placeSite(gm, "Pit", FOXHOLE, { i: 0, j: 15 }),
    sap: await placeSite(gm, "Secret sap", FOXHOLE, { i: 2, j: 15 }, { side: "npc" }),
    cellar: await placeSite(gm, "Secret cellar", FOXHOLE, { i: 4, j: 15 }, { hidden: true }),
  };
}

/** Draws the two kinds of zone that only the GM may see, and returns their ids. */
async function placeEnemyZones(gm) {
  return [
    await placeZone(gm, "ingress", { i: 0, j: 18 }, 2, "Secret gully"),
    await placeZone(gm, "enemy", { i: 4, j: 18 }, 2, "Secret muster"),
  ];
}

/** A leak into a window is only found while the window is open. */
async function openWindows(player, workNames) {
  for (const name of workNames) await openWork(player, name);
  await fromSheet(player, "Sergeant");
  for (const tool of ["works", "builder"]) await openTool(player, tool);
}

/** Starts a Fortify sitrep among works, with one hidden objective. */
export async function setUpFortify(gm, player) {
  const works = await placeWorks(gm);
  const objectives = {
    gate: await placeObjective(gm, "Gate", OBJECTIVE_PLACES.gate),
    cache: await placeObjective(gm, "Secret cache", OBJECTIVE_PLACES.cache),
  };
  await changeToken(gm, objectives.cache, { hidden: true });
  await encounter(gm, "Sergeant");
  await send(gm, "briefSitrep", { changes: { duration: "long" } });
  await send(gm, "startSitrep", { pcs: 40 });
  await gm.combat("Begin Combat");
  await openWindows(player, ["Line", "Hut", "Farmhouse", "Pit"]);
  return { works, objectives, enemyZones: await placeEnemyZones(gm) };
}

/** Starts a last stand or an assault among works. Each has one hidden objective. */
export async function setUpOwnSitrep(gm, player, mode) {
  const works = await placeWorks(gm);
  const side = mode === "assault" ? "npc" : "pc";
  const region = await placeFinished(
    gm,
    "Secret keep",
    { blueprint: "bunker" },
    { i: 9, j: 14 },
    { side, hidden: true },
  );
  await send(gm, "markZone", { region, role: "control" });
  await fight(gm, { mode });
  await openWindows(player, ["Line"]);
  return { works };
}

/** Starts a Recon sitrep over the zones A to D, of which `trueZone` names one. */
export async function setUpRecon(gm, player, trueZone) {
  const zones = {};
  for (const [name, place] of Object.entries(QUADRANTS)) {
    const args = { role: "control", name, spot: await spotAt(gm, place), columns: 2, rows: 2 };
    // The command's id is fixed, so that the zone has the same id at every table and screens can be compared.
    const order = ["placeZone", args, idFor(name)];
    zones[name] = await onScene(gm, (scene, given) => game.modules.get("dig-in").api.send(scene, ...given), order);
  }
  await fight(gm, { mode: "core-recon", trueZone: zones[trueZone] });
  await fromSheet(player, "Sergeant");
  return { zones, enemyZones: await placeEnemyZones(gm) };
}

/** Begins a preparation with a deadline and stores. Nobody digs Ditch or Scrape, so both always take assignments. */
export async function setUpPreparation(gm, player) {
  const works = {
    ...(await placeWorks(gm)),
    ditch: await placeSite(gm, "Ditch", TRENCH, { i: 11, j: 8 }),
    scrape: await placeSite(gm, "Scrape", TRENCH, { i: 11, j: 14 }),
  };
  await send(gm, "editWork", { work: works.ditch, switches: { repeats: true } });
  await send(gm, "setPreparation", { hours: 30, stores: { sandbags: 50, wire: 5, grenades: 5 } });
  await openPlanning(player);
  await openWindows(player, ["Pit"]);
  return { works };
}
