import { Refusal } from "../../../commands/refusal.js";
import { computeSpaceOutline, listGridDirections, snapToSpace } from "../../../foundry/grid.js";
import type { Spot } from "../../../foundry/versions.js";
import { buildBandOutline, isTangled } from "../../../geometry/course.js";
import { findNearest, measureTurn, type Point, type Ring } from "../../../geometry/plane.js";
import { LIMITS } from "../../../rules/limits.js";
import { listLineSpaces, type Siting } from "../../../state/works/footprint.js";
import { listStepsBetween, toRelativeSteps } from "../../../state/works/line-steps.js";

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
    const steps = legs.flat();
    return listLineSpaces(scene, { start: snapToSpace(scene, start), direction: 0, steps, capacity: steps.length + 1 });
  }

  get end(): Point {
    return this.spaces.at(-1) ?? this.start;
  }

  get siting(): Siting {
    return { spot: this.start, ...toRelativeSteps(this.scene, this.legs.flat()) };
  }

  get outline(): Ring {
    const { scene, spaces } = this;
    return spaces.length > 1 ? buildBandOutline(spaces, scene.grid.size) : computeSpaceOutline(scene, this.end);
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

  extendTo(corner: Point): LineDraft {
    return this.#withLeg(listStepsBetween(this.scene, this.end, snapToSpace(this.scene, corner)));
  }

  /**
   * Returns the line extended by one step. If a hex has no neighbour on that bearing, successive steps alternate
   * between the two nearest bearings.
   */
  stepTowards(towards: number): LineDraft {
    const last = this.legs.flat().at(-1);
    const measureDeviation = (degrees: number): number =>
      Math.abs(measureTurn(towards, degrees)) + (degrees === last ? 1 : 0);
    return this.#withLeg([findNearest(listGridDirections(this.scene), measureDeviation) ?? towards]);
  }

  /** Returns the line without its last corner, or undefined if the line has only its start. */
  get withoutLastCorner(): LineDraft | undefined {
    return this.legs.length > 0 ? new LineDraft(this.scene, this.start, this.legs.slice(0, -1)) : undefined;
  }
}
