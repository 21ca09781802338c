// This file filters grenades, and the sumps that could take them, for the user.
import type { Spot } from "../../foundry/versions.js";
import { buildBoxAround, overlaps, type Point } from "../../geometry/plane.js";
import { findLastKnownToken } from "../deleted-tokens.js";
import {
  computeGrenadeLanding,
  type Grenade,
  lacksScale,
  listGrenades,
  listOccupantsInSumpReach,
} from "../fighting/sumps.js";
import { hasBuilt } from "../works/work.js";
import { listWorks } from "../works/works.js";
import { listSeenTokensById, seesToken } from "./tokens.js";
import { getCurrentViewer } from "./viewer.js";
import { isPublicWork, knowsWork, seesWork } from "./works.js";

/** Returns whether a player can tell that someone is being asked to sump the grenade. */
export const isInPlainSight = ({ parts }: Grenade): boolean =>
  parts.some(
    ({ work, request }) =>
      isPublicWork(work) && request.tokens.some((id) => findLastKnownToken(work.scene, id)?.hidden === false),
  );

/** Lists the grenades to draw. A grenade is shown for as long as someone whom the user knows of may still sump it. */
export function listSeenGrenades(scene: Scene): (Point & { region: RegionDocument })[] {
  return listGrenades(scene).flatMap((grenade) => {
    const isShown = grenade.waiting.some(
      (token) => getCurrentViewer().owns(token) || (isInPlainSight(grenade) && seesToken(token)),
    );
    const [first] = grenade.parts;
    if (!isShown || !first?.request.at) return [];
    const { work, request } = first;
    return { ...first.request.at, region: scene.regions.get(request.floor?.storey ?? "") ?? work.region };
  });
}

/**
 * Returns whether the scene may have sumps, as far as the user knows. A player may throw at any work in sight, and is
 * not told which of the enemy's works have sumps.
 */
export const maySumpsMatter = (scene: Scene): boolean =>
  listWorks(scene).some((work) => (knowsWork(work) ? hasBuilt(work, "grenade-sumps") : !!work.built && seesWork(work)));

const SUMP_SEARCH_SPACES = 20;

/**
 * Finds the works whose occupants could sump a grenade at this spot. `works` holds their ids, which are sent in a
 * command and never shown. `seen` is true if the user knows of any such occupant.
 */
export function findSumpsAround(scene: Scene, spot: Spot): { needsScale: boolean; works: string[]; seen: boolean } {
  const nearby = listWorks(scene).filter(({ extent }) =>
    overlaps(extent, buildBoxAround(spot, scene.grid.size * SUMP_SEARCH_SPACES)),
  );
  const candidates = nearby.map((work) => ({
    work,
    tokens: listOccupantsInSumpReach(work, computeGrenadeLanding(work, spot)),
  }));
  return {
    needsScale: nearby.some(lacksScale),
    works: candidates.filter(({ tokens }) => tokens.length > 0).map(({ work }) => work.id),
    seen: candidates.some(({ work, tokens }) => knowsWork(work) && listSeenTokensById(scene, tokens).length > 0),
  };
}
