import type { GridKind } from "../geometry/grid-mapping.js";
import {
  type Box,
  buildBoxAround,
  computeBounds,
  findNearest,
  getBoxCentre,
  measureBearing,
  measureDistance,
  measureTurn,
  offsetPoint,
  overlaps,
  type Point,
  type Ring,
} from "../geometry/plane.js";
import { listOneTo } from "../rules/arithmetic.js";
import { uniqueBy } from "../rules/group-by.js";
import { isSameLevel } from "./levels.js";
import { getTokenPlacement, type Placement } from "./tokens.js";

/** Comparisons of distances allow this much floating-point error. */
export const ROUNDING_TOLERANCE = 1e-6;

/**
 * Two bodies are adjacent up to this distance, in spaces. The distance includes a diagonal that the scene counts as one
 * and a half spaces, and on a gridless scene a gap of half a space.
 */
export const ADJACENT_DISTANCE = 1.5 + ROUNDING_TOLERANCE;

/**
 * A body is the area that something occupies: the centres of its spaces, or on a gridless scene one centre and a width
 * in spaces.
 */
export interface Body {
  points: Point[];
  width: number;
}

/** Returns the centre of the space that contains the point. On a gridless scene, the point is not moved. */
export function snapToSpace({ grid }: Scene, { x, y }: Point): Point {
  const centre = grid.isGridless ? { x, y } : grid.getCenterPoint(grid.getOffset({ x, y }));
  return { x: centre.x, y: centre.y };
}

export const getBodyAtPoint = (scene: Scene, point: Point): Body => ({ points: [snapToSpace(scene, point)], width: 1 });

export function getTokenBody(
  scene: Scene,
  token: TokenDocument,
  placement: Placement = getTokenPlacement(token),
): Body {
  const { grid } = scene;
  if (!grid.isGridless) {
    // On v14 a tall token has each space once for every step of its height, and a wall can cut spaces off.
    const spaces = token.getOccupiedGridSpaceOffsets(placement).map(({ i, j }) => grid.getCenterPoint({ i, j }));
    const points = spaces.length > 1 ? removeDuplicatePoints(spaces) : spaces;
    return { points: points.length > 0 ? points : [snapToSpace(scene, token.getCenterPoint(placement))], width: 1 };
  }
  const centre = {
    x: placement.x + (placement.width * grid.size) / 2,
    y: placement.y + (placement.height * grid.size) / 2,
  };
  return { points: [centre], width: Math.max(placement.width, placement.height) };
}

/**
 * Measures the distance in spaces between the nearest parts of two bodies, using the scene's own diagonal rule. Bodies
 * that touch are 1 apart.
 */
export function measureSpacesBetween({ grid }: Scene, a: Body, b: Body): number {
  const measureSpaces = (from: Point, to: Point): number =>
    grid.isGridless
      ? measureDistance(from, to) / grid.size - (a.width + b.width) / 2 + 1
      : grid.measurePath([from, to], {}).distance / grid.distance;
  return Math.min(...a.points.flatMap((from) => b.points.map((to) => measureSpaces(from, to))));
}

/**
 * Returns true if the bodies are within the radius of each other, as for a blast or a mine. A radius of 1 includes what
 * is adjacent, and a radius of 0 includes only what is in the same space.
 */
export const isWithinRadius = (scene: Scene, a: Body, b: Body, radius: number): boolean =>
  measureSpacesBetween(scene, a, b) <= radius - 1 + ADJACENT_DISTANCE;

/**
 * Returns how many spaces lie between the top of the lower token and the foot of the other. Ruling: a token is as tall
 * as it is wide, and at least one space.
 */
export function measureGapInHeight({ grid }: Scene, first: Placement, second: Placement): number {
  const lower = first.elevation <= second.elevation ? first : second;
  return Math.abs(first.elevation - second.elevation) / grid.distance - Math.max(1, lower.width);
}

/**
 * The tokens are compared at their current placements, unless `first` and `second` give other ones. Ruling: tokens on
 * different levels are never adjacent, because a floor is between them.
 */
export function areAdjacent(
  scene: Scene,
  a: TokenDocument,
  b: TokenDocument,
  first = getTokenPlacement(a),
  second = getTokenPlacement(b),
): boolean {
  if (!isSameLevel(first.level, second.level)) return false;
  // The grid's own measurement is slow, so tokens that are far apart are ruled out first.
  const span = Math.max(first.width, first.height) + Math.max(second.width, second.height);
  if (measureDistance(first, second) > 2 * (span + 1) * scene.grid.size) return false;
  return (
    measureGapInHeight(scene, first, second) < 1 - ROUNDING_TOLERANCE &&
    measureSpacesBetween(scene, getTokenBody(scene, a, first), getTokenBody(scene, b, second)) <= ADJACENT_DISTANCE
  );
}

/** Lists the centres of the spaces next to the space that contains the point. */
export function listAdjacentSpaces({ grid }: Scene, point: Point): Point[] {
  return grid.getAdjacentOffsets(grid.getOffset(point)).map(({ i, j }) => grid.getCenterPoint({ i, j }));
}

/** Lists the bearings, in degrees, along which the scene's spaces line up. */
export function listGridDirections(scene: Scene): number[] {
  if (!scene.grid.isHexagonal) return [0, 45, 90, 135, 180, 225, 270, 315];
  const centre = snapToSpace(scene, { x: scene.grid.size * 3, y: scene.grid.size * 3 });
  return listAdjacentSpaces(scene, centre)
    .map((point) => measureBearing(centre, point))
    .sort((a, b) => a - b);
}

/** Hexes lie in rows if each has a neighbour due east. */
export function getGridKind(scene: Scene): GridKind {
  if (scene.grid.isHexagonal) return listGridDirections(scene).includes(0) ? "hex-rows" : "hex-columns";
  return scene.grid.isGridless ? "gridless" : "square";
}

export const getNearestDirection = (scene: Scene, towards: number): number =>
  findNearest(listGridDirections(scene), (degrees) => Math.abs(measureTurn(degrees, towards))) ?? 0;

/**
 * Returns the centre of the next space on a bearing. With a grid, the bearing is rounded to the nearest grid direction.
 * Without one, any bearing is allowed.
 */
export function getNextSpace(scene: Scene, from: Point, degrees: number): Point {
  const { isGridless, size } = scene.grid;
  return snapToSpace(scene, offsetPoint(from, isGridless ? degrees : getNearestDirection(scene, degrees), size));
}

/** Returns the outline of the space around a centre. On a gridless scene, the outline is an octagon. */
export function computeSpaceOutline(scene: Scene, centre: Point): Ring {
  const sides = scene.grid.isSquare ? [0, 90, 180, 270] : listGridDirections(scene);
  const toCorner = scene.grid.size / 2 / Math.cos(Math.PI / sides.length);
  return sides.map((degrees) => offsetPoint(centre, degrees + 180 / sides.length, toCorner));
}

const removeDuplicatePoints = (points: Point[]): Point[] => uniqueBy(points, ({ x, y }) => [x, y].join());

/**
 * Lists the centres of the spaces in a box, row by row. On a gridless scene, the spaces are counted from the box's
 * corner.
 */
export function listSpacesInBox(scene: Scene, box: Box): Point[] {
  const { size, isHexagonal } = scene.grid;
  const step = isHexagonal ? size / 2 : size;
  const listCoordinates = (start: number, length: number): number[] =>
    listOneTo(Math.ceil(length / step) + 1).map((count) => start + (count - 0.5) * step);
  const centres = listCoordinates(box.y, box.height).flatMap((y) =>
    listCoordinates(box.x, box.width).map((x) => snapToSpace(scene, { x, y })),
  );
  return removeDuplicatePoints(centres).filter((centre) => overlaps(box, buildBoxAround(centre, 0)));
}

export const isLarge = ({ width, height }: Pick<Placement, "width" | "height">): boolean => Math.max(width, height) > 1;

export function getSceneCentre({ dimensions }: Scene): Point {
  return { x: dimensions.sceneX + dimensions.sceneWidth / 2, y: dimensions.sceneY + dimensions.sceneHeight / 2 };
}

export const getBodyCentre = ({ points }: Body): Point => getBoxCentre(computeBounds(points));

export const getTokenCentre = (scene: Scene, token: TokenDocument): Point => getBodyCentre(getTokenBody(scene, token));

/**
 * Lists the centre of each space that a token fills. On a gridless scene, the token is divided into as many spaces as
 * its size.
 */
export function listTokenSpaces(scene: Scene, token: TokenDocument, placement: Placement): Point[] {
  const { grid } = scene;
  const columns = Math.ceil(placement.width);
  const rows = Math.ceil(placement.height);
  if (columns * rows === 1) return [token.getCenterPoint(placement)];
  if (!grid.isGridless) return getTokenBody(scene, token, placement).points;
  return Array.from({ length: columns * rows }, (_, index) => ({
    x: placement.x + (((index % columns) + 0.5) * placement.width * grid.size) / columns,
    y: placement.y + ((Math.floor(index / columns) + 0.5) * placement.height * grid.size) / rows,
  }));
}

/** Two heights within half a space of each other are on one floor. */
export const isSameFloor = ({ grid }: Scene, height: number, otherHeight: number): boolean =>
  Math.abs(height - otherHeight) <= grid.distance / 2;

export function isOnMap({ dimensions }: Scene, point: Point): boolean {
  const { sceneX: x, sceneY: y, sceneWidth: width, sceneHeight: height } = dimensions;
  return overlaps({ x, y, width, height }, buildBoxAround(point, 0));
}

/**
 * Returns a box that contains the token. The box has room to spare, because a token can be off the grid, and one on
 * hexes is larger than its width in spaces suggests.
 */
export function computeTokenBox({ grid }: Scene, { x, y, width, height }: Placement): Box {
  const margin = grid.isHexagonal ? 1 : 0.5;
  return { x, y, width: (width + margin) * grid.size, height: (height + margin) * grid.size };
}

/** Returns the top left position that centres the token on a point, as nearly as the grid allows. */
export function computeTokenCorner(token: TokenDocument, { x, y }: Point): Point {
  const centre = token.getCenterPoint({ ...getTokenPlacement(token), x: 0, y: 0 });
  const corner = token.getSnappedPosition({ x: x - centre.x, y: y - centre.y });
  return { x: Math.round(corner.x), y: Math.round(corner.y) };
}
