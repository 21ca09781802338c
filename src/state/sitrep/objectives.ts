import { hasFlag, readFlag } from "../../foundry/flags.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { asset } from "../../foundry/module.js";
import { isExtracted, isNamePublic, isObjective } from "../../foundry/tokens.js";
import { OBJECTIVE_ART, type ObjectiveArt } from "../../rules/sitrep/markers.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import type { ObjectiveLook } from "../../storage/sitrep/entries.js";
import { isDefeated } from "../characters/in-fight.js";
import { findLastKnownToken } from "../deleted-tokens.js";
import { findWork } from "../works/works.js";
import type { SeenInPlay, SeenRun } from "./sitrep.js";
import { isWorkDestroyed } from "./work-objectives.js";
import { isGeneratedZone, listZones } from "./zones.js";

/** Returns which of Dig In's pictures the token shows, if any. */
export const findObjectiveArt = ({ texture }: TokenDocument): ObjectiveArt | undefined =>
  OBJECTIVE_ART.find((art) => asset(`objective-${art}`) === texture.src);

/** Returns the picture that the GM gave the token, which is stored in a flag while the token shows one of Dig In's. */
export const findOwnArt = (token: TokenDocument): string | null =>
  findObjectiveArt(token) ? (readFlag(token, "ownArt") ?? null) : token.texture.src;

/** Returns an update that restores the token's own picture. */
export function buildOwnArtUpdate(token: TokenDocument): { texture?: { src: string } } {
  const src = findOwnArt(token);
  return src ? { texture: { src } } : {};
}

/** Returns whether a marker is deleted or destroyed. */
export function isMarkerGone(scene: Scene, objective: string): boolean {
  const token = scene.tokens.get(objective);
  return !token || isDefeated(token);
}

/** Lists the objectives that a sitrep would start with. Destroyed objectives are left out. */
export const listUsableObjectives = (scene: Scene): TokenDocument[] =>
  scene.tokens.filter((token) => isObjective(token) && !isDefeated(token));

export const getDeploymentZoneId = (token: { id: string | null }): string => computeStableId("zone", idOf(token));

/** Returns what the players know of an objective, or what they knew when its token was deleted. */
export function findObjectiveLook(scene: Scene, objective: string): ObjectiveLook | undefined {
  const work = findWork(scene, objective);
  if (work) return { hidden: work.hidden, name: work.hidden ? null : work.region.name };
  const token = findLastKnownToken(scene, objective);
  // An objective that was extracted from the map is not a secret.
  if (!token || isExtracted(token)) return undefined;
  return { hidden: token.hidden, name: isNamePublic(token) ? token.name : null };
}

/** Returns whether an objective's marker or work is destroyed. A plain zone cannot be. */
export const isObjectiveDestroyed = (scene: Scene, { setup, works }: SeenRun, objective: string): boolean =>
  works.has(objective) ? isWorkDestroyed(scene, objective) : !hasZones(setup) && isMarkerGone(scene, objective);

/** Returns whether the map has lost an objective: it was destroyed before it was extracted, or its zone is deleted. */
export const isObjectiveMissing = ({ sitrep: { scene }, run, state }: SeenInPlay, objective: string): boolean =>
  (hasZones(run.setup) && !scene.regions.has(objective)) ||
  (!state.secured && isObjectiveDestroyed(scene, run, objective));

/** Lists the ids of the markers and zones that Dig In created, when the sitrep was laid out or through a drag. */
export function listGeneratedPieces(scene: Scene): { markers: string[]; zones: string[] } {
  return {
    markers: scene.tokens.filter((token) => isObjective(token) && hasFlag(token, "made")).map(idOf),
    zones: listZones(scene).filter(isGeneratedZone).map(idOf),
  };
}
