// This file finds where a move ends when it runs into a work that stops large tokens.
import { isLarge, listTokenSpaces } from "../../foundry/grid.js";
import { findTokenLevel } from "../../foundry/versions.js";
import { interpolatePoint, measureDistance, overlaps } from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { isGrounded } from "../works/presence.js";
import { isOnGroundOf } from "../works/spaces.js";
import { computePathBox, listLegsOnGround, type Waypoint } from "../works/trap-paths.js";
import type { Work } from "../works/work.js";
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

/**
 * Returns the part of the move before a barrier stops it, or undefined if nothing does. A token can always leave a work
 * that it already stands on.
 */
export function findPathUpToBarrier(scene: Scene, token: TokenDocument, path: Waypoint[]): Waypoint[] | undefined {
  if (!path.some(isLarge)) return undefined;
  const pathBox = computePathBox(scene, path);
  const barriers = listWorks(scene).filter(
    ({ built, extent }) => overlaps(pathBox, extent) && built && getBlueprint(built).stopsLarge,
  );
  if (barriers.length === 0 || !isGrounded(token)) return undefined;
  const reach = scene.grid.size * (scene.grid.isGridless ? 0.95 : 0.6);

  function standsOn(work: Work, waypoint: Waypoint): boolean {
    if (!isOnGroundOf(work, { elevation: waypoint.elevation, level: waypoint.level ?? findTokenLevel(token) }))
      return false;
    const filled = listTokenSpaces(scene, token, waypoint);
    return listSections(work).some(
      (section) => !section.fallen && filled.some((space) => measureDistance(space, section) < reach),
    );
  }

  for (const { from, to, index } of listLegsOnGround(path).filter((leg) => leg.from !== leg.to && isLarge(leg.to))) {
    let last = from;
    for (const next of listWaypointsAlong(scene, token, from, to)) {
      if (barriers.some((work) => standsOn(work, next) && !standsOn(work, last)))
        return [...path.slice(0, index + 1), last];
      last = next;
    }
  }
  return undefined;
}
