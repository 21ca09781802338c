// This file builds the GM's preview of a blast. Nobody else is shown a blast before it lands.
import { getBodyAtPoint, getTokenBody, isWithinRadius } from "../../foundry/grid.js";
import { isSameLevel } from "../../foundry/levels.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import type { Spot } from "../../foundry/versions.js";
import { groupBy } from "../../rules/group-by.js";
import type { BlastVictim } from "../../storage/scene-entries.js";
import { isInFight } from "../characters/in-fight.js";
import type { Blast } from "../fighting/blast-reach.js";
import { findUnexplodedGrenade, listBlasts, resolveBlast } from "../fighting/blasts.js";
import type { Grenade } from "../fighting/sumps.js";
import { listBreakablesInBlast } from "../siege/breakables.js";
import { findSumpsAround } from "./grenades.js";
import { listSeenTokens } from "./tokens.js";
import { getCurrentViewer } from "./viewer.js";

export interface BlastPreview {
  /** The list includes the tokens that the GM has left out. */
  caught: { token: string; name: string; isHidden: boolean; shelter: BlastVictim["shelter"] }[];
  /** A heavy weapon would hit so many sections, barricades or spools of each of these works. */
  works: { name: string; count: number }[];
  /** This is the state of the reaction to sump the grenade. It is null if nobody there has that reaction. */
  reaction: "unasked" | "waiting" | "sumped" | "missed" | null;
}

function findSumpReaction(scene: Scene, blast: Blast, grenade: Grenade | undefined): BlastPreview["reaction"] {
  if (grenade?.sumped) return "sumped";
  if (grenade) return grenade.waiting.length > 0 ? "waiting" : "missed";
  if (blast.weapon.fromAbove) return null;
  const { needsScale, works } = findSumpsAround(scene, blast.spot);
  return needsScale || works.length > 0 ? "unasked" : null;
}

export function previewBlast(scene: Scene, blast: Blast): BlastPreview {
  if (!getCurrentViewer().isGM) return { caught: [], works: [], reaction: null };
  const grenade = findUnexplodedGrenade(scene, blast);
  const victims = resolveBlast(scene, blast, 0, grenade);
  return {
    caught: victims.map(({ who, shelter }) => ({
      token: who.token ?? "",
      name: who.name,
      isHidden: who.hidden,
      shelter,
    })),
    works: [...groupBy(listBreakablesInBlast(scene, blast), ({ work }) => work)].map(([{ name }, { length }]) => ({
      name,
      count: length,
    })),
    reaction: findSumpReaction(scene, blast, grenade),
  };
}

export const findLastBlastId = (scene: Scene): string | undefined => listBlasts(scene).at(-1)?.id;

/** Returns the id of the grenade that a blast would set off. */
export const findGrenadeId = (scene: Scene, blast: Blast): string | undefined =>
  findUnexplodedGrenade(scene, blast)?.id;

/** A click gives no height, so a spot whose tokens are all at other heights is moved to the topmost of them. */
export function toSpotAtTokenHeight(scene: Scene, spot: Spot): Spot {
  const space = getBodyAtPoint(scene, spot);
  const heights = listSeenTokens(scene)
    .filter((token) => isSameLevel(spot.level, getTokenPlacement(token).level) && isInFight(token))
    .filter((token) => isWithinRadius(scene, space, getTokenBody(scene, token), 0))
    .map((token) => getTokenPlacement(token).elevation);
  return heights.length === 0 || heights.includes(spot.elevation) ? spot : { ...spot, elevation: Math.max(...heights) };
}
