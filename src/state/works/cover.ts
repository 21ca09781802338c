import { idOf } from "../../foundry/ids.js";
import { mayBeOnLevel } from "../../foundry/levels.js";
import { readRulings, readSetting } from "../../foundry/settings.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { type Hit, type HitResult, resolveHitOnCover } from "../../rules/works/hits.js";
import { hasAddon, isWall, type Plan } from "../../rules/works/plan.js";
import { computeProtection, type Protection, SOFT_COVER } from "../../rules/works/protection.js";
import { findOpenJob } from "../../storage/works/record.js";
import type { Damage } from "../../storage/works/cover-damage.js";
import { findWallCover, isTokenOrigin, type Origin } from "../fighting/flanking.js";
import { isSumpedBlast } from "../fighting/sumps.js";
import { listWorksNear } from "../nearby.js";
import { listOccupants } from "./occupancy.js";
import { findTokenStorey } from "./presence.js";
import { getDamageFor } from "./unseen-hits.js";
import { hasBuilt, type Occupant, type SeenWork, type Work } from "./work.js";
import { listWorks } from "./works.js";

/** A cover is a token's slot in a work, with the protection that the slot provides. */
export interface Cover extends Protection, Occupant {
  work: Work;
  built: Plan;
  slot: number;
  wear: number;
  /** This is true if a wall only obscures the token, and absorbs no hit for it. */
  soft?: boolean;
}

export function findOccupantCover(work: Work, occupant: Occupant): Cover | null {
  const { built } = work;
  const { slot, position } = occupant;
  if (!built || slot === null) return null;
  const wear = getDamageFor(work, occupant).wear[slot] ?? 0;
  return { ...occupant, ...computeProtection(built, { position, wear }, readRulings()), work, built, slot, wear };
}

const sortBestFirst = (covers: Cover[]): Cover[] =>
  covers.sort((a, b) => b.cover - a.cover || a.concealment - b.concealment);

/** Lists the cover from the slots that a token holds and the walls that it stands at, with the highest cover first. */
export function listCovers(token: TokenDocument, works = listWorksNear(token)): Cover[] {
  const covers = works.flatMap((work) => {
    const occupant = listOccupants(work).find((other) => other.token === token.id);
    return (occupant && findOccupantCover(work, occupant)) ?? [];
  });
  return sortBestFirst(covers);
}

/** Returns the cover that one section of a wall provides to a token. */
export function findSectionCover(work: Work, slot: number, token: TokenDocument): Cover | null {
  const presence = { spaces: 1, hidden: token.hidden, entered: 0 };
  return findOccupantCover(work, {
    ...presence,
    token: idOf(token),
    slot,
    since: work.journal.seq,
    position: "standing",
  });
}

/**
 * Returns whether the work shields the target from the attack's origin. Inside the same work nothing is between the
 * two, unless it is a floor with firing holes.
 */
function isCoverBetween({ work, built }: Cover, target: TokenDocument, origin: Origin): boolean {
  if (!isTokenOrigin(origin)) {
    const { x, y, elevation = getTokenPlacement(target).elevation } = origin;
    const storey = findTokenStorey(work, target);
    return !(storey && mayBeOnLevel(storey, origin.level) && storey.testPoint({ x, y, elevation }));
  }
  if (!listOccupants(work).some(({ token }) => token === origin.id)) return true;
  return hasAddon(built, "firing-holes") && findTokenStorey(work, origin) !== findTokenStorey(work, target);
}

export function listCoversAgainst(scene: Scene, target: TokenDocument, origin: Origin, works: Work[]): Cover[] {
  const held = listCovers(target, works);
  const allRound = held.filter((cover) => !isWall(cover.built) && isCoverBetween(cover, target, origin));
  // Only one kind of cover applies at a time, so if the target has all-round cover, only the walls that it stands at
  // can matter.
  const screen = findWallCover(scene, target, origin, allRound.length > 0 ? held.map(({ work }) => work) : works);
  const wall = screen && findSectionCover(screen.section.work, screen.section.number, target);
  if (!wall) return allRound;
  if (screen.hard) return [...allRound, wall];
  return allRound.length > 0 ? allRound : [{ ...wall, ...SOFT_COVER, wear: 0, soft: true }];
}

/** Where works overlap, the highest cover and the best concealment apply. */
export function combineCovers(covers: Cover[]): Cover | null {
  const [best] = sortBestFirst(covers);
  return best ? { ...best, concealment: Math.min(...covers.map(({ concealment }) => concealment)) } : null;
}

/**
 * Returns the target's cover, or null if it has none. Without an origin, a wall that the target stands at is assumed to
 * be in the way.
 */
export function findCover(target: TokenDocument, origin?: Origin, works?: Work[]): Cover | null {
  const scene = target.parent;
  const hasUsableOrigin = scene && origin && (!isTokenOrigin(origin) || origin.parent === scene);
  return combineCovers(
    hasUsableOrigin ? listCoversAgainst(scene, target, origin, works ?? listWorks(scene)) : listCovers(target, works),
  );
}

export const countAblativeHitsLeft = (work: SeenWork, { ablatedHits }: Damage = work): number =>
  hasBuilt(work, "ablative") ? Math.max(0, readSetting("ablativeHits") - ablatedHits) : 0;

export function resolveOccupantHit({ cover, position, work, hidden }: Cover, hit: Hit): HitResult {
  const ablative = countAblativeHitsLeft(work, getDamageFor(work, { hidden })) > 0;
  return resolveHitOnCover(hit, { cover, position, ablative }, readRulings());
}

export type WorkCondition = "site" | "finished" | "worn";

export function getWorkCondition(work: SeenWork): WorkCondition {
  if (!work.built) return "site";
  return work.wear.some((wear) => wear > 0) || work.breached.size + work.hpLost.size > 0 ? "worn" : "finished";
}

/**
 * Resolves a game system's ranged hit against the target's cover. Returns the id of the work that takes the hit, the
 * slot and the result, or null if the target has no cover or only soft cover.
 */
export function resolveShot(
  target: TokenDocument,
  shot: Omit<Hit, "kind">,
  origin?: Origin,
): { work: string; place: number; hit: Hit; result: HitResult } | null {
  const sumped = listCovers(target).find((cover) => isSumpedBlast(cover.work, cover));
  const cover = sumped ?? findCover(target, origin);
  const hit: Hit = { ...shot, kind: sumped ? "sumped-grenade" : "ranged" };
  return cover && !cover.soft
    ? { work: cover.work.id, place: cover.slot, hit, result: resolveOccupantHit(cover, hit) }
    : null;
}

export const getWorkStage = (work: SeenWork): { condition: WorkCondition; upgrading: boolean } => ({
  condition: getWorkCondition(work),
  upgrading: !!work.built && !!findOpenJob(work),
});
