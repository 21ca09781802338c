// A hazard is stored by its anchor, so that it moves with its work. This file converts between anchors and points.
import { listAdjacentSpaces, snapToSpace } from "../../foundry/grid.js";
import {
  type Box,
  computeBounds,
  containsPoint,
  findNearest,
  isSamePoint,
  measureDistance,
  type Point,
  type Ring,
} from "../../geometry/plane.js";
import type { AnchoredHazard } from "../../storage/works/entries.js";
import type { Hazard } from "../../storage/works/record.js";

/**
 * Converts a point to a hazard's anchor: its position across (`u`) and down (`v`) its Region's bounds. Values from 0 to
 * 1 are fractions of the bounds, so that the hazard moves and stretches with them. Past either end the values count
 * spaces, so that wire stays at a trench's mouth.
 */
export function toHazardAnchor({ grid }: Scene, { x, y, width, height }: Box, point: Point): { u: number; v: number } {
  const convertAxis = (offset: number, length: number): number => {
    const inside = Math.min(length, Math.max(0, offset));
    return inside / (length || 1) + (offset - inside) / grid.size;
  };
  return { u: convertAxis(point.x - x, width), v: convertAxis(point.y - y, height) };
}

export function toHazardPoint(scene: Scene, { x, y, width, height }: Box, { u, v }: AnchoredHazard): Point {
  const convertAxis = (coordinate: number, length: number): number => {
    const inside = Math.min(1, Math.max(0, coordinate));
    return inside * length + (coordinate - inside) * scene.grid.size;
  };
  return snapToSpace(scene, { x: x + convertAxis(u, width), y: y + convertAxis(v, height) });
}

/** A hazard of a work that is being moved should go to `point`, and stay inside or outside the work as it was. */
interface MovingHazard {
  kind: Hazard["kind"];
  point: Point;
  isInside: boolean;
}

/** Gives each hazard a space of its own near its point, and anchors it to a work with this outline. */
export function anchorHazards<Moving extends MovingHazard>(
  scene: Scene,
  outline: Ring[],
  hazards: Moving[],
): (Moving & AnchoredHazard)[] {
  const placed: (Point & { kind: string })[] = [];
  return hazards.map((hazard) => {
    const { kind, point, isInside } = hazard;
    // Turning a work away from a diagonal can bring two hazards into one space, so neighbouring spaces are candidates
    // too.
    const spaces = [snapToSpace(scene, point), ...(scene.grid.isGridless ? [] : listAdjacentSpaces(scene, point))];
    const free = spaces.filter((space) => placed.every((other) => other.kind !== kind || !isSamePoint(other, space)));
    // A block of hexes has a different shape on every other row, so the nearest space may be on the wrong side.
    const onSameSide = free.filter((space) => containsPoint(outline, space) === isInside);
    const chosen =
      findNearest(onSameSide.length > 0 ? onSameSide : free, (space) => measureDistance(space, point)) ?? point;
    placed.push({ ...chosen, kind });
    return { ...hazard, ...toHazardAnchor(scene, computeBounds(outline.flat()), chosen) };
  });
}
