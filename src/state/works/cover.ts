import { idOf } from "../../foundry/ids.js";
import { rulings, setting } from "../../foundry/settings.js";
import { placementOf } from "../../foundry/tokens.js";
import { type Hit, type HitResult, resolveHit } from "../../rules/works/hits.js";
import { hasAddon, isWall, type Plan } from "../../rules/works/plan.js";
import { protection, type Protection, SOFT_COVER } from "../../rules/works/protection.js";
import { openJob } from "../../storage/works/record.js";
import { isToken, type Origin, screenOf } from "../fighting/flanking.js";
import { isSumpedBlast } from "../fighting/sumps.js";
import { worksNear } from "../nearby.js";
import { occupantsOf } from "./occupancy.js";
import { storeyOf } from "./presence.js";
import type { Occupant, SeenWork, Work } from "./work.js";
import { worksOf } from "./works.js";

/** A cover is a token's slot in a work, with the protection that the slot provides. */
export interface Cover extends Protection, Occupant {
  work: Work;
  built: Plan;
  slot: number;
  wear: number;
  /** This is true if a wall only obscures the token, and absorbs no hit for it. */
  soft?: boolean;
}

export function coverIn(work: Work, occupant: Occupant): Cover | null {
  const { built } = work;
  const { slot, position } = occupant;
  if (!built || slot === null) return null;
  const wear = work.wear[slot] ?? 0;
  return { ...occupant, ...protection(built, { position, wear }, rulings()), work, built, slot, wear };
}

const bestFirst = (covers: Cover[]): Cover[] =>
  covers.sort((a, b) => b.cover - a.cover || a.concealment - b.concealment);

/** Lists the cover from the slots that a token holds and the walls that it stands at, with the highest cover first. */
export function coversOf(token: TokenDocument, works = worksNear(token)): Cover[] {
  const covers = works.flatMap((work) => {
    const occupant = occupantsOf(work).find((other) => other.token === token.id);
    return (occupant && coverIn(work, occupant)) ?? [];
  });
  return bestFirst(covers);
}

/** Returns the cover that one section of a wall provides to a token. */
export function coverAtSection(work: Work, slot: number, token: TokenDocument): Cover | null {
  const presence = { spaces: 1, hidden: token.hidden, entered: 0 };
  return coverIn(work, { ...presence, token: idOf(token), slot, since: work.journal.seq, position: "standing" });
}

/**
 * Returns whether the work shields the target from the attack's origin. Inside the same work nothing is between the
 * two, unless it is a floor with firing holes.
 */
function isBetween({ work, built }: Cover, target: TokenDocument, origin: Origin): boolean {
  if (!isToken(origin)) {
    const { x, y, elevation = placementOf(target).elevation } = origin;
    return !storeyOf(work, target)?.testPoint({ x, y, elevation });
  }
  if (!occupantsOf(work).some(({ token }) => token === origin.id)) return true;
  return hasAddon(built, "firing-holes") && storeyOf(work, origin) !== storeyOf(work, target);
}

function coversAgainst(scene: Scene, target: TokenDocument, origin: Origin, works: Work[]): Cover[] {
  const held = coversOf(target, works);
  const allRound = held.filter((cover) => !isWall(cover.built) && isBetween(cover, target, origin));
  // Only one kind of cover applies at a time, so if the target has all-round cover, only the walls that it stands at
  // can matter.
  const screen = screenOf(scene, target, origin, allRound.length > 0 ? held.map(({ work }) => work) : works);
  const wall = screen && coverAtSection(screen.section.work, screen.section.number, target);
  if (!wall) return allRound;
  if (screen.hard) return bestFirst([...allRound, wall]);
  return allRound.length > 0 ? allRound : [{ ...wall, ...SOFT_COVER, wear: 0, soft: true }];
}

/**
 * Returns the target's cover, or null if it has none. Where works overlap, the highest cover and the best concealment
 * apply. Without an origin, a wall that the target stands at is assumed to be in the way.
 */
export function coverOf(target: TokenDocument, origin?: Origin, works?: Work[]): Cover | null {
  const scene = target.parent;
  const hasUsableOrigin = scene && origin && (!isToken(origin) || origin.parent === scene);
  const covers = hasUsableOrigin
    ? coversAgainst(scene, target, origin, works ?? worksOf(scene))
    : coversOf(target, works);
  const [best] = covers;
  return best ? { ...best, concealment: Math.min(...covers.map(({ concealment }) => concealment)) } : null;
}

export const ablativeLeft = (work: SeenWork): number =>
  work.built && hasAddon(work.built, "ablative") ? Math.max(0, setting("ablativeHits") - work.ablatedHits) : 0;

export const hitOn = ({ cover, position, work }: Cover, hit: Hit): HitResult =>
  resolveHit(hit, { cover, position, ablative: ablativeLeft(work) > 0 }, rulings());

export type Condition = "site" | "finished" | "worn";

export function conditionOf(work: SeenWork): Condition {
  if (!work.built) return "site";
  return work.wear.some((wear) => wear > 0) || work.breached.size > 0 ? "worn" : "finished";
}

/**
 * Resolves a game system's ranged hit against the target's cover. Returns the id of the work that takes the hit, the
 * slot and the result, or null if the target has no cover or only soft cover.
 */
export function judgeShot(
  target: TokenDocument,
  shot: Omit<Hit, "kind">,
  origin?: Origin,
): { work: string; place: number; hit: Hit; result: HitResult } | null {
  const sumped = coversOf(target).find((cover) => isSumpedBlast(cover.work, cover));
  const cover = sumped ?? coverOf(target, origin);
  const hit: Hit = { ...shot, kind: sumped ? "sumped-grenade" : "ranged" };
  return cover && !cover.soft ? { work: cover.work.id, place: cover.slot, hit, result: hitOn(cover, hit) } : null;
}

export const stageOf = (work: SeenWork): { condition: Condition; upgrading: boolean } => ({
  condition: conditionOf(work),
  upgrading: !!work.built && !!openJob(work),
});
