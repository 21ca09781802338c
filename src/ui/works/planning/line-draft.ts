import { Refusal } from "../../../commands/refusal.js";
import { directionsOf, nearestDirection, snap, spaceOutline, stepOn } from "../../../foundry/grid.js";
import type { Spot } from "../../../foundry/versions.js";
import { bandAlong, isTangled } from "../../../geometry/course.js";
import {
  bearing,
  distance,
  distanceToSegment,
  nearest,
  turnBetween,
  type Point,
  type Ring,
} from "../../../geometry/plane.js";
import { LIMITS } from "../../../rules/limits.js";
import { spacesAlong, type Siting } from "../../../state/works/footprint.js";

/**
 * Lists the bearings of the steps from one space to another, keeping as close to a straight line as the grid allows.
 */
function stepsBetween(scene: Scene, from: Point, to: Point): number[] {
  const { size, isGridless } = scene.grid;
  const straight = bearing(from, to);
  if (isGridless) return new Array<number>(Math.round(distance(from, to) / size)).fill(straight);
  const directions = directionsOf(scene);
  const forwardDirections = directions.filter(
    (degrees) => Math.abs(turnBetween(straight, degrees)) < 360 / directions.length,
  );
  const steps: number[] = [];
  let here = from;
  while (distance(here, to) > size / 2 && steps.length < LIMITS.length) {
    const last = here;
    const step =
      nearest(forwardDirections, (degrees) => distanceToSegment(stepOn(scene, last, degrees), [from, to])) ?? straight;
    steps.push(step);
    here = stepOn(scene, last, step);
  }
  return steps;
}

/**
 * A line draft is the part of a line that has been drawn so far. Each of its legs lists the bearings of the steps that
 * lead to one corner.
 */
export class LineDraft {
  constructor(
    readonly scene: Scene,
    readonly start: Spot,
    readonly legs: number[][] = [],
  ) {}

  get spaces(): Point[] {
    const { scene, start, legs } = this;
    return spacesAlong(scene, { start: snap(scene, start), direction: 0, steps: legs.flat(), capacity: 0 });
  }

  get end(): Point {
    return this.spaces.at(-1) ?? this.start;
  }

  get siting(): Siting {
    const bearings = this.legs.flat();
    const direction = nearestDirection(this.scene, bearings[0] ?? 0);
    return { spot: this.start, direction, steps: bearings.map((degrees) => (degrees - direction + 360) % 360) };
  }

  get outline(): Ring {
    const { scene, spaces } = this;
    return spaces.length > 1 ? bandAlong(spaces, scene.grid.size) : spaceOutline(scene, this.end);
  }

  /** Returns the reason why the line cannot be built as it is, or null if it can. */
  get fault(): Refusal | null {
    const { spaces } = this;
    if (spaces.length > LIMITS.length) return new Refusal("line-too-long", { limit: LIMITS.length });
    return spaces.length > 1 && isTangled(spaces, this.scene.grid.size) ? new Refusal("tangled") : null;
  }

  #withLeg(leg: number[]): LineDraft {
    return leg.length > 0 ? new LineDraft(this.scene, this.start, [...this.legs, leg]) : this;
  }

  to(corner: Point): LineDraft {
    return this.#withLeg(stepsBetween(this.scene, this.end, snap(this.scene, corner)));
  }

  /**
   * Returns the line extended by one step. If a hex has no neighbour on that bearing, successive steps alternate
   * between the two nearest bearings.
   */
  stepped(towards: number): LineDraft {
    const last = this.legs.flat().at(-1);
    const measureDeviation = (degrees: number): number =>
      Math.abs(turnBetween(towards, degrees)) + (degrees === last ? 1 : 0);
    return this.#withLeg([nearest(directionsOf(this.scene), measureDeviation) ?? towards]);
  }

  /** Returns the line without its last corner, or undefined if the line has only its start. */
  get shortened(): LineDraft | undefined {
    return this.legs.length > 0 ? new LineDraft(this.scene, this.start, this.legs.slice(0, -1)) : undefined;
  }
}
