import { sum } from "../arithmetic.js";
import { ADDON_IDS, type Addon } from "./addons.js";
import { addonsOf, usualLength, type Blueprint, type OwnBlueprint, type Size } from "./blueprint.js";
import { BLUEPRINTS, type BlueprintId } from "./blueprints.js";

export interface Plan {
  blueprint: BlueprintId | OwnBlueprint;
  /** `"grenade-traps": 3`, `wire: { door: 2, window: 4 }`, and `true` for the rest. */
  addons?: Record<string, boolean | number | Record<string, number>>;
  /** For a blueprint that leaves its cover and capacity to the building. */
  building?: { cover: number; capacity: number; attic?: boolean };
  /** In spaces, for a line that is drawn at another length than its blueprint's. */
  length?: number;
}

export const blueprintOf = ({ blueprint }: Pick<Plan, "blueprint">): Blueprint =>
  typeof blueprint === "string" ? BLUEPRINTS[blueprint] : blueprint;

export const isBuilding = (plan: Plan): boolean => blueprintOf(plan).form === "building";

export const isWall = (plan: Plan): boolean => blueprintOf(plan).form === "wall";

/** A drawn line is as long as it was drawn, so it cannot have Extra capacity. */
export const addonsOpenTo = (plan: Plan): Addon[] =>
  addonsOf(blueprintOf(plan)).filter((addon) => addon !== "extra-capacity" || plan.length === undefined);

/** One of the blueprint's figures, in proportion to the length that is drawn. */
export function forLength(plan: Plan, figure: number): number {
  return plan.length === undefined ? figure : (figure * plan.length) / usualLength(blueprintOf(plan));
}

export function haveSameBlueprint({ blueprint: one }: Plan, { blueprint: other }: Plan): boolean {
  return typeof one === "object" && typeof other === "object" ? one.name === other.name : one === other;
}

/** How many entrances have wire, by type, leaving out the types with none. */
export function wiredEntrances({ addons }: Pick<Plan, "addons">): Map<string, number> {
  const counts = typeof addons?.wire === "object" ? Object.entries(addons.wire) : [];
  return new Map(counts.filter(([, count]) => count > 0));
}

export const spoolCount = (plan: Plan): number => sum([...wiredEntrances(plan).values()]);

export function trapCount({ addons }: Plan): number {
  const traps = addons?.["grenade-traps"];
  return typeof traps === "number" && traps > 0 ? traps : 0;
}

export const hasAddon = (plan: Plan, addon: Addon): boolean =>
  addon === "wire" ? wiredEntrances(plan).size > 0 : !!plan.addons?.[addon];

export const addonsTaken = (plan: Plan): Addon[] => ADDON_IDS.filter((addon) => hasAddon(plan, addon));

/** Before sandbags. */
export const bareCoverOf = (plan: Plan): number => blueprintOf(plan).cover ?? plan.building?.cover ?? 0;

export function capacityOf(plan: Plan): number {
  const listed = blueprintOf(plan).capacity ?? plan.building?.capacity ?? 1;
  return hasAddon(plan, "extra-capacity") ? 2 * listed : Math.ceil(forLength(plan, listed));
}

/** A building that has no size of its own is laid out as a block of so many spaces. */
export function sizeOf(plan: Plan): Size {
  const { size } = blueprintOf(plan);
  if (plan.length !== undefined || !size) return { length: plan.length ?? capacityOf(plan), width: 1 };
  return { ...size, length: hasAddon(plan, "extra-capacity") ? 2 * size.length : size.length };
}

/** No building work takes cover or room from a building, so a plan that does corrects what was typed. */
export function lessensBuilding({ building: before }: Plan, { building: after }: Plan): boolean {
  return !!before && !!after && (after.cover < before.cover || after.capacity < before.capacity);
}

/** What stands, with the building's figures as a plan that corrects them has them. */
export const standingFor = (built: Plan, plan: Plan): Plan =>
  lessensBuilding(built, plan) ? { ...built, building: plan.building } : built;
