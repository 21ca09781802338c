// This file filters cover for the user. If the user does not know a work, they learn only the protection that a token
// gets from it.
import { hasSecretDisposition } from "../../foundry/tokens.js";
import { hasAddon, isWall } from "../../rules/works/plan.js";
import { listPlanPositions, type Position, type Protection } from "../../rules/works/protection.js";
import type { HitTaken } from "../../storage/works/record.js";
import { isTokenOrigin, type Origin } from "../fighting/flanking.js";
import { isStanding, isFinishedWall, listSections } from "../fighting/sections.js";
import { isSumpedGrenadeAt } from "../fighting/sumps.js";
import { listWorksNear } from "../nearby.js";
import { type Cover, findCover, listCovers } from "../works/cover.js";
import { isTooLarge, listOccupants } from "../works/occupancy.js";
import { hasBuilt, type SeenWork } from "../works/work.js";
import { findWork, listWorks } from "../works/works.js";
import { seesScene } from "./scenes.js";
import { getCurrentViewer } from "./viewer.js";
import { knowsWork, seesWork } from "./works.js";

export interface SeenCover extends Protection {
  position: Position;
  wear: number;
  /** The work is null if the user does not know it. */
  work: SeenWork | null;
  hasSumps: boolean;
  /** Directional cover comes from a wall, and so depends on where the attack comes from. */
  directional: boolean;
  /** This is false if a wall only obscures the token, and takes no hit for it. */
  absorbs: boolean;
}

function toSeenCover(
  { work, built, cover, concealment, canShoot, position, awareness, wear, soft }: Cover,
  token: TokenDocument,
): SeenCover {
  const isKnown = knowsWork(work);
  const seesDetails = isKnown || getCurrentViewer().owns(token);
  return {
    cover,
    concealment,
    canShoot,
    position,
    awareness: seesDetails ? awareness : 0,
    wear: seesDetails ? wear : 0,
    work: isKnown ? work : null,
    hasSumps: seesDetails && hasAddon(built, "grenade-sumps"),
    directional: isWall(built),
    absorbs: !soft,
  };
}

/** Only its owners learn the cover of a token that is hidden or Secret, and nobody on a scene that they cannot view. */
export const mayKnowCoverOf = (token: TokenDocument): boolean =>
  !!token.parent &&
  seesScene(token.parent) &&
  (getCurrentViewer().owns(token) || (!token.hidden && !hasSecretDisposition(token)));

/** Works give no cover against a blast inside them, unless the blast is that of a sumped grenade. */
export function findSeenCover(token: TokenDocument, origin?: Origin): SeenCover | null {
  const point = origin && !isTokenOrigin(origin) ? origin : undefined;
  const sumped = point && listCovers(token).find(({ work }) => isSumpedGrenadeAt(work, token, point));
  const cover = sumped ?? findCover(token, origin);
  return cover && toSeenCover(cover, token);
}

/**
 * Returns the target's cover against an attacker, counting only the works that this user can see. Returns "none" if the
 * target has cover that does not help against this attacker.
 */
export function findSeenCoverAgainst(target: TokenDocument, attacker: TokenDocument): SeenCover | "none" | null {
  if (!target.parent || !mayKnowCoverOf(target)) return null;
  const works = listWorks(target.parent).filter((work) => seesWork(work));
  const cover = findCover(target, attacker, works);
  if (cover) return toSeenCover(cover, target);
  return listCovers(target, works).length > 0 ? "none" : null;
}

/** Returns whether the scene has a finished wall. If it does, any move can change any token's cover. */
export const hasWallWorks = (scene: Scene): boolean => listWorks(scene).some(isFinishedWall);

/** These are the reasons why a token inside a work may have no cover from it. */
export type NoCoverReason = "queued" | "tooLarge";

/**
 * Returns the cover to show for a token, or the reason why it has none. Cover from a hidden work is revealed only to a
 * user who owns or targets the token inside it.
 */
export function findShownShelter(token: TokenDocument, targeted: boolean): SeenCover | NoCoverReason | null {
  const isOwner = getCurrentViewer().owns(token);
  if (!mayKnowCoverOf(token)) return null;
  const cover = findCover(token);
  if (cover) return seesWork(cover.work) || targeted || isOwner ? toSeenCover(cover, token) : null;
  const tooLargeByWork = listWorksNear(token)
    .filter((work) => isOwner || knowsWork(work))
    .flatMap((work) =>
      listOccupants(work)
        .filter((other) => other.token === token.id)
        .map((occupant) => isTooLarge(work, occupant)),
    );
  if (tooLargeByWork.length === 0) return null;
  return tooLargeByWork.every(Boolean) ? "tooLarge" : "queued";
}

/**
 * Returns a fingerprint for each occupant, keyed by work id and then by token id. A fingerprint changes whenever the
 * token's badge would, and is never shown.
 */
export function listOccupancyFingerprints(scene: Scene, ids: string[]): [string, Map<string, string>][] {
  const works = ids.flatMap((id) => findWork(scene, id) ?? []);
  return works.map((work) => [
    work.id,
    new Map(listOccupants(work).map(({ token, slot, position, spaces }) => [token, [slot, position, spaces].join()])),
  ]);
}

export interface CoverChoices {
  position: Position;
  positions: Position[];
  canShoot: boolean;
  ladders: { work: string; up: boolean }[];
}

/**
 * Returns what a token's owner can have it do in its works. Returns null if the token has no slot or is not the user's.
 */
export function findCoverChoices(token: TokenDocument): CoverChoices | null {
  const covers = getCurrentViewer().owns(token) ? listCovers(token) : [];
  if (covers.length === 0) return null;
  return {
    position: covers.find(({ position }) => position !== "standing")?.position ?? "standing",
    positions: [...new Set(covers.flatMap(({ built }) => listPlanPositions(built)))],
    canShoot: covers.every(({ canShoot }) => canShoot),
    ladders: covers
      .filter(({ work }) => hasBuilt(work, "stairs-removed"))
      .map(({ work }) => ({ work: work.id, up: work.ladderUp })),
  };
}

/** Filters a hit's result. A viewer who does not know the work is not shown what it is made of. */
export const toSeenHitResult = (
  work: SeenWork,
  result: HitTaken["result"],
  viewer = getCurrentViewer(),
): HitTaken["result"] => (knowsWork(work, viewer) ? result : { ...result, ablated: false });

/** Returns how cover changed the hit with this id. */
export const findSeenHitResult = (scene: Scene, id: string): HitTaken["result"] | undefined =>
  listWorks(scene).flatMap((work) =>
    work.hits.filter((hit) => hit.id === id).map(({ result }) => toSeenHitResult(work, result)),
  )[0];

/** Returns whether a wall that the token stands at has a gap in it. */
export const isAtBrokenWall = (token: TokenDocument): boolean =>
  listCovers(token).some(
    ({ work, built }) => isWall(built) && seesWork(work) && listSections(work).some((section) => !isStanding(section)),
  );
