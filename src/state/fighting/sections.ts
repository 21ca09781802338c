// This file divides a wall into sections, one for each space, and finds the section that a token stands at.
import { type Body, computeSpaceOutline, getTokenBody, isWithinRadius } from "../../foundry/grid.js";
import type { Placement } from "../../foundry/tokens.js";
import { listLinkedSpaces } from "../../geometry/course.js";
import {
  findNearest,
  interpolatePoint,
  listEdges,
  measureDistance,
  type Point,
  type Segment,
} from "../../geometry/plane.js";
import { listStretches } from "../../geometry/stretches.js";
import { getBlueprint, isWall } from "../../rules/works/plan.js";
import { hasFallen } from "../../rules/works/protection.js";
import { memoized } from "../derived.js";
import { getWorkCourse } from "../works/spaces.js";
import type { Section, Work } from "../works/work.js";

/**
 * Ruling: spaces form a straight stretch if one straight line touches them all. A grid turns a slanted line into a
 * zigzag, so there the line may pass as far from a space's centre as its corners are. Without a grid nothing zigzags.
 */
function getStraightnessTolerance({ grid }: Scene): number {
  if (grid.isGridless) return 0.1 * grid.size;
  return (grid.isSquare ? 0.71 : 0.58) * grid.size;
}

function buildSections(work: Work): Section[] {
  const course = getWorkCourse(work);
  const stretches = listStretches(course, getStraightnessTolerance(work.scene));
  return course.spaces.map(({ x, y }, number) => {
    const centre = { x, y };
    const neighbours = listLinkedSpaces(course, number);
    // Without a grid, the spaces' own outlines leave gaps between them, which these segments close.
    const arms = neighbours.map((other): Segment => [centre, interpolatePoint(centre, other)]);
    return {
      ...centre,
      work,
      number,
      stretches: stretches.flatMap((stretch, index) => (stretch.has(number) ? `${work.id} ${index}` : [])),
      edges: [...listEdges([computeSpaceOutline(work.scene, centre)]), ...arms],
      fallen: hasFallen(work.plan, work.wear[number] ?? 0),
    };
  });
}

export const listSections = memoized(buildSections);

export const isStandingWall = ({ built }: Work): boolean => !!built && isWall(built);

const measureGapToBody = ({ points }: Body, point: Point): number =>
  points.reduce((least, bodyPoint) => Math.min(least, measureDistance(bodyPoint, point)), Infinity);

/** Returns whether a body is on top of a section, in which case it is not behind that section. */
export const standsOnSection = (body: Body, section: Section): boolean =>
  measureGapToBody(body, section) < 0.4 * body.width * section.work.scene.grid.size;

export function isNextToSection(body: Body, section: Section): boolean {
  const { scene } = section.work;
  // The grid's own measurement is slow, so it is used only for sections that are close.
  const isClose = measureGapToBody(body, section) <= (1.1 + body.width / 2) * scene.grid.size;
  return isClose && isWithinRadius(scene, body, { points: [section], width: 1 }, 1);
}

export const isWallHighEnough = ({ plan }: Work, { width, height }: Placement): boolean =>
  Math.max(width, height) <= (getBlueprint(plan).height ?? 1);

/** Returns the nearest section that the token can take cover at, regardless of where an attack comes from. */
export function findCoveringSection(work: Work, token: TokenDocument, placement: Placement): Section | undefined {
  if (!isWallHighEnough(work, placement)) return undefined;
  const body = getTokenBody(work.scene, token, placement);
  const beside = listSections(work).filter(
    (section) => !section.fallen && isNextToSection(body, section) && !standsOnSection(body, section),
  );
  return findNearest(beside, (section) => measureGapToBody(body, section));
}
