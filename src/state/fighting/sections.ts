// The spaces of a wall, and who stands at them.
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

/** The same for all links that lie on one straight line. */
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
    // Without a grid, the spaces' own outlines leave gaps between them.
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
  points.reduce((least, one) => Math.min(least, distance(one, point)), Infinity);

/** Whoever is on top of a section is not behind it. */
export const isUnder = (body: Body, section: Section): boolean =>
  gapToBody(body, section) < 0.4 * body.width * section.work.scene.grid.size;

export function isNextTo(body: Body, section: Section): boolean {
  const { scene } = section.work;
  // The grid's own measure is slow, so it is asked only about what is close.
  const isClose = gapToBody(body, section) <= (1.1 + body.width / 2) * scene.grid.size;
  return isClose && isWithin(scene, body, { points: [section], width: 1 }, 1);
}

export const isHighEnough = ({ plan }: Work, { width, height }: Placement): boolean =>
  Math.max(width, height) <= (blueprintOf(plan).height ?? 1);

/** The nearest section that the token can take cover at, whichever way the attack comes from. */
export function sectionAt(work: Work, token: TokenDocument, at: Placement): Section | undefined {
  if (!isHighEnough(work, at)) return undefined;
  const body = bodyOf(work.scene, token, at);
  const beside = sectionsOf(work).filter(
    (section) => !section.fallen && isNextTo(body, section) && !isUnder(body, section),
  );
  return nearest(beside, (section) => gapToBody(body, section));
}
