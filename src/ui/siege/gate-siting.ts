import { snapToSpace } from "../../foundry/grid.js";
import { getFloorElevation } from "../../foundry/regions.js";
import { isOnLevel } from "../../foundry/versions.js";
import { listLinkedSpaces } from "../../geometry/course.js";
import { findNearest, measureBearing, measureDistance, measureTurn } from "../../geometry/plane.js";
import { isWall, type Plan } from "../../rules/works/plan.js";
import { GATE_OVERLAP_SPACES, isGate } from "../../state/fighting/sections.js";
import { getSeenCourse, listKnownWorks } from "../../state/seen/works.js";
import type { Siting } from "../../state/works/footprint.js";

/**
 * Returns where a gate goes that is dropped on a wall: in the section under it, running along the wall. The direction
 * that was chosen is kept if the wall runs that way. Any other work stays where it was dropped.
 */
export function alignGateWithWall(scene: Scene, plan: Plan, siting: Siting): Siting {
  const { spot, direction } = siting;
  const walls = isGate({ plan })
    ? listKnownWorks(scene).filter((work) => isWall(work.plan) && !isGate(work) && isOnLevel(work.region, spot.level))
    : [];
  const sections = walls.flatMap((wall) => {
    const course = getSeenCourse(wall);
    return course.spaces.map((space, index) => ({ ...space, wall, neighbours: listLinkedSpaces(course, index) }));
  });
  const dropped = snapToSpace(scene, spot);
  const section = findNearest(sections, (other) => measureDistance(other, dropped));
  if (!section || measureDistance(section, dropped) > GATE_OVERLAP_SPACES * scene.grid.size) return siting;
  // In a tie the first bearing wins, so the list begins with the way in which the wall was laid.
  const bearings = section.neighbours.map((neighbour) => measureBearing(section, neighbour)).reverse();
  return {
    spot: { ...spot, x: section.x, y: section.y, elevation: getFloorElevation(section.wall.region) },
    direction: findNearest(bearings, (bearing) => Math.abs(measureTurn(direction, bearing))) ?? direction,
  };
}
