// This file finds the steps that take a line across the grid.
import { getNearestDirection, getNextSpace, listGridDirections } from "../../foundry/grid.js";
import {
  findNearest,
  measureBearing,
  measureDistance,
  measureDistanceToSegment,
  measureTurn,
  type Point,
} from "../../geometry/plane.js";
import { LIMITS } from "../../rules/limits.js";

/**
 * Lists the bearings of the steps from one space to another, keeping as close to a straight line as the grid allows.
 */
export function listStepsBetween(scene: Scene, from: Point, to: Point): number[] {
  const { size, isGridless } = scene.grid;
  const straight = measureBearing(from, to);
  if (isGridless) return new Array<number>(Math.round(measureDistance(from, to) / size)).fill(straight);
  const directions = listGridDirections(scene);
  const forwardDirections = directions.filter(
    (degrees) => Math.abs(measureTurn(straight, degrees)) < 360 / directions.length,
  );
  const steps: number[] = [];
  let here = from;
  while (measureDistance(here, to) > size / 2 && steps.length < LIMITS.length) {
    const last = here;
    const step =
      findNearest(forwardDirections, (degrees) =>
        measureDistanceToSegment(getNextSpace(scene, last, degrees), [from, to]),
      ) ?? straight;
    steps.push(step);
    here = getNextSpace(scene, last, step);
  }
  return steps;
}

/** Converts the bearings of a line's steps to its direction, and its steps relative to that. */
export function toRelativeSteps(scene: Scene, bearings: number[]): { direction: number; steps: number[] } {
  const direction = getNearestDirection(scene, bearings[0] ?? 0);
  return { direction, steps: bearings.map((degrees) => (degrees - direction + 360) % 360) };
}
