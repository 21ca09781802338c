// This file divides a wall into sections, one for each space, and finds the section that a token stands at.
import { type Body, bodyOf, isWithin, spaceOutline } from "../../foundry/grid.js";
import type { Placement } from "../../foundry/tokens.js";
import { linkedTo } from "../../geometry/course.js";
import {
  bearing,
  between,
  distance,
  edgesOf,
  nearest,
  type Point,
  type Segment,
  stepFrom,
} from "../../geometry/plane.js";
import { blueprintOf, isWall } from "../../rules/works/plan.js";
import { hasFallen } from "../../rules/works/protection.js";
import { memoized } from "../derived.js";
import { courseOf } from "../works/spaces.js";
import type { Section, Work } from "../works/work.js";

/** Returns a key that is the same for all links between sections that lie on one straight line. */
function stretchOf(work: Work, from: Point, to: Point): string {
  const degrees = bearing(from, to) % 180;
  const across = stepFrom({ x: 0, y: 0 }, degrees + 90, 1);
  const { x, y } = between(from, to);
  const offset = Math.round((x * across.x + y * across.y) / (work.scene.grid.size / 2));
  return [work.id, degrees, offset].join();
}

function divide(work: Work): Section[] {
  const course = courseOf(work);
  return course.spaces.map(({ x, y }, number) => {
    const centre = { x, y };
    const neighbours = linkedTo(course, number);
    // Without a grid, the spaces' own outlines leave gaps between them, which these segments close.
    const arms = neighbours.map((other): Segment => [centre, between(centre, other)]);
    const stretches = neighbours.map((other) => stretchOf(work, centre, other));
    return {
      ...centre,
      work,
      number,
      stretches: stretches.length > 0 ? stretches : [`${work.id} ${number}`],
      edges: [...edgesOf([spaceOutline(work.scene, centre)]), ...arms],
      fallen: hasFallen(work.plan, work.wear[number] ?? 0),
    };
  });
}

export const sectionsOf = memoized(divide);

export const isStandingWall = ({ built }: Work): boolean => !!built && isWall(built);

const gapToBody = ({ points }: Body, point: Point): number =>
  points.reduce((least, bodyPoint) => Math.min(least, distance(bodyPoint, point)), Infinity);

/** Returns whether a body is on top of a section, in which case it is not behind that section. */
export const isUnder = (body: Body, section: Section): boolean =>
  gapToBody(body, section) < 0.4 * body.width * section.work.scene.grid.size;

export function isNextTo(body: Body, section: Section): boolean {
  const { scene } = section.work;
  // The grid's own measurement is slow, so it is used only for sections that are close.
  const isClose = gapToBody(body, section) <= (1.1 + body.width / 2) * scene.grid.size;
  return isClose && isWithin(scene, body, { points: [section], width: 1 }, 1);
}

export const isHighEnough = ({ plan }: Work, { width, height }: Placement): boolean =>
  Math.max(width, height) <= (blueprintOf(plan).height ?? 1);

/** Returns the nearest section that the token can take cover at, regardless of where an attack comes from. */
export function sectionAt(work: Work, token: TokenDocument, placement: Placement): Section | undefined {
  if (!isHighEnough(work, placement)) return undefined;
  const body = bodyOf(work.scene, token, placement);
  const beside = sectionsOf(work).filter(
    (section) => !section.fallen && isNextTo(body, section) && !isUnder(body, section),
  );
  return nearest(beside, (section) => gapToBody(body, section));
}
