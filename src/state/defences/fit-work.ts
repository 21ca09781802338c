// This file fits one work of a defence to the grid of the scene that it is laid on.
import { getNextSpace, listAdjacentSpaces, snapToSpace } from "../../foundry/grid.js";
import { SHARPEST_TURN } from "../../geometry/course.js";
import { mapBearing, type Orientation } from "../../geometry/grid-mapping.js";
import {
  buildBoxAround,
  computeBounds,
  containsPoint,
  findNearest,
  getBoxCentre,
  isSamePoint,
  measureBearing,
  measureDistance,
  measureTurn,
  overlaps,
  type Point,
  type Ring,
} from "../../geometry/plane.js";
import { clamp, listOneTo } from "../../rules/arithmetic.js";
import { LIMITS } from "../../rules/limits.js";
import type { ZoneRole } from "../../rules/sitrep/presets.js";
import { isDrawable } from "../../rules/works/blueprint.js";
import { getBlueprint, getPlanSize, type Plan, removeBudget } from "../../rules/works/plan.js";
import type { DefenceWork, WorkSetUp } from "../../storage/defences/defence.js";
import type { AnchoredHazard } from "../../storage/works/entries.js";
import { computeFootprint, type Siting } from "../works/footprint.js";
import { anchorHazards } from "../works/hazard-anchors.js";
import { listStepsBetween, toRelativeSteps } from "../works/line-steps.js";
import { listWorkExtent, type Projection } from "./projection.js";

/** A fitted work has its place on the scene. One that has a free outline has no siting. */
export interface FittedWork {
  work: WorkSetUp;
  role: ZoneRole | undefined;
  siting: (Omit<Siting, "spot"> & { start: Point }) | undefined;
  outline: Ring[];
  hazards: AnchoredHazard[];
}

interface FittedShape {
  siting: FittedWork["siting"];
  /** This is set if the work has to become a line with corners, of this many spaces. */
  length?: number;
}

/** Lists the spaces of a line through these points. A space is skipped if the line would double back in it. */
function traceSpaces(scene: Scene, points: Point[]): Point[] {
  const spaces = points.slice(0, 1).map((point) => snapToSpace(scene, point));
  for (const point of points.slice(1)) {
    for (const degrees of listStepsBetween(scene, spaces.at(-1) ?? point, snapToSpace(scene, point))) {
      const [before, here = point] = [spaces.at(-2), spaces.at(-1)];
      if (before && Math.abs(measureTurn(measureBearing(before, here), degrees)) > SHARPEST_TURN) spaces.pop();
      const next = getNextSpace(scene, here, degrees);
      if (!isSamePoint(spaces.at(-1) ?? here, next)) spaces.push(next);
    }
  }
  return spaces;
}

/**
 * Ruling: a line that was drawn keeps its course, and so may gain or lose spaces. Any other keeps its length and its
 * price, and becomes a drawn line where it cannot run straight.
 */
function fitLine(scene: Scene, plan: Plan, points: Point[]): FittedShape {
  const [start = { x: 0, y: 0 }, ...others] = traceSpaces(scene, points);
  const course = others.map((space, index) => measureBearing(others[index - 1] ?? start, space));
  const isDrawn = plan.length !== undefined;
  const length = isDrawn ? clamp(course.length + 1, 2, LIMITS.length) : getPlanSize(removeBudget(plan)).length;
  const bearings = listOneTo(length - 1).map((step) => course[step - 1] ?? course.at(-1) ?? 0);
  const { direction, steps } = toRelativeSteps(scene, bearings);
  const staysStraight =
    !isDrawn && (steps.every((turn) => turn === 0) || !isDrawable(getBlueprint(plan)) || length > LIMITS.length);
  return staysStraight ? { siting: { start, direction } } : { siting: { start, direction, steps }, length };
}

const computeSitedOutline = (scene: Scene, plan: Plan, { start, ...siting }: NonNullable<FittedWork["siting"]>): Ring =>
  computeFootprint(scene, plan, { ...siting, spot: { ...start, elevation: 0 }, exact: true }).ring;

/** Chooses a block's top left space, so that its centre is as near as can be to this point. */
function fitBlock(scene: Scene, plan: Plan, centre: Point, direction: number): FittedShape {
  const getCentre = (start: Point): Point =>
    getBoxCentre(computeBounds(computeSitedOutline(scene, plan, { start, direction })));
  const [trial, trialCentre] = [snapToSpace(scene, centre), getCentre(centre)];
  const guess = snapToSpace(scene, { x: trial.x + centre.x - trialCentre.x, y: trial.y + centre.y - trialCentre.y });
  // A block of hexes has a different shape on every other row, so the neighbouring spaces are candidates too.
  const candidates = [guess, ...(scene.grid.isGridless ? [] : listAdjacentSpaces(scene, guess))];
  const start = findNearest(candidates, (space) => Math.round(measureDistance(getCentre(space), centre))) ?? guess;
  return { siting: { start, direction } };
}

/** A drawn line cannot have Extra capacity, and its further spaces cost as much as that add-on did. */
function toDrawnPlan(plan: Plan, length: number | undefined): Plan {
  if (length === undefined || length === plan.length) return plan;
  const addons = Object.entries(plan.addons ?? {}).filter(([addon]) => addon !== "extra-capacity");
  return { ...plan, length, ...(plan.addons && { addons: Object.fromEntries(addons) }) };
}

export function fitWork(
  scene: Scene,
  source: DefenceWork,
  projection: Projection,
  orientation: Orientation,
): FittedWork {
  const { shape, hazards, role, ...setUp } = source;
  const toPoint = projection.forPiece(listWorkExtent(source));
  function fitShape(): FittedShape {
    if (shape.kind === "outline") return { siting: undefined };
    if (shape.kind === "line") return fitLine(scene, setUp.plan, shape.spaces.map(toPoint));
    return fitBlock(scene, setUp.plan, toPoint(shape.centre), mapBearing(shape.direction, orientation));
  }
  const { siting, length } = fitShape();
  const work = {
    ...setUp,
    plan: toDrawnPlan(setUp.plan, length),
    ...(setUp.upgrade && { upgrade: toDrawnPlan(setUp.upgrade, length) }),
    ...(setUp.entrance !== undefined && { entrance: mapBearing(setUp.entrance, orientation) }),
  };
  const drawnRings = shape.kind === "outline" ? shape.rings.map((ring) => ring.map(toPoint)) : [];
  const outline = siting ? [computeSitedOutline(scene, work.plan, siting)] : drawnRings;
  const isInside = (hazard: Point): boolean =>
    shape.kind === "block"
      ? overlaps(computeBounds(listWorkExtent(source)), buildBoxAround(hazard, 0.5))
      : containsPoint(outline, toPoint(hazard));
  const wanted = hazards.map((hazard) => ({ kind: hazard.kind, point: toPoint(hazard), isInside: isInside(hazard) }));
  return { work, role, siting, outline, hazards: anchorHazards(scene, outline, wanted) };
}
