// Turns Foundry's document hooks into the few kinds of change that matter here, and keeps each scene's cache current.
import { flagsOf } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { MODULE_ID } from "../foundry/module.js";
import { isBuilding } from "../rules/works/plan.js";
import { cacheOf } from "../state/cache.js";
import { announce, inUse } from "../state/changes.js";
import { noteSceneEntries } from "../state/scene-journal.js";
import { noteTokenInZones } from "../state/sitrep/headcounts.js";
import { follows } from "../state/sitrep/in-play.js";
import { currentSitrep, noteSitrepEntries } from "../state/sitrep/sitreps.js";
import { noteArrivals } from "../state/works/arrivals.js";
import { noteToken } from "../state/works/occupancy.js";
import { noteWorkEntries, worksOf } from "../state/works/works.js";

const MOVEMENT = new Set(["_id", "x", "y", "elevation", "rotation", "_movementHistory", "_regions", "_stats"]);

function tokenChanged(token: TokenDocument | null, onlyMoved = false): void {
  const scene = token?.parent;
  if (!token || !scene) return;
  const works = noteToken(scene, token);
  if (works.length > 0) announce({ scene, kind: "occupants", works });
  const zones = noteTokenInZones(scene, token, onlyMoved);
  if (zones.length > 0) announce({ scene, kind: "headcounts", zones });
  if (!onlyMoved) announce({ scene, kind: "token", token });
}

function actorChanged(actor: unknown): void {
  if (!(actor instanceof Actor)) return;
  if (actor.isToken) tokenChanged(actor.token);
  else {
    const tokens = game.scenes
      .filter(inUse)
      .flatMap((scene) => scene.tokens.filter(({ actorId }) => actorId === actor.id));
    for (const token of tokens) tokenChanged(token);
  }
}

/** Whether an update did nothing but write these flags of ours. */
function writesOnly(changed: { flags?: object }, flags: string[]): boolean {
  const ours = Object.keys(flagsOf(changed));
  const others = Object.keys(changed).filter((key) => !["_id", "_stats", "flags"].includes(key));
  return others.length === 0 && ours.length > 0 && ours.every((key) => flags.includes(key));
}

function regionChanged(region: RegionDocument, changed: object = {}): void {
  const scene = region.parent;
  if (!scene) return;
  const reading = cacheOf(scene).readings.get(region);
  const work = typeof reading === "object" && !reading.work?.demolished && reading.work;
  if (work && writesOnly(changed, ["places"])) {
    if (noteArrivals(work)) announce({ scene, kind: "occupants", works: [work] });
    return;
  }
  if (work && writesOnly(changed, ["work"]) && noteWorkEntries(work, flagsOf(changed).work)) {
    announce({ scene, kind: "works", only: work.id });
    return;
  }
  cacheOf(scene).invalidate({ in: "region", region });
  announce({ scene, kind: "works" });
}

/** Foundry moves what is on a scene within the update of any of these, and calls no hook for each. */
const SHAPE = ["grid", "width", "height", "padding", "background", "shiftX", "shiftY", "levels", "regions", "tokens"];

const JOURNALS = ["journal", "preparation", "sitreps"];

function noteJournals(scene: Scene, written: Record<string, unknown>): void {
  if ("journal" in written) noteSceneEntries(scene, written.journal);
  if ("sitreps" in written) noteSitrepEntries(scene, written.sitreps);
  if ("preparation" in written) cacheOf(scene).invalidate({ in: "preparation" });
}

function sceneChanged(scene: Scene, update: object): void {
  const changed: { flags?: object } = update;
  if (writesOnly(changed, ["posted", "lastRound"])) return;
  const inOurFlags = Object.keys(changed.flags ?? {}).some((key) => key.endsWith(MODULE_ID));
  const reshaped = SHAPE.some((key) => key in changed);
  if (!inOurFlags && !reshaped) return;
  if (reshaped) cacheOf(scene).invalidate({ in: "shape" });
  if (writesOnly(changed, JOURNALS)) noteJournals(scene, flagsOf(changed));
  else cacheOf(scene).invalidate({ in: "flags" });
  if (reshaped) announce({ scene, kind: "works" });
  announce({ scene, kind: "sitrep" });
}

function combatChanged(combat: Combat): void {
  for (const scene of game.scenes) {
    const sitrep = currentSitrep(scene);
    // A sitrep without a combat offers the scene's combats to the GM.
    const concerned = sitrep && (!sitrep.run?.attachment || follows(scene, sitrep.run, combat));
    if (concerned) announce({ scene, kind: "sitrep" });
  }
}

function wallChanged({ parent: scene }: WallDocument): void {
  if (scene && worksOf(scene).some(({ plan }) => isBuilding(plan))) announce({ scene, kind: "works" });
}

function forgetCombatants(): void {
  for (const scene of game.scenes) cacheOf(scene).invalidate({ in: "combatants" });
}

export function watchDocuments(): void {
  // First, as the listeners below ask who is defeated.
  for (const verb of ["create", "update", "delete"] as const) {
    for (const type of ["Combat", "Combatant"] as const) Hooks.on(`${verb}${type}`, forgetCombatants);
  }
  Hooks.on("deleteToken", (token) => {
    if (token.parent) cacheOf(token.parent).deleted.set(idOf(token), token);
  });
  Hooks.on("updateToken", (token, changed) => {
    tokenChanged(
      token,
      Object.keys(changed).every((key) => MOVEMENT.has(key)),
    );
  });
  Hooks.on("updateRegion", regionChanged);
  Hooks.on("updateScene", sceneChanged);
  Hooks.on("updateActor", actorChanged);
  Hooks.on("updateCombat", (combat, changed) => {
    if ("round" in changed) combatChanged(combat);
  });
  Hooks.on("updateCombatant", (combatant, changed) => {
    if ("defeated" in changed) tokenChanged(combatant.token);
  });
  for (const verb of ["create", "update", "delete"] as const) {
    Hooks.on(`${verb}ActiveEffect`, (effect: ActiveEffect) => {
      actorChanged(effect.parent);
    });
  }
  for (const verb of ["create", "delete"] as const) {
    Hooks.on(`${verb}Token`, (token: TokenDocument) => {
      tokenChanged(token);
    });
    Hooks.on(`${verb}Region`, (region: RegionDocument) => {
      regionChanged(region);
    });
    Hooks.on(`${verb}Wall`, wallChanged);
    // A Lancer NPC's templates are items.
    Hooks.on(`${verb}Item`, ({ parent }: Item) => {
      actorChanged(parent);
    });
    Hooks.on(`${verb}Combatant`, (combatant: Combatant) => {
      if (combatant.defeated) tokenChanged(combatant.token);
    });
    Hooks.on(`${verb}Combat`, (combat: Combat) => {
      for (const combatant of combat.combatants) if (combatant.defeated) tokenChanged(combatant.token);
      combatChanged(combat);
    });
  }
}
