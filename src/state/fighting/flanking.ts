// This file decides whether a wall is between a target and an attack, following Lancer's rules for cover.
import { type Body, getBodyAtPoint, getBodyCentre, getTokenBody } from "../../foundry/grid.js";
import { getTokenPlacement, type Placement } from "../../foundry/tokens.js";
import type { Spot } from "../../foundry/versions.js";
import {
  type Box,
  computeBounds,
  crosses,
  findNearest,
  getBoxCentre,
  growBox,
  interpolatePoint,
  measureBearing,
  measureDistance,
  measureDistanceToSegment,
  measureFractionAlong,
  offsetPoint,
  overlaps,
  type Point,
  type Segment,
} from "../../geometry/plane.js";
import { isGrounded } from "../works/presence.js";
import { isOnGroundOf } from "../works/spaces.js";
import type { Section, Work } from "../works/work.js";
import {
  isNextToSection,
  isStanding,
  isFinishedWall,
  isWallHighEnough,
  listSections,
  standsOnSection,
} from "./sections.js";

/** An attack's origin is the attacking token or the centre of a blast. */
export type Origin = TokenDocument | (Point & Partial<Spot>);

export const isTokenOrigin = (origin: Origin): origin is TokenDocument => origin instanceof TokenDocument;

/**
 * Returns whether the sections block a line. A line along the seam between two sections is blocked, but a line that
 * only grazes the end of a wall is not. To tell them apart, the line is tested with a tiny offset to either side.
 */
function isLineBlocked(sections: Section[], [from, to]: Segment, size: number): boolean {
  const degrees = measureBearing(from, to);
  const offset = size / 50;
  return [90, -90].every((side) => {
    const line: Segment = [
      offsetPoint(offsetPoint(from, degrees + side, offset), degrees, offset),
      offsetPoint(offsetPoint(to, degrees + side, offset), degrees, -offset),
    ];
    return sections.some(({ edges }) => edges.some((edge) => crosses(edge, line)));
  });
}

/**
 * On a grid, the attacker flanks if there is one clear line from any of its spaces to any of the target's. The lines
 * join the spaces' centres.
 */
const blocksEveryLine = (sections: Section[], target: Body, attacker: Body, size: number): boolean =>
  attacker.points.every((from) => target.points.every((to) => isLineBlocked(sections, [from, to], size)));

function findStretchEnds(stretch: Section[], fallback: Point): Segment {
  const findFarthestFrom = (point: Point): Point =>
    findNearest(stretch, (section) => -measureDistance(section, point)) ?? point;
  const end = findFarthestFrom(fallback);
  return [end, findFarthestFrom(end)];
}

/**
 * Lists the stretches that the attacker does not flank. Without a grid, an attacker flanks if any part of it is beyond
 * the line along which the target meets the cover.
 */
function listUnflankedStretches(stretches: Section[][], shot: Shot): Section[][] {
  const { attacker, size } = shot;
  const [from, middle] = shot.line;
  const contacts = stretches.map((stretch) => {
    const ends = findStretchEnds(stretch, middle);
    const share = measureFractionAlong(middle, ends);
    const contact = interpolatePoint(...ends, share);
    const gap = measureDistance(contact, middle);
    const outwards =
      ((from.x - contact.x) * (middle.x - contact.x) + (from.y - contact.y) * (middle.y - contact.y)) / gap;
    const flanks = outwards + (attacker.width * size) / 2 > size / 2 + 1;
    return { stretch, gap, flanks, isAlongside: share > 0 && share < 1 };
  });
  const closest = Math.min(...contacts.map(({ gap }) => gap));
  // A target that is past the end of a stretch has cover from it only if no other part of the wall is nearer, or if
  // the stretch is in the line of fire.
  return contacts
    .filter(({ flanks }) => !flanks)
    .filter(({ stretch, gap, isAlongside }) => isAlongside || gap < closest + 1 || isInTheWay(stretch, shot))
    .map(({ stretch }) => stretch);
}

/** Lists the straight stretches of wall that a body is next to. */
function listAdjacentStretches(body: Body, sections: Section[]): Section[][] {
  const stretchKeys = new Set(
    sections.filter((section) => isNextToSection(body, section)).flatMap(({ stretches }) => stretches),
  );
  return [...stretchKeys].map((name) => sections.filter(({ stretches }) => stretches.includes(name)));
}

/** `section` is the part of a wall that a shot meets. Unless the cover is `hard`, it only obscures the target. */
export interface WallCover {
  section: Section;
  hard: boolean;
}

/** Lists the sections that are near enough to the line of fire to matter. */
function listSectionsNearShot(scene: Scene, target: TokenDocument, origin: Origin, works: Work[]): Section[] {
  const placement = getTokenPlacement(target);
  const from = isTokenOrigin(origin) ? getTokenPlacement(origin) : { ...origin, width: 1, height: 1 };
  const margin = (2 + 1.5 * Math.max(placement.width, placement.height, from.width, from.height)) * scene.grid.size;
  const line: Segment = [placement, from];
  const reach = growBox(computeBounds(line), margin);
  const isNearLine = (box: Box): boolean =>
    measureDistanceToSegment(getBoxCentre(box), line) <= margin + (box.width + box.height) / 2;
  return works
    .filter(
      (work) =>
        overlaps(work.extent, reach) &&
        isNearLine(work.extent) &&
        isFinishedWall(work) &&
        isOnGroundOf(work, placement),
    )
    .flatMap(listSections);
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

const listStandingSections = (sections: Section[]): Section[] => sections.filter(isStanding);

const listSectionsInLine = (sections: Section[], { line, size }: Shot): Section[] =>
  sections.filter((section) => measureDistanceToSegment(section, line) < size);

const isInTheWay = (sections: Section[], shot: Shot): boolean =>
  isLineBlocked(listSectionsInLine(sections, shot), shot.line, shot.size);

/** Returns the section nearest to the line of fire. In a tie, the section nearer to the target wins. */
const findSectionHit = (sections: Section[], { line }: Shot): Section | undefined =>
  findNearest(
    sections,
    (section) => measureDistanceToSegment(section, line) + measureDistance(section, line[1]) / 1000,
  );

function findHardCoverSection(shot: Shot, placement: Placement, isGridless: boolean): Section | undefined {
  const { target, attacker, size, sections } = shot;
  const stretches = listAdjacentStretches(
    target,
    listStandingSections(sections).filter(({ work }) => isWallHighEnough(work, placement)),
  );
  if (stretches.length === 0) return undefined;
  if (!isGridless) {
    // Stretches overlap, and each section needs to be tested only once.
    const cover = [...new Set(stretches.flat())];
    return blocksEveryLine(cover, target, attacker, size) ? findSectionHit(cover, shot) : undefined;
  }
  const isThroughGap = isInTheWay(sections, shot) && !isInTheWay(listStandingSections(sections), shot);
  const facing = listUnflankedStretches(stretches, shot);
  return isThroughGap ? undefined : findSectionHit(facing.flat(), shot);
}

/**
 * Returns a section that obscures the target. A wall that the attacker uses as cover does not hinder the attacker.
 * Hidden walls are ignored, because obscuring a token far away would reveal them.
 */
function findSoftCoverSection(shot: Shot, isAttackerToken: boolean): Section | undefined {
  const visible = listStandingSections(shot.sections).filter(({ work }) => !work.hidden);
  if (!isInTheWay(visible, shot)) return undefined;
  const attackerCover = isAttackerToken ? listAdjacentStretches(shot.attacker, visible).flat() : [];
  const obscuring = listSectionsInLine(visible, shot).filter((section) => !attackerCover.includes(section));
  return isInTheWay(obscuring, shot) ? findSectionHit(obscuring, shot) : undefined;
}

/**
 * Returns the cover that these works' walls provide to a target against one attack. Height is left for the GM to rule
 * on.
 */
export function findWallCover(
  scene: Scene,
  token: TokenDocument,
  origin: Origin,
  works: Work[],
): WallCover | undefined {
  const { size, isGridless } = scene.grid;
  const near = listSectionsNearShot(scene, token, origin, works);
  if (near.length === 0 || !isGrounded(token)) return undefined;
  const target = getTokenBody(scene, token);
  const attacker = isTokenOrigin(origin) ? getTokenBody(scene, origin) : getBodyAtPoint(scene, origin);
  const sections = near.filter((section) => !standsOnSection(target, section) && !standsOnSection(attacker, section));
  const shot: Shot = { target, attacker, size, sections, line: [getBodyCentre(attacker), getBodyCentre(target)] };
  const hard = findHardCoverSection(shot, getTokenPlacement(token), isGridless);
  const section = hard ?? findSoftCoverSection(shot, isTokenOrigin(origin));
  return section && { section, hard: !!hard };
}
