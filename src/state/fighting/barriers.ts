// This file finds where a move ends when it runs into a work that stops large tokens, or into hidden wire.
import { isLarge, isSameFloor, listTokenSpaces } from "../../foundry/grid.js";
import { findTokenLevel, isOnLevel } from "../../foundry/versions.js";
import { growBox, interpolatePoint, measureDistance, overlaps, type Point } from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { findTokenSide } from "../characters/sides.js";
import { HAZARD_REACH, isWireHidden, listPlacedHazards } from "../works/hazards.js";
import { isGrounded } from "../works/presence.js";
import { isOnGroundOf } from "../works/spaces.js";
import { computePathBox, listLegsOnGround, type Waypoint } from "../works/trap-paths.js";
import type { PlacedHazard, Work } from "../works/work.js";
import { listWorks } from "../works/works.js";
import { listSections } from "./sections.js";

/** Lists each position that a token passes through after `from`. Without a grid they are a quarter of a space apart. */
export function listWaypointsAlong({ grid }: Scene, token: TokenDocument, from: Waypoint, to: Waypoint): Waypoint[] {
  if (!grid.isGridless)
    return token
      .getCompleteMovementPath([from, to])
      .slice(1)
      .map((step) => ({ ...to, ...step }));
  const count = Math.ceil((4 * measureDistance(from, to)) / grid.size);
  return listOneTo(count).map((step) => ({ ...to, ...interpolatePoint(from, to, step / count) }));
}

/** A barrier is a work, or one spool of a work's wire, that stops a token. */
export interface Barrier {
  work: Work;
  spool?: PlacedHazard;
  /** A token stops in the wire that it runs into, but in front of a work that it is too large for. */
  kind: "wire" | "tooLarge";
}

/**
 * Ruling: hidden wire stops the first token that walks into it, and is then revealed. Its own side knows where it lies,
 * and a hidden token would be given away by it, so neither is stopped.
 */
function listHiddenWire(work: Work, token: TokenDocument): Barrier[] {
  if (!work.hidden || !work.built || token.hidden || findTokenSide(token) === work.side) return [];
  const spools = listPlacedHazards(work, "wire", work.built).filter((spool) => isWireHidden(work, spool));
  return [
    ...(getBlueprint(work.built).slows ? [{ work, kind: "wire" } as const] : []),
    ...spools.map((spool) => ({ work, spool, kind: "wire" }) as const),
  ];
}

function listBarriersNearPath(scene: Scene, token: TokenDocument, path: Waypoint[]): Barrier[] {
  const isTooLarge = ({ built }: Work): boolean => !!built && !!getBlueprint(built).stopsLarge && path.some(isLarge);
  const candidates = listWorks(scene).filter((work) => work.hidden || isTooLarge(work));
  if (candidates.length === 0) return [];
  // A spool can lie a little outside its work.
  const pathBox = growBox(computePathBox(scene, path), HAZARD_REACH * scene.grid.size);
  return candidates
    .filter(({ extent }) => overlaps(pathBox, extent))
    .flatMap((work) => [
      ...(isTooLarge(work) ? [{ work, kind: "tooLarge" } as const] : []),
      ...listHiddenWire(work, token),
    ]);
}

function standsOnBarrier({ work, spool }: Barrier, token: TokenDocument, waypoint: Waypoint): boolean {
  const { scene } = work;
  const { elevation, level = findTokenLevel(token) } = waypoint;
  const isOnFloor = spool
    ? isOnLevel(spool.region, level) && isSameFloor(scene, elevation, spool.elevation)
    : isOnGroundOf(work, { elevation, level });
  const reach = scene.grid.size * (scene.grid.isGridless ? 0.95 : 0.6);
  const filled = listTokenSpaces(scene, token, waypoint);
  const blocked: Point[] = spool ? [spool] : listSections(work).filter(({ fallen }) => !fallen);
  return isOnFloor && blocked.some((point) => filled.some((space) => measureDistance(space, point) < reach));
}

/**
 * Finds the first barrier that stops a move, and returns it with the part of the move up to there. A token can always
 * leave a barrier that it already stands on.
 */
export function findBarrierOnPath(
  scene: Scene,
  token: TokenDocument,
  path: Waypoint[],
): { barrier: Barrier; path: Waypoint[] } | undefined {
  const barriers = listBarriersNearPath(scene, token, path);
  if (barriers.length === 0 || !isGrounded(token)) return undefined;
  for (const { from, to, index } of listLegsOnGround(path).filter((leg) => leg.from !== leg.to)) {
    const onLeg = barriers.filter(({ kind }) => kind === "wire" || isLarge(to));
    let last = from;
    for (const next of listWaypointsAlong(scene, token, from, to)) {
      const barrier = onLeg.find(
        (other) => standsOnBarrier(other, token, next) && !standsOnBarrier(other, token, last),
      );
      if (barrier) return { barrier, path: [...path.slice(0, index + 1), barrier.kind === "wire" ? next : last] };
      last = next;
    }
  }
  return undefined;
}
