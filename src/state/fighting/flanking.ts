// This file decides whether a wall is between a target and an attack, following Lancer's rules for cover.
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

/** An attack's origin is the attacking token or the centre of a blast. */
export type Origin = TokenDocument | (Point & Partial<Spot>);

export const isToken = (origin: Origin): origin is TokenDocument => origin instanceof TokenDocument;

/**
 * Returns whether the sections block a line. A line along the seam between two sections is blocked, but a line that
 * only grazes the end of a wall is not. To tell them apart, the line is tested with a tiny offset to either side.
 */
function isBlocked(sections: Section[], [from, to]: Segment, size: number): boolean {
  const degrees = bearing(from, to);
  const offset = size / 50;
  return [90, -90].every((side) => {
    const line: Segment = [
      stepFrom(stepFrom(from, degrees + side, offset), degrees, offset),
      stepFrom(stepFrom(to, degrees + side, offset), degrees, -offset),
    ];
    return sections.some(({ edges }) => edges.some((edge) => crosses(edge, line)));
  });
}

/**
 * On a grid, the attacker flanks if there is one clear line from any of its spaces to any of the target's. The lines
 * join the spaces' centres.
 */
const blocksEveryLine = (sections: Section[], target: Body, attacker: Body, size: number): boolean =>
  attacker.points.every((from) => target.points.every((to) => isBlocked(sections, [from, to], size)));

function endsOf(stretch: Section[], fallback: Point): Segment {
  const findFarthestFrom = (point: Point): Point => nearest(stretch, (section) => -distance(section, point)) ?? point;
  const end = findFarthestFrom(fallback);
  return [end, findFarthestFrom(end)];
}

/**
 * Lists the stretches that the attacker does not flank. Without a grid, an attacker flanks if any part of it is beyond
 * the line along which the target meets the cover.
 */
function stretchesFacing(stretches: Section[][], { attacker, line: [from, middle], size }: Shot): Section[][] {
  const contacts = stretches.map((stretch) => {
    const ends = endsOf(stretch, middle);
    const share = shareAlong(middle, ends);
    const contact = between(...ends, share);
    const gap = distance(contact, middle);
    const outwards =
      ((from.x - contact.x) * (middle.x - contact.x) + (from.y - contact.y) * (middle.y - contact.y)) / gap;
    const flanks = outwards + (attacker.width * size) / 2 > size / 2 + 1;
    return { stretch, gap, flanks, isAlongside: share > 0 && share < 1 };
  });
  const closest = Math.min(...contacts.map(({ gap }) => gap));
  // The end of a stretch counts as cover only if no other part of the wall is nearer to the target.
  return contacts
    .filter(({ gap, flanks, isAlongside }) => !flanks && (isAlongside || gap < closest + 1))
    .map(({ stretch }) => stretch);
}

/** Lists the straight stretches of wall that a body is next to. */
function stretchesAt(body: Body, sections: Section[]): Section[][] {
  const stretchKeys = new Set(
    sections.filter((section) => isNextTo(body, section)).flatMap(({ stretches }) => stretches),
  );
  return [...stretchKeys].map((name) => sections.filter(({ stretches }) => stretches.includes(name)));
}

/** `section` is the part of a wall that a shot meets. Unless the cover is `hard`, it only obscures the target. */
export interface Screen {
  section: Section;
  hard: boolean;
}

/** Lists the sections that are near enough to the line of fire to matter. */
function sectionsAlong(scene: Scene, target: TokenDocument, origin: Origin, works: Work[]): Section[] {
  const placement = placementOf(target);
  const from = isToken(origin) ? placementOf(origin) : { ...origin, width: 1, height: 1 };
  const margin = (2 + 1.5 * Math.max(placement.width, placement.height, from.width, from.height)) * scene.grid.size;
  const line: Segment = [placement, from];
  const reach = grownBy(boundsOf(line), margin);
  const isNearLine = (box: Box): boolean =>
    distanceToSegment(centreOf(box), line) <= margin + (box.width + box.height) / 2;
  return works
    .filter(
      (work) =>
        overlaps(work.extent, reach) &&
        isNearLine(work.extent) &&
        isStandingWall(work) &&
        isOnGroundOf(work, placement),
    )
    .flatMap(sectionsOf);
}

/** A shot is the geometry of one attack. `sections` leaves out those that the attacker or the target stands on. */
interface Shot {
  target: Body;
  attacker: Body;
  /** The line runs from the centre of the attacker to the centre of the target. */
  line: Segment;
  size: number;
  sections: Section[];
}

const standing = (sections: Section[]): Section[] => sections.filter(({ fallen }) => !fallen);

const inLine = (sections: Section[], { line, size }: Shot): Section[] =>
  sections.filter((section) => distanceToSegment(section, line) < size);

const isInTheWay = (sections: Section[], shot: Shot): boolean =>
  isBlocked(inLine(sections, shot), shot.line, shot.size);

/** Returns the section nearest to the line of fire. In a tie, the section nearer to the target wins. */
const sectionMet = (sections: Section[], { line }: Shot): Section | undefined =>
  nearest(sections, (section) => distanceToSegment(section, line) + distance(section, line[1]) / 1000);

function hardCover(shot: Shot, placement: Placement, isGridless: boolean): Section | undefined {
  const { target, attacker, size, sections } = shot;
  const stretches = stretchesAt(
    target,
    standing(sections).filter(({ work }) => isHighEnough(work, placement)),
  );
  if (stretches.length === 0) return undefined;
  if (!isGridless)
    return blocksEveryLine(stretches.flat(), target, attacker, size) ? sectionMet(stretches.flat(), shot) : undefined;
  const isThroughGap = isInTheWay(sections, shot) && !isInTheWay(standing(sections), shot);
  const facing = stretchesFacing(stretches, shot);
  return isThroughGap ? undefined : sectionMet(facing.flat(), shot);
}

/**
 * Returns a section that obscures the target. A wall that the attacker uses as cover does not hinder the attacker.
 * Hidden walls are ignored, because obscuring a token far away would reveal them.
 */
function softCover(shot: Shot, isAttackerToken: boolean): Section | undefined {
  const visible = standing(shot.sections).filter(({ work }) => !work.hidden);
  if (!isInTheWay(visible, shot)) return undefined;
  const attackerCover = isAttackerToken ? stretchesAt(shot.attacker, visible).flat() : [];
  const obscuring = inLine(visible, shot).filter((section) => !attackerCover.includes(section));
  return isInTheWay(obscuring, shot) ? sectionMet(obscuring, shot) : undefined;
}

/**
 * Returns the cover that these works' walls provide to a target against one attack. Height is left for the GM to rule
 * on.
 */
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
