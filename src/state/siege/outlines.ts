// This file computes where a work's Foundry walls and doors run.
import { computeSpaceOutline, snapToSpace } from "../../foundry/grid.js";
import { listLinkedSpaces } from "../../geometry/course.js";
import {
  findNearest,
  getBoxCentre,
  interpolatePoint,
  isSamePoint,
  measureBearing,
  measureDistance,
  measureDistanceToSegment,
  measureTurn,
  offsetPoint,
  type Point,
  type Ring,
  type Segment,
} from "../../geometry/plane.js";
import { getOutwardBearing, joinEdges, listExposedEdges } from "../../geometry/union.js";
import { findSectionStrength } from "../../rules/siege/strength.js";
import { hasSlots } from "../../rules/works/blueprint.js";
import { getBlueprint, isBuilding } from "../../rules/works/plan.js";
import { memoized } from "../derived.js";
import { isCoveredByGate, isGate, listGateSpaces, listSections } from "../fighting/sections.js";
import { isSecretFromPlayers } from "../works/hazard-secrets.js";
import { getWorkCourse } from "../works/spaces.js";
import type { Section, Work } from "../works/work.js";
import { listWorks } from "../works/works.js";

/**
 * Returns a clockwise rectangle, one space wide, that runs on a bearing from `back` pixels behind a point to `ahead`.
 */
function buildStrip(centre: Point, degrees: number, back: number, ahead: number, size: number): Ring {
  const [tail, head] = [offsetPoint(centre, degrees, -back), offsetPoint(centre, degrees, ahead)];
  return [
    offsetPoint(tail, degrees - 90, size / 2),
    offsetPoint(head, degrees - 90, size / 2),
    offsetPoint(head, degrees + 90, size / 2),
    offsetPoint(tail, degrees + 90, size / 2),
  ];
}

/**
 * Lists the strips that lead from a section to each of its neighbours. Where a gate has replaced a neighbour, the strip
 * leads up to the gate, which need not stand exactly in that neighbour's place.
 */
function listStrips(section: Section): Ring[] {
  const { work, number } = section;
  const { size } = work.scene.grid;
  const neighbours = listLinkedSpaces(getWorkCourse(work), number);
  if (neighbours.length === 0) return [buildStrip(section, 0, size / 2, size / 2, size)];
  const gateSpaces = listGateSpaces(work);
  return neighbours.map((neighbour) => {
    const isReplaced = isCoveredByGate(work.scene, neighbour, gateSpaces);
    const gate = isReplaced ? findNearest(gateSpaces, (space) => measureDistance(space, section)) : undefined;
    const half = measureDistance(section, neighbour) / 2;
    const back = neighbours.length === 1 ? Math.min(half, size * Math.SQRT1_2) : size / 2;
    const ahead = gate ? measureDistance(section, gate) - 0.4 * size : half;
    return buildStrip(section, measureBearing(section, gate ?? neighbour), back, ahead, size);
  });
}

const fillsGridSpace = (section: Section): boolean =>
  !section.work.scene.grid.isGridless && isSamePoint(section, snapToSpace(section.work.scene, section));

/** Lists the shapes that a section fills. A gate is made of strips on any grid, so that each face is one door. */
export const listSectionShapes = (section: Section): Ring[] =>
  fillsGridSpace(section) && !isGate(section.work)
    ? [computeSpaceOutline(section.work.scene, section)]
    : listStrips(section);

/**
 * Two squares that are diagonal neighbours touch at a single point. A short wall across that point keeps a token from
 * slipping through it.
 */
function listCornerSeams(work: Work, standing: Section[]): Segment[] {
  const { isSquare, size } = work.scene.grid;
  if (!isSquare || isGate(work)) return [];
  return getWorkCourse(work).links.flatMap((link): Segment[] => {
    const [first, second] = standing.filter((section) => link.includes(section.number) && fillsGridSpace(section));
    if (!first || !second || measureDistance(first, second) < 1.1 * size) return [];
    return [[interpolatePoint(first, second, 0.4), interpolatePoint(first, second, 0.6)]];
  });
}

const isEnclosing = (work: Work): boolean => hasSlots(getBlueprint(work.plan));

/** Returns the edge that an enclosure's walls leave open, or undefined if the work has no such entrance. */
export const findEntranceEdge = memoized((work: Work): Segment | undefined => {
  if (!work.built || !work.walls || !isEnclosing(work)) return undefined;
  const wideEnough = listExposedEdges(listSections(work).flatMap(listSectionShapes)).filter(
    (edge) => measureDistance(...edge) > work.scene.grid.size / 2,
  );
  const farSide = offsetPoint(getBoxCentre(work.bounds), work.entrance, work.bounds.width + work.bounds.height);
  // The turn decides which side the entrance is on. The distance only picks one edge of that side.
  return findNearest(
    wideEnough,
    (edge) =>
      Math.round(Math.abs(measureTurn(getOutwardBearing(edge), work.entrance)) / 45) * 1e6 +
      Math.round(measureDistance(interpolatePoint(...edge), farSide)),
  );
});

export interface WorkWall {
  segment: Segment;
  isDoor: boolean;
}

/** The faces of a gate are doors, and its two ends are plain walls. A gate of one space opens on every side. */
function isGateFace(work: Work, segment: Segment): boolean {
  const [first, second] = getWorkCourse(work).spaces;
  const turn = first && second ? Math.abs(measureTurn(measureBearing(first, second), measureBearing(...segment))) : 0;
  return isGate(work) && (turn < 45 || turn > 135);
}

/** Ruling: a hidden work has no walls, because players would see or meet them. */
export const hasWalls = (work: Work): boolean =>
  !!work.built && work.walls && !isSecretFromPlayers(work) && !isBuilding(work.plan);

/**
 * Lists the walls around a work's standing sections. An enclosure has only its outer walls, so that a fallen section
 * leads into it.
 */
export function listWorkWalls(work: Work): WorkWall[] {
  if (!hasWalls(work)) return [];
  const sections = listSections(work);
  const standing = sections.filter(({ state }) => state === "standing" || state === "open");
  const rubble = isEnclosing(work) ? sections.filter((section) => !standing.includes(section)) : [];
  const entrance = findEntranceEdge(work);
  const edges = listExposedEdges(standing.flatMap(listSectionShapes), rubble.flatMap(listSectionShapes)).filter(
    (edge) => !entrance || measureDistanceToSegment(interpolatePoint(...edge), entrance) > 1,
  );
  const seams = isEnclosing(work) ? [] : listCornerSeams(work, standing);
  return joinEdges([...edges, ...seams]).map((segment) => ({ segment, isDoor: isGateFace(work, segment) }));
}

/** Ruling: a gate blocks sight if the wall that it is set into does. */
export function blocksSightWithWalls(work: Work): boolean {
  const isOpaque = (other: Work): boolean => getBlueprint(other.plan).blocks === "sight";
  const holdsThisGate = (wall: Work): boolean =>
    hasWalls(wall) &&
    listSections(wall).some(
      (section) => section.state === "replaced" && isCoveredByGate(work.scene, section, getWorkCourse(work).spaces),
    );
  return isOpaque(work) || (isGate(work) && listWorks(work.scene).filter(isOpaque).some(holdsThisGate));
}

/** Returns whether the GM can have a work make walls. A building has the map's own, and most obstacles need none. */
export function canMakeWalls({ plan }: Pick<Work, "plan">): boolean {
  const blueprint = getBlueprint(plan);
  const isSolid =
    blueprint.form === "wall" || (hasSlots(blueprint) && !!findSectionStrength(blueprint) && !blueprint.raises);
  return !!blueprint.blocks || (isSolid && !isBuilding(plan));
}
