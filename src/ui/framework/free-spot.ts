// This file finds room on the map for something that a button places.
import { isOnMap, snapToSpace } from "../../foundry/grid.js";
import type { Spot } from "../../foundry/versions.js";
import { type Box, buildBoxAround, measureDistance, measureSharedArea, type Point } from "../../geometry/plane.js";

/** A Place button may put something at most this many spaces from the spot that was asked for. */
const MAX_SHIFT_SPACES = 12;

/**
 * Finds the nearest spot at which the box from `boxAt` overlaps none of the `taken` boxes. Returns the original spot if
 * there is no such spot.
 */
export function findFreeSpot(scene: Scene, spot: Spot, boxAt: (spot: Spot) => Box, taken: Box[]): Spot {
  const { size } = scene.grid;
  const steps = Array.from({ length: 2 * MAX_SHIFT_SPACES + 1 }, (_, index) => (index - MAX_SHIFT_SPACES) * size);
  const spots = steps.flatMap((dx) => steps.map((dy) => ({ ...spot, x: spot.x + dx, y: spot.y + dy })));
  // A small overlap is allowed, because the bounding boxes of neighbouring hexes overlap a little.
  const isFree = (box: Box): boolean => taken.every((other) => measureSharedArea(box, other) < size ** 2 / 4);
  const nearestFirst = spots.sort((a, b) => measureDistance(a, spot) - measureDistance(b, spot));
  return (
    nearestFirst.find(
      (candidate) => (candidate === nearestFirst[0] || isOnMap(scene, candidate)) && isFree(boxAt(candidate)),
    ) ?? spot
  );
}

/** Returns a square with sides of `spaces` grid spaces, centred on the space that contains the point. */
export const computeSquareAt = (scene: Scene, point: Point, spaces: number): Box =>
  buildBoxAround(snapToSpace(scene, point), (spaces * scene.grid.size) / 2);
