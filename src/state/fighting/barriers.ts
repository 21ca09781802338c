// This file finds where a move ends when it runs into a work that stops large tokens, or into a hidden obstacle or
// wall.
import { isLarge, isSameFloor, listTokenSpaces } from "../../foundry/grid.js";
import { findTokenLevel, isOnLevel } from "../../foundry/versions.js";
import { growBox, interpolatePoint, measureDistance, overlaps, type Point } from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { isWireBelt } from "../../rules/works/blueprint.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { hasFallen } from "../../storage/siege/hit-points.js";
import { findTokenSide } from "../characters/sides.js";
import { derived } from "../derived.js";
import { isWireHidden } from "../works/hazard-secrets.js";
import { HAZARD_REACH, listPlacedHazards } from "../works/hazards.js";
import { isGrounded } from "../works/presence.js";
import { isOnGroundOf } from "../works/spaces.js";
import { computePathBox, listLegsOnGround, type Waypoint } from "../works/trap-paths.js";
import type { PlacedHazard, Work } from "../works/work.js";
import { listWorks } from "../works/works.js";
import { isStanding, listSections } from "./sections.js";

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
  /**
   * A token stops in the wire or other obstacle that slows it, but in front of a wall or a work it is too large for.
   */
  kind: "wire" | "obstacle" | "wall" | "tooLarge";
}

function findHiddenBarrierKind(work: Work): Barrier["kind"] | undefined {
  const blueprint = getBlueprint(work.plan);
  if (work.walls) return "wall";
  if (!blueprint.slows) return undefined;
  return isWireBelt(blueprint) ? "wire" : "obstacle";
}

/**
 * Ruling: a hidden obstacle or wall stops the first token that walks into it, and is then revealed. Its own side knows
 * where it lies, and a hidden token would be given away by it, so neither is stopped.
 */
function listHiddenBarriers(work: Work, token: TokenDocument): Barrier[] {
  if (!work.hidden || !work.built || token.hidden || findTokenSide(token) === work.side) return [];
  const spools = listPlacedHazards(work, "wire", work.built).filter(
    (spool) => isWireHidden(work, spool) && !hasFallen(work, spool.id),
  );
  const kind = findHiddenBarrierKind(work);
  return [...(kind ? [{ work, kind }] : []), ...spools.map((spool) => ({ work, spool, kind: "wire" }) as const)];
}

const stopsLargeTokens = ({ built }: Work): boolean => !!built && !!getBlueprint(built).stopsLarge;

const listWorksThatMayStop = derived(
  (scene: Scene) => [listWorks(scene)],
  (scene): Work[] => listWorks(scene).filter((work) => work.hidden || stopsLargeTokens(work)),
);

function listBarriersNearPath(scene: Scene, token: TokenDocument, path: Waypoint[]): Barrier[] {
  const isTooLarge = (work: Work): boolean => stopsLargeTokens(work) && path.some(isLarge);
  const candidates = listWorksThatMayStop(scene);
  if (candidates.length === 0) return [];
  // A spool can lie a little outside its work.
  const pathBox = growBox(computePathBox(scene, path), HAZARD_REACH * scene.grid.size);
  return candidates
    .filter(({ extent }) => overlaps(pathBox, extent))
    .flatMap((work) => [
      ...(isTooLarge(work) ? [{ work, kind: "tooLarge" } as const] : []),
      ...listHiddenBarriers(work, token),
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
  const blocked: Point[] = spool ? [spool] : listSections(work).filter(isStanding);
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
    const onLeg = barriers.filter(({ kind }) => kind !== "tooLarge" || isLarge(to));
    let last = from;
    for (const next of listWaypointsAlong(scene, token, from, to)) {
      const barrier = onLeg.find(
        (other) => standsOnBarrier(other, token, next) && !standsOnBarrier(other, token, last),
      );
      const stopsInFront = barrier?.kind === "wall" || barrier?.kind === "tooLarge";
      if (barrier) return { barrier, path: [...path.slice(0, index + 1), stopsInFront ? last : next] };
      last = next;
    }
  }
  return undefined;
}
