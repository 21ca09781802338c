import { sum } from "../arithmetic.js";
import { type Addon, getPriceUnit } from "./addons.js";
import { buildMaterials, countMaterial, listMaterialsIn, type Materials } from "./materials.js";
import {
  computeBarePrice,
  countSpools,
  countTraps,
  countWiredEntrances,
  getBlueprint,
  getPlanCapacity,
  hasAddon,
  haveSameBlueprint,
  isPartialPlan,
  listAvailableAddons,
  listTakenAddons,
  type Plan,
  removeBudget,
  scaleToLength,
} from "./plan.js";

export interface Quote {
  dos: number;
  /** One shift takes this many hours. */
  hours: number;
  capacity: number;
  materials: Materials;
}

/** Counts the sandbags that a work needs: two for every five of its capacity. Ruling: a part of five counts as five. */
const countSandbags = (capacity: number): number => 2 * Math.ceil(capacity / 5);

const getListedPrice = (plan: Plan, addon: Addon): number => getBlueprint(plan).addons[addon] ?? 0;

function computeAddonPrice(plan: Plan, addon: Addon): number {
  const units = {
    work: 1,
    bag: countSandbags(getPlanCapacity(plan)),
    "entrance-type": countWiredEntrances(plan).size,
    "two-traps": Math.ceil(countTraps(plan) / 2),
  };
  return units[getPriceUnit(addon)] * getListedPrice(plan, addon);
}

/** Add-ons use these materials, so every quote lists them, even if it needs none. */
const ADDON_MATERIALS = ["sandbags", "wire", "grenades"];

function quoteWholePlan(plan: Plan): Quote {
  const { hours, materials = {} } = getBlueprint(plan);
  const capacity = getPlanCapacity(plan);
  const countBaseMaterial = (material: string): number =>
    Math.ceil(scaleToLength(plan, countMaterial(materials, material)));
  return {
    dos: computeBarePrice(plan) + sum(listTakenAddons(plan).map((addon) => computeAddonPrice(plan, addon))),
    hours: hasAddon(plan, "half-time") ? hours / 2 : hours,
    capacity,
    materials: {
      sandbags: countBaseMaterial("sandbags") + (hasAddon(plan, "sandbags") ? countSandbags(capacity) : 0),
      wire: countBaseMaterial("wire") + countSpools(plan),
      grenades: countBaseMaterial("grenades") + countTraps(plan),
      ...buildMaterials(
        listMaterialsIn(materials).filter((material) => !ADDON_MATERIALS.includes(material)),
        countBaseMaterial,
      ),
    },
  };
}

/** Ruling: a partial plan uses the same share of its materials as it pays of its price, rounded up. */
export function quotePlan(plan: Plan): Quote {
  const { budget } = plan;
  if (budget === undefined) return quoteWholePlan(plan);
  const { hours, materials } = quoteWholePlan(removeBudget(plan));
  const countShare = (material: string): number =>
    Math.ceil((countMaterial(materials, material) * budget) / computeBarePrice(plan));
  return {
    dos: budget,
    hours,
    capacity: getPlanCapacity(plan),
    materials: isPartialPlan(plan) ? buildMaterials(Object.keys(materials), countShare) : materials,
  };
}

/** Returns whether `to` includes everything in `from`. Ruling: nothing that has been built can be taken away. */
export function isUpgrade(from: Plan, to: Plan): boolean {
  const entrances = countWiredEntrances(to);
  return (
    haveSameBlueprint(from, to) &&
    from.length === to.length &&
    (!isPartialPlan(to) || (isPartialPlan(from) && to.budget >= from.budget)) &&
    getPlanCapacity(to) >= getPlanCapacity(from) &&
    countTraps(to) >= countTraps(from) &&
    listTakenAddons(from).every((addon) => hasAddon(to, addon)) &&
    [...countWiredEntrances(from)].every(([type, count]) => (entrances.get(type) ?? 0) >= count)
  );
}

/** Ruling: an upgrade costs the difference in DoS and materials, and takes a further shift. */
export function quotePlanUpgrade(from: Plan, to: Plan): Quote {
  const before = quotePlan(from);
  const after = quotePlan(to);
  const materials = buildMaterials(
    Object.keys(after.materials),
    (material) => countMaterial(after.materials, material) - countMaterial(before.materials, material),
  );
  // A work that was settled for less may have paid towards an add-on that was dearer than this one.
  return { ...after, dos: Math.max(0, after.dos - before.dos), materials };
}

/** A job leads to `plan` from the plan that is already built, if there is one. */
export interface PlanChange {
  from: Plan | null;
  plan: Plan;
}

export const quotePlanChange = ({ from, plan }: PlanChange): Quote =>
  from ? quotePlanUpgrade(from, plan) : quotePlan(plan);

export interface AddonOffer {
  addon: Addon;
  dos: number;
}

/**
 * Lists what the surplus DoS can still buy, with each offer priced on its own. An offer is an add-on that is not yet
 * taken, two more traps, or wire at one more type of entrance.
 */
export function listAffordableAddons(plan: Plan, surplus: number): AddonOffer[] {
  // A plan that is cut down spends its surplus on more of itself, as it is finished.
  if (plan.budget !== undefined) return [];
  const offers = listAvailableAddons(plan).map((addon) => {
    const listed = getListedPrice(plan, addon);
    const isCounted = getPriceUnit(addon) === "entrance-type" || getPriceUnit(addon) === "two-traps";
    if (isCounted || listed === 0) return { addon, dos: listed };
    // More capacity needs more sandbags, so an add-on can cost more than its listed price. An add-on that is already
    // taken comes to 0 here, and is filtered out below.
    return { addon, dos: quotePlan({ ...plan, addons: { ...plan.addons, [addon]: true } }).dos - quotePlan(plan).dos };
  });
  return offers.filter(({ dos }) => dos > 0 && dos <= surplus);
}
