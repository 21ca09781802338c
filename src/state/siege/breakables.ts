// A breakable is anything of a work that has hit points: a section, a barricade or a spool of wire. This file lists
// them, and finds those that a point, a token or a blast reaches.
import { getBodyAtPoint, getTokenBody, getTokenCentre, isSameFloor, isWithinRadius } from "../../foundry/grid.js";
import { mayBeOnLevel } from "../../foundry/levels.js";
import { getFloorElevation, toSpotOnFloor } from "../../foundry/regions.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import { blocksSight, findWallWorkId, getWallSegment, listWallsOnLevel } from "../../foundry/walls.js";
import {
  type Box,
  buildBoxAround,
  computeBounds,
  crosses,
  findNearest,
  getBoxCentre,
  growBox,
  interpolatePoint,
  measureBearing,
  measureDistance,
  measureFractionAlong,
  offsetPoint,
  overlaps,
  type Point,
  type Segment,
} from "../../geometry/plane.js";
import { clamp } from "../../rules/arithmetic.js";
import { type Blow, computeHpLost, findSectionStrength, type Strength } from "../../rules/siege/strength.js";
import { isWireBelt } from "../../rules/works/blueprint.js";
import { getBlueprint, isBuilding } from "../../rules/works/plan.js";
import { WHOLE_HOUSE_KEY } from "../../storage/siege/entries.js";
import { type BreakableKind, findStrength, getBreakableKind, getHp } from "../../storage/siege/hit-points.js";
import { system } from "../../systems/system.js";
import { type Blast, createReachTest, isWithinBlastHeight } from "../fighting/blast-reach.js";
import { listSections } from "../fighting/sections.js";
import { isSecretFromPlayers, isWireHidden } from "../works/hazard-secrets.js";
import { HAZARD_REACH, listPlacedHazards } from "../works/hazards.js";
import { type Barricade, listHouseBarricades, measureReachToBarricade } from "../works/house.js";
import type { Work } from "../works/work.js";
import { listWorks } from "../works/works.js";
import { findPlatformElevation, toElevationOnGround } from "./towers.js";

/** `x` and `y` are the breakable's centre, and `region` is the storey that it stands on. */
export interface Breakable extends Point, Strength {
  work: Work;
  key: string;
  kind: BreakableKind;
  hp: number;
  region: RegionDocument;
  /** This is true if players cannot see the breakable. */
  isSecret: boolean;
  barricade?: Barricade;
}

type Site = Point & Pick<Breakable, "key" | "region" | "isSecret" | "barricade">;

function listOwnSites(work: Work): Site[] {
  const { region } = work;
  const isSecret = isSecretFromPlayers(work);
  if (!isBuilding(work.plan))
    return listSections(work)
      .filter(({ state }) => state !== "replaced")
      .map(({ x, y, number }) => ({ x, y, key: String(number), region, isSecret }));
  return listHouseBarricades(work).map((barricade) => ({
    ...getBoxCentre(computeBounds(barricade.edges.flat())),
    key: barricade.wall ?? WHOLE_HOUSE_KEY,
    region: barricade.regions[0] ?? region,
    isSecret,
    barricade,
  }));
}

/** Lists a finished work's sections or barricades and then its spools, including those that have fallen. */
export function listBreakables(work: Work): Breakable[] {
  if (!work.built) return [];
  const spools = listPlacedHazards(work, "wire", work.built).map((spool): Site => ({
    x: spool.x,
    y: spool.y,
    key: spool.id,
    region: spool.region,
    isSecret: isWireHidden(work, spool),
  }));
  const own = findSectionStrength(getBlueprint(work.built)) ? listOwnSites(work) : [];
  return [...own, ...spools].flatMap((site) => {
    const strength = findStrength(work, site.key);
    return strength
      ? { ...site, ...strength, work, kind: getBreakableKind(work, site.key), hp: getHp(work, site.key) }
      : [];
  });
}

/** Lists the breakables of the works near a box. A spool can lie a little outside its work. */
export const listBreakablesNear = (scene: Scene, box: Box): Breakable[] =>
  listWorks(scene)
    .filter(({ extent }) => overlaps(growBox(extent, (HAZARD_REACH + 1) * scene.grid.size), box))
    .flatMap(listBreakables);

export const isWire = ({ work, kind }: Breakable): boolean => kind === "spool" || isWireBelt(getBlueprint(work.plan));

export const getBreakableSpot = (breakable: Breakable): Spot => toSpotOnFloor(breakable.region, breakable);

/** Returns the point of a breakable that is nearest to another. Only a barricade is more than its centre. */
function findNearestPoint(breakable: Breakable, to: Point): Point {
  const onEdges = breakable.barricade?.edges.map((edge) => interpolatePoint(...edge, measureFractionAlong(to, edge)));
  return findNearest(onEdges ?? [], (point) => measureDistance(point, to)) ?? breakable;
}

/** A point names a breakable if it is within this many spaces of it, as any point of a square is of its centre. */
const NAMING_SPACES = 0.71;

/** Returns the breakable at a point. The elevation and the level, if given, tell the storeys of a house apart. */
export function findBreakableAt(candidates: Breakable[], at: Point & Partial<Spot>): Breakable | undefined {
  const measureGap = (breakable: Breakable): number =>
    Math.min(measureDistance(breakable, at), measureDistance(findNearestPoint(breakable, at), at));
  const measureHeight = ({ region }: Breakable): number => Math.abs(getFloorElevation(region) - (at.elevation ?? 0));
  return findNearest(
    candidates.filter(
      (other) =>
        measureGap(other) <= NAMING_SPACES * other.work.scene.grid.size && mayBeOnLevel(other.region, at.level),
    ),
    (other) => measureGap(other) + measureHeight(other),
  );
}

/** Returns whether a token is within so many spaces of a point of a storey, and on that storey's floor. */
export function isTokenNear(
  token: TokenDocument,
  work: Work,
  place: Point & { region: RegionDocument },
  spaces = 1,
): boolean {
  const { scene } = work;
  const { elevation, level } = getTokenPlacement(token);
  return (
    isOnLevel(place.region, level) &&
    isSameFloor(scene, toElevationOnGround(work, elevation), getFloorElevation(place.region)) &&
    isWithinRadius(scene, getTokenBody(scene, token), getBodyAtPoint(scene, place), spaces)
  );
}

export const canReachBreakable = (token: TokenDocument, breakable: Breakable): boolean =>
  breakable.barricade
    ? measureReachToBarricade(breakable.work.scene, token, breakable.barricade) < Infinity
    : isTokenNear(token, breakable.work, breakable);

/** A barricade lies on a wall, so a blast or a line of sight is followed to a point this many pixels short of it. */
const SHORT_OF_WALL_PX = 3;

function findFacingPoint(breakable: Breakable, from: Point): Point {
  const { x, y } = findNearestPoint(breakable, from);
  return breakable.barricade ? offsetPoint({ x, y }, measureBearing({ x, y }, from), SHORT_OF_WALL_PX) : { x, y };
}

/** Returns a function that tells whether no wall, but those of its own work, hides a breakable from a token. */
export function createSightTest(scene: Scene, token: TokenDocument): (breakable: Breakable) => boolean {
  const eye = getTokenCentre(scene, token);
  const screens = listWallsOnLevel(scene, getTokenPlacement(token).level)
    .filter(blocksSight)
    .map((wall) => ({ segment: getWallSegment(wall), work: findWallWorkId(wall) }));
  return (breakable) => {
    const line: Segment = [eye, findFacingPoint(breakable, eye)];
    return !screens.some(({ segment, work }) => work !== breakable.work.id && crosses(segment, line));
  };
}

/** Lists the standing breakables that a blast hits. Only a heavy weapon's blast hits any. */
export function listBreakablesInBlast(scene: Scene, blast: Blast): Breakable[] {
  const { spot, weapon } = blast;
  if (!weapon.heavy) return [];
  const reaches = createReachTest(scene, blast);
  function isHit(breakable: Breakable): boolean {
    const { work, region, hp } = breakable;
    const floor = getFloorElevation(region);
    const nearestHeight = clamp(spot.elevation, floor, findPlatformElevation(work) ?? floor);
    return (
      hp > 0 &&
      mayBeOnLevel(region, spot.level) &&
      isWithinBlastHeight(scene, blast, nearestHeight) &&
      reaches({ points: [findFacingPoint(breakable, spot)], width: 1 })
    );
  }
  return listBreakablesNear(scene, buildBoxAround(spot, (weapon.radius + 1) * scene.grid.size)).filter(isHit);
}

/** Returns the hit points that a blow takes off. Where a weapon ignores all armour or none, any penetration is all. */
export const computeBlowOn = (breakable: Breakable, { damage, penetration }: Blow): number =>
  computeHpLost(
    { damage, penetration: system.wording().hasArmourPiercing && penetration > 0 ? Infinity : penetration },
    breakable,
  );
