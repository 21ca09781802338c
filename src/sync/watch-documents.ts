// This file turns Foundry's document hooks into the few kinds of change that Dig In reacts to, and keeps each scene's
// cache current.
import { rawFlagsOf } from "../foundry/flags.js";
import { MODULE_ID } from "../foundry/module.js";
import { isBuilding } from "../rules/works/plan.js";
import { announce, inUse } from "../state/changes.js";
import { rememberDeletedToken } from "../state/deleted-tokens.js";
import { forgetJournals, updateJournals } from "../state/journal-store.js";
import { advanceRevision } from "../state/revisions.js";
import { noteTokenInZones } from "../state/sitrep/headcounts.js";
import { follows } from "../state/sitrep/in-play.js";
import { currentSitrep } from "../state/sitrep/sitreps.js";
import { noteArrivals } from "../state/works/arrivals.js";
import { noteToken } from "../state/works/occupancy.js";
import type { Work } from "../state/works/work.js";
import { cachedWorkOn, workById, worksOf } from "../state/works/works.js";
import type { FlagName } from "../storage/flags.js";

/** An update that has only these keys moves a token and changes nothing else about it. */
const MOVEMENT = new Set(["_id", "x", "y", "elevation", "rotation", "_movementHistory", "_regions", "_stats"]);

function tokenChanged(token: TokenDocument | null, onlyMoved = false): void {
  const scene = token?.parent;
  if (!token || !scene) return;
  if (!onlyMoved) advanceRevision(scene, "tokenDetails");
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

/** Returns true if an update did nothing but write some of these Dig In flags. */
function writesOnly(changed: { flags?: object }, flags: FlagName[]): boolean {
  const ourFlags = Object.keys(rawFlagsOf(changed));
  const otherKeys = Object.keys(changed).filter((key) => !["_id", "_stats", "flags"].includes(key));
  return otherKeys.length === 0 && ourFlags.length > 0 && ourFlags.every((key) => flags.some((flag) => flag === key));
}

/** Returns true if added entries left a work standing on the same Regions, so that no other work can be affected. */
function isSameWork(before: Work, after: Work | undefined): boolean {
  const joinStoreyIds = ({ links }: Work): string => [...links.storey].join();
  return after?.opened === before.opened && joinStoreyIds(after) === joinStoreyIds(before);
}

function regionChanged(region: RegionDocument, changed: object = {}): void {
  const scene = region.parent;
  if (!scene) return;
  const work = cachedWorkOn(scene, region);
  if (work && writesOnly(changed, ["places"])) {
    if (noteArrivals(work)) announce({ scene, kind: "occupants", works: [work] });
    return;
  }
  const onlyExtended = updateJournals(region, changed);
  advanceRevision(scene, "workJournals");
  if (work && onlyExtended && writesOnly(changed, ["work"]) && isSameWork(work, workById(scene, work.id))) {
    announce({ scene, kind: "works", only: work.id });
    return;
  }
  advanceRevision(region, "region");
  advanceRevision(scene, "regions");
  announce({ scene, kind: "works" });
}

/**
 * When an update changes any of these scene fields, Foundry moves the scene's contents within that same update, and
 * calls no hook for each document.
 */
const SHAPE = ["grid", "width", "height", "padding", "background", "shiftX", "shiftY", "levels", "regions", "tokens"];

function sceneChanged(scene: Scene, update: object): void {
  const changed: { flags?: object } = update;
  if (writesOnly(changed, ["posted", "lastRound"])) return;
  const inOurFlags = Object.keys(changed.flags ?? {}).some((key) => key.endsWith(MODULE_ID));
  const reshaped = SHAPE.some((key) => key in changed);
  if (!inOurFlags && !reshaped) return;
  updateJournals(scene, changed);
  advanceRevision(scene, "sceneJournals");
  if (reshaped) {
    for (const region of scene.regions) forgetJournals(region);
    advanceRevision(scene, "sceneShape");
    advanceRevision(scene, "tokenDetails");
    announce({ scene, kind: "works" });
  }
  announce({ scene, kind: "sitrep" });
}

function combatChanged(combat: Combat): void {
  for (const scene of game.scenes) {
    const sitrep = currentSitrep(scene);
    // A sitrep without a combat offers the scene's combats to the GM.
    const isAffected = sitrep && (!sitrep.run?.attachment || follows(scene, sitrep.run, combat));
    if (isAffected) announce({ scene, kind: "sitrep" });
  }
}

function wallChanged({ parent: scene }: WallDocument): void {
  if (scene && worksOf(scene).some(({ plan }) => isBuilding(plan))) announce({ scene, kind: "works" });
}

export function watchDocuments(): void {
  // These hooks are registered first, because the listeners below ask which combatants are defeated.
  for (const verb of ["create", "update", "delete"] as const) {
    for (const type of ["Combat", "Combatant"] as const) {
      Hooks.on(`${verb}${type}`, () => {
        advanceRevision(game, "combats");
      });
    }
  }
  Hooks.on("deleteToken", rememberDeletedToken);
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
