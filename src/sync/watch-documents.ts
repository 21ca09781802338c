// This file turns Foundry's document hooks into the few kinds of change that Dig In reacts to, and keeps each scene's
// cache current.
import { readRawFlags } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { MODULE_ID } from "../foundry/module.js";
import { listTokensById } from "../foundry/tokens.js";
import { isWorkWall } from "../foundry/walls.js";
import { isRecord } from "../rules/checked/input.js";
import { isBuilding } from "../rules/works/plan.js";
import { announceChange, isSceneInUse, onChange } from "../state/changes.js";
import { type Absences, getAbsences } from "../state/characters/in-fight.js";
import { rememberDeletedToken } from "../state/deleted-tokens.js";
import { isGate } from "../state/fighting/sections.js";
import { forgetJournals, updateJournals } from "../state/journal-store.js";
import { advanceRevision } from "../state/revisions.js";
import { updateTokenInZones } from "../state/sitrep/headcounts.js";
import { followsCombat } from "../state/sitrep/in-play.js";
import { findCurrentSitrep } from "../state/sitrep/sitreps.js";
import { isSceneTracked, listTrackedScenes } from "../state/tracked-scenes.js";
import { handleArrivalsWrite } from "../state/works/arrivals.js";
import { updateOccupancy } from "../state/works/occupancy.js";
import type { Work } from "../state/works/work.js";
import { findCachedWork, findWork, listWorks } from "../state/works/works.js";
import type { FlagName } from "../storage/flags.js";

/** An update that has only these keys moves a token and changes nothing else about it. */
const MOVEMENT_KEYS = new Set(["_id", "x", "y", "elevation", "rotation", "_movementHistory", "_regions", "_stats"]);

function handleTokenChange(token: TokenDocument | null, onlyMoved = false): void {
  const scene = token?.parent;
  if (!token || !scene) return;
  if (!onlyMoved) advanceRevision(scene, "tokenDetails");
  const works = updateOccupancy(scene, token);
  if (works.length > 0) announceChange({ scene, kind: "occupants", works });
  const zones = updateTokenInZones(scene, token, onlyMoved);
  if (zones.length > 0) announceChange({ scene, kind: "headcounts", zones });
  if (!onlyMoved) announceChange({ scene, kind: "token", token });
}

/** This map holds each scene's absences as they were when its tokens were last brought up to date. */
const knownAbsences = new WeakMap<Scene, Absences>();

/** Handles the tokens that a change to a combat or a journal has taken out of the fight, or put back into it. */
function handleAbsenceChanges(scene: Scene): void {
  const before = knownAbsences.get(scene);
  const after = getAbsences(scene);
  knownAbsences.set(scene, after);
  const changedIds = (["defeated", "waiting"] as const).flatMap((kind) =>
    [...(before?.[kind] ?? []), ...after[kind]].filter((id) => !!before?.[kind].has(id) !== after[kind].has(id)),
  );
  for (const token of listTokensById(scene, new Set(changedIds))) handleTokenChange(token);
}

/** Who counts as a PC, and which flags are trusted, depends on the users and their assigned characters. */
function handleUserChange(): void {
  advanceRevision(game, "characters");
  for (const scene of listTrackedScenes().filter(isSceneInUse))
    for (const token of scene.tokens) handleTokenChange(token);
}

function handleActorChange(actor: unknown): void {
  if (!(actor instanceof Actor)) return;
  advanceRevision(game, "characters");
  if (actor.isToken) handleTokenChange(actor.token);
  else {
    const tokens = listTrackedScenes()
      .filter(isSceneInUse)
      .flatMap((scene) => scene.tokens.filter(({ actorId }) => actorId === actor.id));
    for (const token of tokens) handleTokenChange(token);
  }
}

/** Returns true if an update did nothing but write some of these Dig In flags. */
function writesOnlyFlags(changed: { flags?: object }, flags: FlagName[]): boolean {
  const ourFlags = Object.keys(readRawFlags(changed));
  const otherKeys = Object.keys(changed).filter((key) => !["_id", "_stats", "flags"].includes(key));
  return otherKeys.length === 0 && ourFlags.length > 0 && ourFlags.every((key) => flags.some((flag) => flag === key));
}

/**
 * Returns true if the added entries did not demolish the work, change which Regions are its storeys, or finish, hide or
 * reveal a gate. No other work can then be affected.
 */
function isSameWork(before: Work, after: Work | undefined): boolean {
  const joinStoreyIds = ({ links }: Work): string => [...links.storey].join();
  const describeGate = (work: Work): unknown => isGate(work) && [!!work.built, work.hidden].join();
  return (
    after?.opened === before.opened &&
    joinStoreyIds(after) === joinStoreyIds(before) &&
    describeGate(after) === describeGate(before)
  );
}

function handleRegionChange(region: RegionDocument, changed: object = {}): void {
  const scene = region.parent;
  if (!scene) return;
  const work = findCachedWork(scene, region);
  if (work && writesOnlyFlags(changed, ["places", "leftBehind"])) {
    if (handleArrivalsWrite(work)) announceChange({ scene, kind: "occupants", works: [work] });
    return;
  }
  const onlyExtended = updateJournals(region, changed);
  advanceRevision(scene, "workJournals");
  if (work && onlyExtended && writesOnlyFlags(changed, ["work"]) && isSameWork(work, findWork(scene, work.id))) {
    announceChange({ scene, kind: "works", only: work.id });
    return;
  }
  advanceRevision(region, "region");
  advanceRevision(scene, "regions");
  if ([work, findWork(scene, idOf(region))].some((version) => version && isGate(version)))
    advanceRevision(scene, "gates");
  announceChange({ scene, kind: "works" });
}

/**
 * When an update changes any of these scene fields, Foundry moves the scene's contents within that same update, and
 * calls no hook for each document.
 */
const SCENE_SHAPE_KEYS = [
  "grid",
  "width",
  "height",
  "padding",
  "background",
  "shiftX",
  "shiftY",
  "levels",
  "regions",
  "tokens",
];

/** These scene fields decide which players can view the scene. */
const SCENE_ACCESS_KEYS = ["active", "ownership", "==ownership"];

function handleSceneChange(scene: Scene, update: object): void {
  const changed: { flags?: object } = update;
  if (writesOnlyFlags(changed, ["posted", "lastRound", "lentSight", "damageLock", "raised"])) return;
  const { tokenMarks } = readRawFlags(changed);
  for (const token of listTokensById(scene, isRecord(tokenMarks) ? Object.keys(tokenMarks) : []))
    handleTokenChange(token);
  if (writesOnlyFlags(changed, ["tokenMarks"])) return;
  const inOurFlags = Object.keys(changed.flags ?? {}).some((key) => key.endsWith(MODULE_ID));
  const reshaped = SCENE_SHAPE_KEYS.some((key) => key in changed);
  const changesAccess = SCENE_ACCESS_KEYS.some((key) => key in changed);
  if (!inOurFlags && !reshaped && !changesAccess) return;
  updateJournals(scene, changed);
  advanceRevision(scene, "sceneJournals");
  if (reshaped) {
    for (const region of scene.regions) forgetJournals(region);
    advanceRevision(scene, "sceneShape");
    advanceRevision(scene, "tokenDetails");
  }
  handleAbsenceChanges(scene);
  if (reshaped || changesAccess) announceChange({ scene, kind: "works" });
  announceChange({ scene, kind: "sitrep" });
}

function handleCombatChange(combat: Combat): void {
  for (const scene of game.scenes) {
    const sitrep = findCurrentSitrep(scene);
    // A sitrep without a combat offers the scene's combats to the GM.
    const isAffected = sitrep?.run?.attachment
      ? followsCombat(scene, sitrep.run, combat)
      : sitrep && isSceneTracked(scene);
    if (isAffected) announceChange({ scene, kind: "sitrep" });
  }
}

function handleWallChange(wall: WallDocument): void {
  const scene = wall.parent;
  if (scene && !isWorkWall(wall) && listWorks(scene).some(({ plan }) => isBuilding(plan)))
    announceChange({ scene, kind: "works" });
}

export function watchDocuments(): void {
  // These hooks are registered first, because the listeners below ask which combatants are defeated.
  for (const verb of ["create", "update", "delete"] as const) {
    for (const type of ["Combat", "Combatant"] as const) {
      Hooks.on(`${verb}${type}`, () => {
        advanceRevision(game, "combats");
        advanceRevision(game, "characters");
        for (const scene of listTrackedScenes()) handleAbsenceChanges(scene);
      });
    }
  }
  onChange((change) => {
    if (change.kind === "works" && change.isFirstLook) knownAbsences.set(change.scene, getAbsences(change.scene));
  });
  Hooks.on("deleteToken", rememberDeletedToken);
  Hooks.on("deleteUser", handleUserChange);
  Hooks.on("updateUser", (_user, changed) => {
    if ("character" in changed || "role" in changed) handleUserChange();
  });
  Hooks.on("deleteActor", handleActorChange);
  Hooks.on("updateToken", (token, changed) => {
    handleTokenChange(
      token,
      Object.keys(changed).every((key) => MOVEMENT_KEYS.has(key)),
    );
  });
  Hooks.on("updateRegion", handleRegionChange);
  Hooks.on("updateScene", handleSceneChange);
  Hooks.on("updateActor", handleActorChange);
  Hooks.on("updateCombat", (combat, changed) => {
    if ("round" in changed) handleCombatChange(combat);
  });

  for (const verb of ["create", "update", "delete"] as const) {
    Hooks.on(`${verb}ActiveEffect`, (effect: ActiveEffect) => {
      handleActorChange(effect.parent);
    });
  }
  for (const verb of ["create", "delete"] as const) {
    Hooks.on(`${verb}Token`, (token: TokenDocument) => {
      handleTokenChange(token);
    });
    Hooks.on(`${verb}Region`, (region: RegionDocument) => {
      handleRegionChange(region);
    });
    Hooks.on(`${verb}Wall`, handleWallChange);
    // A Lancer NPC's templates are items.
    Hooks.on(`${verb}Item`, ({ parent }: Item) => {
      handleActorChange(parent);
    });
    Hooks.on(`${verb}Combat`, handleCombatChange);
  }
}
