import { sum } from "../arithmetic.js";
import { type Addon, ADDON_IDS } from "./addons.js";
import {
  type Blueprint,
  getUsualLength,
  isDrawable,
  listBlueprintAddons,
  listFreeOptions,
  type OwnBlueprint,
  type Size,
} from "./blueprint.js";
import { type BlueprintId, BLUEPRINTS } from "./blueprints.js";

export interface Plan {
  blueprint: BlueprintId | OwnBlueprint;
  /**
   * Traps take a count (`"grenade-traps": 3`), and wire takes a count for each type of entrance
   * (`wire: { door: 2, window: 4 }`). Every other add-on takes `true`.
   */
  addons?: Record<string, boolean | number | Record<string, number>>;
  /** The building supplies the cover and capacity for a blueprint that has none of its own. */
  building?: { cover: number; capacity: number; attic?: boolean };
  /** The length is in spaces. It is set for a line that is drawn at a different length from its blueprint's. */
  length?: number;
  /** A plan with a budget is cut down to what that many DoS pay for, and costs exactly that. See `cutPlan`. */
  budget?: number;
}

export const getBlueprint = ({ blueprint }: Pick<Plan, "blueprint">): Blueprint =>
  typeof blueprint === "string" ? BLUEPRINTS[blueprint] : blueprint;

export const isBuilding = (plan: Plan): boolean => getBlueprint(plan).form === "building";

export const isWall = (plan: Plan): boolean => getBlueprint(plan).form === "wall";

/** Lists the add-ons that the plan may take. A drawn line has a fixed length, so it cannot have Extra capacity. */
export const listAvailableAddons = (plan: Plan): Addon[] =>
  listBlueprintAddons(getBlueprint(plan)).filter((addon) => addon !== "extra-capacity" || plan.length === undefined);

/** Scales one of the blueprint's figures in proportion to the length that was drawn. */
export function scaleToLength(plan: Plan, figure: number): number {
  return plan.length === undefined ? figure : (figure * plan.length) / getUsualLength(getBlueprint(plan));
}

export function haveSameBlueprint({ blueprint: first }: Plan, { blueprint: second }: Plan): boolean {
  return typeof first === "object" && typeof second === "object" ? first.name === second.name : first === second;
}

/** Counts the entrances that have wire, keyed by type of entrance. Types with no wire are left out. */
export function countWiredEntrances({ addons }: Pick<Plan, "addons">): Map<string, number> {
  const counts = typeof addons?.wire === "object" ? Object.entries(addons.wire) : [];
  return new Map(counts.filter(([, count]) => count > 0));
}

export const countSpools = (plan: Plan): number => sum([...countWiredEntrances(plan).values()]);

export function countTraps({ addons }: Plan): number {
  const traps = addons?.["grenade-traps"];
  return typeof traps === "number" && traps > 0 ? traps : 0;
}

export const hasAddon = (plan: Plan, addon: Addon): boolean =>
  addon === "wire" ? countWiredEntrances(plan).size > 0 : !!plan.addons?.[addon];

export const listTakenAddons = (plan: Plan): Addon[] => ADDON_IDS.filter((addon) => hasAddon(plan, addon));

/**
 * Returns the plan's price without add-ons. Ruling: a drawn line costs its listed price, and each further space costs
 * its share of the price of Extra capacity. If the blueprint has no such add-on, the share is of the listed price.
 */
export function computeBarePrice(plan: Plan): number {
  const blueprint = getBlueprint(plan);
  const usual = getUsualLength(blueprint);
  const extraSpaces = Math.max(0, (plan.length ?? usual) - usual);
  return blueprint.dos + Math.ceil((extraSpaces * (blueprint.addons["extra-capacity"] ?? blueprint.dos)) / usual);
}

export function removeBudget(plan: Plan): Plan {
  const whole = { ...plan };
  delete whole.budget;
  return whole;
}

/** A plan is partial if its budget does not meet the bare price, so that only a share of the work is built. */
export const isPartialPlan = (plan: Plan): plan is Plan & { budget: number } =>
  plan.budget !== undefined && plan.budget < computeBarePrice(plan);

/**
 * A plan's measure is the quantity that shrinks if the plan is partial: its length, its number of mines, its number of
 * free options, or its strength, which is its cover and its hit points.
 */
type PlanMeasure = "length" | "mines" | "options" | "strength";

export function getPlanMeasure(plan: Plan): PlanMeasure {
  const blueprint = getBlueprint(plan);
  if (isDrawable(blueprint) && (plan.length ?? getUsualLength(blueprint)) > 1) return "length";
  if (blueprint.mines) return "mines";
  return listFreeOptions(blueprint).length > 0 ? "options" : "strength";
}

/** Returns the share of a figure that a partial plan pays for, rounded down, if the plan is cut in that measure. */
export const scaleToBudget = (plan: Plan, measure: PlanMeasure, figure: number): number =>
  isPartialPlan(plan) && getPlanMeasure(plan) === measure
    ? Math.floor((figure * plan.budget) / computeBarePrice(plan))
    : figure;

/** Returns the plan's cover before sandbags are added. */
export const getBareCover = (plan: Plan): number =>
  scaleToBudget(plan, "strength", getBlueprint(plan).cover ?? plan.building?.cover ?? 0);

export const countMines = (plan: Plan): number => scaleToBudget(plan, "mines", getBlueprint(plan).mines?.count ?? 0);

function getWholeCapacity(plan: Plan): number {
  const listed = getBlueprint(plan).capacity ?? plan.building?.capacity ?? 1;
  return hasAddon(plan, "extra-capacity") ? 2 * listed : Math.ceil(scaleToLength(plan, listed));
}

function getWholeSize(plan: Plan): Size {
  const { size } = getBlueprint(plan);
  if (plan.length !== undefined || !size) return { length: plan.length ?? getWholeCapacity(plan), width: 1 };
  return { ...size, length: hasAddon(plan, "extra-capacity") ? 2 * size.length : size.length };
}

/**
 * Returns the plan's size in spaces. For a building with no size of its own, the length is the number of spaces in the
 * block that it is laid out as.
 */
export function getPlanSize(plan: Plan): Size {
  const { length, width } = getWholeSize(plan);
  return { length: scaleToBudget(plan, "length", length), width };
}

export const getPlanCapacity = (plan: Plan): number =>
  isPartialPlan(plan)
    ? Math.ceil((getWholeCapacity(plan) * getPlanSize(plan).length) / getWholeSize(plan).length)
    : getWholeCapacity(plan);

/**
 * Returns whether the second plan gives the building less cover or capacity than the first. Construction never reduces
 * either, so such a plan must be correcting figures that were typed earlier.
 */
export function lessensBuilding({ building: before }: Plan, { building: after }: Plan): boolean {
  return !!before && !!after && (after.cover < before.cover || after.capacity < before.capacity);
}

/** Returns the built plan. If `plan` corrects the building's figures, the result has the corrected figures. */
export const correctBuiltPlan = (built: Plan, plan: Plan): Plan =>
  lessensBuilding(built, plan) ? { ...built, building: plan.building } : built;
