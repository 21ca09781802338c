// This file finds where a move ends when it runs into a work that stops large tokens.
import { isLarge, spacesOf } from "../../foundry/grid.js";
import { levelOf } from "../../foundry/versions.js";
import { between, distance, overlaps } from "../../geometry/plane.js";
import { oneTo } from "../../rules/arithmetic.js";
import { blueprintOf } from "../../rules/works/plan.js";
import { isGrounded } from "../works/presence.js";
import { isOnGroundOf } from "../works/spaces.js";
import { boxOfPath, legsOnGround, type Waypoint } from "../works/trap-paths.js";
import type { Work } from "../works/work.js";
import { worksOf } from "../works/works.js";
import { sectionsOf } from "./sections.js";

/** Lists each position that a token passes through after `from`. Without a grid they are a quarter of a space apart. */
export function placesAlong({ grid }: Scene, token: TokenDocument, from: Waypoint, to: Waypoint): Waypoint[] {
  if (!grid.isGridless)
    return token
      .getCompleteMovementPath([from, to])
      .slice(1)
      .map((step) => ({ ...to, ...step }));
  const count = Math.ceil((4 * distance(from, to)) / grid.size);
  return oneTo(count).map((step) => ({ ...to, ...between(from, to, step / count) }));
}

/**
 * Returns the part of the move before a barrier stops it, or undefined if nothing does. A token can always leave a work
 * that it already stands on.
 */
export function pathUpToBarrier(scene: Scene, token: TokenDocument, path: Waypoint[]): Waypoint[] | undefined {
  if (!path.some(isLarge)) return undefined;
  const pathBox = boxOfPath(scene, path);
  const barriers = worksOf(scene).filter(
    ({ built, extent }) => overlaps(pathBox, extent) && built && blueprintOf(built).stopsLarge,
  );
  if (barriers.length === 0 || !isGrounded(token)) return undefined;
  const reach = scene.grid.size * (scene.grid.isGridless ? 0.95 : 0.6);

  function standsOn(work: Work, waypoint: Waypoint): boolean {
    if (!isOnGroundOf(work, { elevation: waypoint.elevation, level: waypoint.level ?? levelOf(token) })) return false;
    const filled = spacesOf(scene, token, waypoint);
    return sectionsOf(work).some(
      (section) => !section.fallen && filled.some((space) => distance(space, section) < reach),
    );
  }

  for (const { from, to, index } of legsOnGround(path).filter((leg) => leg.from !== leg.to && isLarge(leg.to))) {
    let last = from;
    for (const next of placesAlong(scene, token, from, to)) {
      if (barriers.some((work) => standsOn(work, next) && !standsOn(work, last)))
        return [...path.slice(0, index + 1), last];
      last = next;
    }
  }
  return undefined;
}
