// This file divides a work into sections, one for each space, and finds the section that a token stands at.
import { type Body, computeSpaceOutline, getTokenBody, isWithinRadius } from "../../foundry/grid.js";
import { toSpotOnFloor } from "../../foundry/regions.js";
import type { Placement } from "../../foundry/tokens.js";
import { listLinkedSpaces } from "../../geometry/course.js";
import {
  findNearest,
  interpolatePoint,
  listEdges,
  measureDistance,
  overlaps,
  type Point,
  type Segment,
} from "../../geometry/plane.js";
import { listStretches } from "../../geometry/stretches.js";
import { getBlueprint, isBuilding, isWall } from "../../rules/works/plan.js";
import { hasFallen } from "../../storage/siege/hit-points.js";
import { derived, memoized } from "../derived.js";
import { getWorkCourse, isOnGroundOf } from "../works/spaces.js";
import type { Section, SectionState, Work } from "../works/work.js";
import { listWorks } from "../works/works.js";

/**
 * Ruling: spaces form a straight stretch if one straight line touches them all. A grid turns a slanted line into a
 * zigzag, so there the line may pass as far from a space's centre as its corners are. Without a grid nothing zigzags.
 */
function getStraightnessTolerance({ grid }: Scene): number {
  if (grid.isGridless) return 0.1 * grid.size;
  return (grid.isSquare ? 0.71 : 0.58) * grid.size;
}

export const isGate = ({ plan }: Pick<Work, "plan">): boolean => !!getBlueprint(plan).gate;

/** Without a grid, a gate takes the place of the sections whose centres are this many spaces from one of its own. */
export const GATE_OVERLAP_SPACES = 0.75;

export const isCoveredByGate = ({ grid }: Scene, centre: Point, gateSpaces: Point[]): boolean =>
  gateSpaces.some((space) => measureDistance(space, centre) < GATE_OVERLAP_SPACES * grid.size);

/**
 * Lists the spaces of the finished gates that overlap a wall. A hidden gate leaves a visible wall whole, because the
 * gap would reveal it.
 */
export function listGateSpaces(work: Work): Point[] {
  const { scene, plan, region, bounds, hidden } = work;
  if (!isWall(plan) || isGate(work)) return [];
  return listGates(scene)
    .filter((gate) => overlaps(bounds, gate.bounds) && (hidden || !gate.hidden))
    .filter(
      (gate) =>
        isOnGroundOf(gate, toSpotOnFloor(region, bounds)) || isOnGroundOf(work, toSpotOnFloor(gate.region, bounds)),
    )
    .flatMap((gate) => getWorkCourse(gate).spaces);
}

export const listGates = derived(
  (scene: Scene) => [listWorks(scene)],
  (scene): Work[] => listWorks(scene).filter((work) => work.built && isGate(work)),
);

function getSectionState(work: Work, number: number, centre: Point, gateSpaces: Point[]): SectionState {
  if (isCoveredByGate(work.scene, centre, gateSpaces)) return "replaced";
  if (hasFallen(work, String(number))) return "fallen";
  return isGate(work) && work.gate === "open" ? "open" : "standing";
}

function buildSections(work: Work): Section[] {
  const gateSpaces = listGateSpaces(work);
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
      state: getSectionState(work, number, centre, gateSpaces),
    };
  });
}

/** The sections depend on the scene's gates too, so every work is read again when a gate appears, moves or goes. */
export const listSections = memoized(buildSections);

export const isStanding = ({ state }: Section): boolean => state === "standing";

/** Returns whether a point lies in a section of the work that has fallen, and so gives no cover. */
export const isInRubble = (work: Work, point: Point): boolean =>
  work.hpLost.size > 0 &&
  !isBuilding(work.plan) &&
  findNearest(listSections(work), (section) => measureDistance(section, point))?.state === "fallen";

export const isFinishedWall = ({ built }: Work): boolean => !!built && isWall(built);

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
    (section) => isStanding(section) && isNextToSection(body, section) && !standsOnSection(body, section),
  );
  return findNearest(beside, (section) => measureGapToBody(body, section));
}
