// This file filters cover for the user. If the user does not know a work, they learn only the protection that a token
// gets from it.
import { hasSecretDisposition } from "../../foundry/tokens.js";
import { hasAddon, isWall } from "../../rules/works/plan.js";
import { type Position, positionsOf, type Protection } from "../../rules/works/protection.js";
import type { HitTaken } from "../../storage/works/record.js";
import type { Origin } from "../fighting/flanking.js";
import { isStandingWall } from "../fighting/sections.js";
import { worksNear } from "../nearby.js";
import { type Cover, coverOf, coversOf } from "../works/cover.js";
import { isTooLarge, occupantsOf } from "../works/occupancy.js";
import { hasBuilt, type SeenWork } from "../works/work.js";
import { workById, worksOf } from "../works/works.js";
import { me } from "./viewer.js";
import { knows, seesWork } from "./works.js";

export interface SeenCover extends Protection {
  position: Position;
  wear: number;
  /** The work is null if the user does not know it. */
  work: SeenWork | null;
  hasSumps: boolean;
  /** Directional cover comes from a wall, and so depends on where the attack comes from. */
  directional: boolean;
}

function asSeen(
  { work, built, cover, concealment, canShoot, position, awareness, wear }: Cover,
  token: TokenDocument,
): SeenCover {
  const isKnown = knows(work);
  const seesDetails = isKnown || me().owns(token);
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
  };
}

export function seenCover(token: TokenDocument, origin?: Origin): SeenCover | null {
  const cover = coverOf(token, origin);
  return cover && asSeen(cover, token);
}

/**
 * Returns the target's cover against an attacker, counting only the works that this user can see. Returns "none" if the
 * target has cover that does not help against this attacker.
 */
export function coverBetween(target: TokenDocument, attacker: TokenDocument): SeenCover | "none" | null {
  if (!target.parent || (hasSecretDisposition(target) && !me().owns(target))) return null;
  const works = worksOf(target.parent).filter((work) => seesWork(work));
  const cover = coverOf(target, attacker, works);
  if (cover) return asSeen(cover, target);
  return coversOf(target, works).length > 0 ? "none" : null;
}

/** Returns whether the scene has a finished wall. If it does, any move can change any token's cover. */
export const hasWalls = (scene: Scene): boolean => worksOf(scene).some(isStandingWall);

/** These are the reasons why a token inside a work may have no cover from it. */
export type Unsheltered = "queued" | "tooLarge";

/**
 * Returns the cover to show for a token, or the reason why it has none. Cover from a hidden work is revealed only to a
 * user who owns or targets the token inside it.
 */
export function shelterShown(token: TokenDocument, targeted: boolean): SeenCover | Unsheltered | null {
  const isOwner = me().owns(token);
  if (!token.parent || (hasSecretDisposition(token) && !isOwner)) return null;
  const cover = coverOf(token);
  if (cover) return seesWork(cover.work) || targeted || isOwner ? asSeen(cover, token) : null;
  const tooLargeByWork = worksNear(token)
    .filter((work) => isOwner || knows(work))
    .flatMap((work) =>
      occupantsOf(work)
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
export function occupancyStamps(scene: Scene, ids?: string[]): [string, Map<string, string>][] {
  const works = ids?.flatMap((id) => workById(scene, id) ?? []) ?? worksOf(scene);
  return works.map((work) => [
    work.id,
    new Map(occupantsOf(work).map(({ token, slot, position, spaces }) => [token, [slot, position, spaces].join()])),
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
export function coverChoices(token: TokenDocument): CoverChoices | null {
  const covers = me().owns(token) ? coversOf(token) : [];
  if (covers.length === 0) return null;
  return {
    position: covers.find(({ position }) => position !== "standing")?.position ?? "standing",
    positions: [...new Set(covers.flatMap(({ built }) => positionsOf(built)))],
    canShoot: covers.every(({ canShoot }) => canShoot),
    ladders: covers
      .filter(({ work }) => hasBuilt(work, "stairs-removed"))
      .map(({ work }) => ({ work: work.id, up: work.ladderUp })),
  };
}

/** Filters a hit's result. A viewer who does not know the work is not shown what it is made of. */
export const seenResult = (work: SeenWork, result: HitTaken["result"], viewer = me()): HitTaken["result"] =>
  knows(work, viewer) ? result : { ...result, ablated: false };

/** Returns how cover changed the hit with this id. */
export const resultOfHit = (scene: Scene, id: string): HitTaken["result"] | undefined =>
  worksOf(scene).flatMap((work) =>
    work.hits.filter((hit) => hit.id === id).map(({ result }) => seenResult(work, result)),
  )[0];
