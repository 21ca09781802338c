// This file finds the ways in which a token can get over a wall that blocks it, or off one that it stands on.
import {
  computeTokenCorner,
  getNearestDirection,
  getNextSpace,
  getTokenBody,
  listGridDirections,
  listTokenSpaces,
} from "../../foundry/grid.js";
import { isSameLevel } from "../../foundry/levels.js";
import { getTokenPlacement, isFlying } from "../../foundry/tokens.js";
import { findTokenLevel, isOnLevel } from "../../foundry/versions.js";
import { blocksMovement, findWallWorkId, getWallSegment, listWallsOnLevel } from "../../foundry/walls.js";
import {
  crosses,
  findNearest,
  growBox,
  measureBearing,
  measureDistance,
  offsetPoint,
  overlaps,
  type Point,
  type Segment,
} from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { uniqueBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { hasSlots } from "../../rules/works/blueprint.js";
import { getBlueprint, getPlanSize } from "../../rules/works/plan.js";
import { isOnField } from "../characters/in-fight.js";
import { isNextToSection, isStanding, listSections, standsOnSection } from "../fighting/sections.js";
import { computeReachBox } from "../nearby.js";
import { TakenSpaces, listSpacesFilledAt } from "../sitrep/free-spaces.js";
import { isOnGroundOf } from "../works/spaces.js";
import type { Section, Work } from "../works/work.js";
import { listWorks } from "../works/works.js";
import { hasWalls } from "./outlines.js";

export interface Climb {
  work: Work;
  /** The token moves on this bearing, in degrees clockwise from east. */
  direction: number;
  /** This is the token's corner once it has landed. */
  to: Point;
  /** Only a token that climbs needs a test. */
  manner: "climb" | "fly" | "stepOff";
  /** This is true if a token or one of the map's own walls leaves no room to land. */
  isBlocked: boolean;
}

/** Ruling: a wall can be climbed, and a bunker cannot, because it has a roof and an entrance. */
const isClimbable = (work: Work): boolean => hasWalls(work) && !hasSlots(getBlueprint(work.plan));

/** Without a grid, the way across a wall is tried in steps of this many spaces. */
const GRIDLESS_STEP_SPACES = 0.25;

/** Returns whether any of the spaces overlaps one of the sections. */
const overlapsSections = ({ grid }: Scene, spaces: Point[], sections: Section[]): boolean =>
  sections.some((section) => spaces.some((space) => measureDistance(space, section) < 0.9 * grid.size));

/**
 * Returns the token's centre at the first place on a bearing that is clear of the wall, once it has been on the wall.
 */
function findLanding(token: TokenDocument, from: Section, direction: number, sections: Section[]): Point | undefined {
  const { scene, plan } = from.work;
  const { size, isGridless } = scene.grid;
  const { width, height } = getTokenPlacement(token);
  const step = isGridless ? GRIDLESS_STEP_SPACES * size : measureDistance(from, getNextSpace(scene, from, direction));
  const farthest = Math.ceil(Math.max(width, height)) + getPlanSize(plan).width + 1;
  const start = token.getCenterPoint(getTokenPlacement(token));
  const centres = [0, ...listOneTo(isGridless ? farthest / GRIDLESS_STEP_SPACES : farthest)].map((count) =>
    offsetPoint(start, direction, count * step),
  );
  const isOnWall = (centre: Point): boolean =>
    overlapsSections(scene, listSpacesFilledAt(scene, token, centre), sections);
  const firstOnWall = centres.findIndex(isOnWall);
  return firstOnWall < 0 ? undefined : centres.slice(firstOnWall).find((centre) => !isOnWall(centre));
}

/** A hidden token never blocks a landing, because the refusal would reveal it. */
function isLandingBlocked(scene: Scene, token: TokenDocument, centre: Point, crossed: Work[]): boolean {
  const placement = getTokenPlacement(token);
  const taken = new TakenSpaces(scene);
  taken.add(
    scene.tokens
      .filter((other) => other !== token && isOnField(other) && isSameLevel(findTokenLevel(other), placement.level))
      .flatMap((other) => listTokenSpaces(scene, other, getTokenPlacement(other))),
  );
  const path: Segment = [token.getCenterPoint(placement), centre];
  const isOtherWall = (wall: WallDocument): boolean => crossed.every(({ id }) => id !== findWallWorkId(wall));
  return (
    !taken.areFree(listSpacesFilledAt(scene, token, centre)) ||
    listWallsOnLevel(scene, placement.level).some(
      (wall) => blocksMovement(wall) && crosses(getWallSegment(wall), path) && isOtherWall(wall),
    )
  );
}

/** Lists the ways over the walls next to a token, or off the wall that it stands on, with the shortest first. */
export function listClimbs(scene: Scene, token: TokenDocument): Climb[] {
  const placement = getTokenPlacement(token);
  const isAtHeight = (work: Work): boolean =>
    isFlying(token) ? isOnLevel(work.region, placement.level) : isOnGroundOf(work, placement);
  const surroundings = growBox(computeReachBox(scene, placement), LIMITS.width * scene.grid.size);
  const walls = listWorks(scene).filter(
    (work) => isClimbable(work) && overlaps(work.extent, surroundings) && isAtHeight(work),
  );
  const sections = walls.flatMap(listSections).filter(isStanding);
  const body = getTokenBody(scene, token);
  const under = sections.find((section) => standsOnSection(body, section));
  const findBearingTo = (section: Section): number => {
    const bearing = measureBearing(
      findNearest(body.points, (point) => measureDistance(point, section)) ?? section,
      section,
    );
    return scene.grid.isGridless ? bearing : getNearestDirection(scene, bearing);
  };
  const ways = under
    ? listGridDirections(scene).map((direction) => ({ section: under, direction }))
    : sections
        .filter((section) => isNextToSection(body, section))
        .map((section) => ({ section, direction: findBearingTo(section) }));
  const crossing = isFlying(token) ? "fly" : "climb";
  const climbs = uniqueBy(ways, ({ direction }) => String(direction)).flatMap(({ section, direction }): Climb[] => {
    const centre = findLanding(token, section, direction, sections);
    if (!centre) return [];
    const isBlocked = isLandingBlocked(scene, token, centre, walls);
    return [
      {
        work: section.work,
        direction,
        to: computeTokenCorner(token, centre),
        manner: under ? "stepOff" : crossing,
        isBlocked,
      },
    ];
  });
  return climbs.sort(
    (a, b) => Math.round(measureDistance(a.to, placement)) - Math.round(measureDistance(b.to, placement)),
  );
}
