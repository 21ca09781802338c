// Of works that they do not know, a user learns only what a token gets from them.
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
  /** Null if the user does not know the works. */
  work: SeenWork | null;
  hasSumps: boolean;
  /** It is a wall's, and so depends on where the attack comes from. */
  directional: boolean;
}

function asSeen(
  { work, built, cover, concealment, canShoot, position, awareness, wear }: Cover,
  token: TokenDocument,
): SeenCover {
  const known = knows(work);
  const inside = known || me().owns(token);
  return {
    cover,
    concealment,
    canShoot,
    position,
    awareness: inside ? awareness : 0,
    wear: inside ? wear : 0,
    work: known ? work : null,
    hasSumps: inside && hasAddon(built, "grenade-sumps"),
    directional: isWall(built),
  };
}

export function seenCover(token: TokenDocument, origin?: Origin): SeenCover | null {
  const cover = coverOf(token, origin);
  return cover && asSeen(cover, token);
}

/** What a token has against another, of the works that this user can see. "none" if its works do not help it there. */
export function coverBetween(target: TokenDocument, attacker: TokenDocument): SeenCover | "none" | null {
  if (!target.parent || (hasSecretDisposition(target) && !me().owns(target))) return null;
  const works = worksOf(target.parent).filter((work) => seesWork(work));
  const cover = coverOf(target, attacker, works);
  if (cover) return asSeen(cover, target);
  return coversOf(target, works).length > 0 ? "none" : null;
}

/** Where there are, any move can change anyone's cover. */
export const hasWalls = (scene: Scene): boolean => worksOf(scene).some(isStandingWall);

/** Why a token in works has no cover from them. */
export type Unsheltered = "queued" | "tooLarge";

/** Hidden works give themselves away only to whoever is in them, or takes aim at someone who is. */
export function shelterShown(token: TokenDocument, targeted: boolean): SeenCover | Unsheltered | null {
  const own = me().owns(token);
  if (!token.parent || (hasSecretDisposition(token) && !own)) return null;
  const cover = coverOf(token);
  if (cover) return seesWork(cover.work) || targeted || own ? asSeen(cover, token) : null;
  const waits = worksNear(token)
    .filter((work) => own || knows(work))
    .flatMap((work) =>
      occupantsOf(work)
        .filter((other) => other.token === token.id)
        .map((one) => isTooLarge(work, one)),
    );
  if (waits.length === 0) return null;
  return waits.every(Boolean) ? "tooLarge" : "queued";
}

/** By work, then by token: a text that changes whenever its badge would. It is never shown. */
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

/** What its owner can have a token do in its works. Null if it has no slot. */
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

/** Those who do not know the works are not told what they are made of. */
export const seenResult = (work: SeenWork, result: HitTaken["result"], viewer = me()): HitTaken["result"] =>
  knows(work, viewer) ? result : { ...result, ablated: false };

/** What cover made of the hit with this id. */
export const resultOfHit = (scene: Scene, id: string): HitTaken["result"] | undefined =>
  worksOf(scene).flatMap((work) =>
    work.hits.filter((hit) => hit.id === id).map(({ result }) => seenResult(work, result)),
  )[0];
