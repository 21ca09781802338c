// Whether a wall is between a target and an attack, by Lancer's rules for cover.
import { bodyAt, bodyOf, middleOfBody, type Body } from "../../foundry/grid.js";
import { placementOf, type Placement } from "../../foundry/tokens.js";
import type { Spot } from "../../foundry/versions.js";
import {
  bearing,
  between,
  boundsOf,
  centreOf,
  crosses,
  distance,
  distanceToSegment,
  grownBy,
  nearest,
  overlaps,
  shareAlong,
  stepFrom,
  type Box,
  type Point,
  type Segment,
} from "../../geometry/plane.js";
import { isGrounded } from "../works/presence.js";
import { isOnGroundOf } from "../works/spaces.js";
import type { Section, Work } from "../works/work.js";
import { isHighEnough, isNextTo, isStandingWall, isUnder, sectionsOf } from "./sections.js";

/** An attacker, or the centre of a blast. */
export type Origin = TokenDocument | (Point & Partial<Spot>);

export const isToken = (origin: Origin): origin is TokenDocument => origin instanceof TokenDocument;

/**
 * A line that runs along a seam between two sections is blocked, and one that only grazes the end of a wall is not. So it
 * is tried a hair to either side.
 */
function isBlocked(sections: Section[], [from, to]: Segment, size: number): boolean {
  const degrees = bearing(from, to);
  const hair = size / 50;
  return [90, -90].every((side) => {
    const line: Segment = [
      stepFrom(stepFrom(from, degrees + side, hair), degrees, hair),
      stepFrom(stepFrom(to, degrees + side, hair), degrees, -hair),
    ];
    return sections.some(({ edges }) => edges.some((edge) => crosses(edge, line)));
  });
}

/** On a grid, one clear line from any space of the attacker to any of the target flanks. Lines join centres. */
const blocksEveryLine = (sections: Section[], target: Body, attacker: Body, size: number): boolean =>
  attacker.points.every((from) => target.points.every((to) => isBlocked(sections, [from, to], size)));

function endsOf(stretch: Section[], fallback: Point): Segment {
  const farthestFrom = (point: Point): Point => nearest(stretch, (section) => -distance(section, point)) ?? point;
  const end = farthestFrom(fallback);
  return [end, farthestFrom(end)];
}

/** Without a grid, an attacker flanks who has any part beyond the line along which the target meets the cover. */
function stretchesFacing(stretches: Section[][], { attacker, line: [from, middle], size }: Shot): Section[][] {
  const meetings = stretches.map((stretch) => {
    const ends = endsOf(stretch, middle);
    const share = shareAlong(middle, ends);
    const met = between(...ends, share);
    const gap = distance(met, middle);
    const outwards = ((from.x - met.x) * (middle.x - met.x) + (from.y - met.y) * (middle.y - met.y)) / gap;
    const flanks = outwards + (attacker.width * size) / 2 > size / 2 + 1;
    return { stretch, gap, flanks, isAlongside: share > 0 && share < 1 };
  });
  const closest = Math.min(...meetings.map(({ gap }) => gap));
  // The end of a stretch is met only if no other part of the wall is nearer.
  return meetings
    .filter(({ gap, flanks, isAlongside }) => !flanks && (isAlongside || gap < closest + 1))
    .map(({ stretch }) => stretch);
}

/** The straight stretches of wall that a body is next to. */
function stretchesAt(body: Body, sections: Section[]): Section[][] {
  const names = new Set(sections.filter((section) => isNextTo(body, section)).flatMap(({ stretches }) => stretches));
  return [...names].map((name) => sections.filter(({ stretches }) => stretches.includes(name)));
}

/** The section that a shot meets. Unless the cover is `hard`, it only obscures the target. */
export interface Screen {
  section: Section;
  hard: boolean;
}

/** The sections that are near enough to the line of fire to matter. */
function sectionsAlong(scene: Scene, target: TokenDocument, origin: Origin, works: Work[]): Section[] {
  const at = placementOf(target);
  const from = isToken(origin) ? placementOf(origin) : { ...origin, width: 1, height: 1 };
  const margin = (2 + 1.5 * Math.max(at.width, at.height, from.width, from.height)) * scene.grid.size;
  const line: Segment = [at, from];
  const reach = grownBy(boundsOf(line), margin);
  const isByLine = (box: Box): boolean =>
    distanceToSegment(centreOf(box), line) <= margin + (box.width + box.height) / 2;
  return works
    .filter(
      (work) => overlaps(work.extent, reach) && isByLine(work.extent) && isStandingWall(work) && isOnGroundOf(work, at),
    )
    .flatMap(sectionsOf);
}

/** One attack, with the sections that neither side stands on. */
interface Shot {
  target: Body;
  attacker: Body;
  /** From the middle of the attacker to that of the target. */
  line: Segment;
  size: number;
  sections: Section[];
}

const standing = (sections: Section[]): Section[] => sections.filter(({ fallen }) => !fallen);

const inLine = (sections: Section[], { line, size }: Shot): Section[] =>
  sections.filter((section) => distanceToSegment(section, line) < size);

const isInTheWay = (sections: Section[], shot: Shot): boolean =>
  isBlocked(inLine(sections, shot), shot.line, shot.size);

/** Of two that are as near to the line, the one nearer to the target. */
const sectionMet = (sections: Section[], { line }: Shot): Section | undefined =>
  nearest(sections, (section) => distanceToSegment(section, line) + distance(section, line[1]) / 1000);

function hardCover(shot: Shot, at: Placement, isGridless: boolean): Section | undefined {
  const { target, attacker, size, sections } = shot;
  const stretches = stretchesAt(
    target,
    standing(sections).filter(({ work }) => isHighEnough(work, at)),
  );
  if (stretches.length === 0) return undefined;
  if (!isGridless)
    return blocksEveryLine(stretches.flat(), target, attacker, size) ? sectionMet(stretches.flat(), shot) : undefined;
  const isThroughGap = isInTheWay(sections, shot) && !isInTheWay(standing(sections), shot);
  const facing = stretchesFacing(stretches, shot);
  return isThroughGap ? undefined : sectionMet(facing.flat(), shot);
}

/** Cover does not hinder whoever uses it. A hidden wall would be given away by obscuring someone far from it. */
function softCover(shot: Shot, byToken: boolean): Section | undefined {
  const seen = standing(shot.sections).filter(({ work }) => !work.hidden);
  if (!isInTheWay(seen, shot)) return undefined;
  const used = byToken ? stretchesAt(shot.attacker, seen).flat() : [];
  const obscuring = inLine(seen, shot).filter((section) => !used.includes(section));
  return isInTheWay(obscuring, shot) ? sectionMet(obscuring, shot) : undefined;
}

/** What these works' walls do for a target against one attack. The GM rules on height. */
export function screenOf(scene: Scene, token: TokenDocument, origin: Origin, works: Work[]): Screen | undefined {
  const { size, isGridless } = scene.grid;
  const near = sectionsAlong(scene, token, origin, works);
  if (near.length === 0 || !isGrounded(token)) return undefined;
  const target = bodyOf(scene, token);
  const attacker = isToken(origin) ? bodyOf(scene, origin) : bodyAt(scene, origin);
  const sections = near.filter((section) => !isUnder(target, section) && !isUnder(attacker, section));
  const shot: Shot = { target, attacker, size, sections, line: [middleOfBody(attacker), middleOfBody(target)] };
  const hard = hardCover(shot, placementOf(token), isGridless);
  const section = hard ?? softCover(shot, isToken(origin));
  return section && { section, hard: !!hard };
}
