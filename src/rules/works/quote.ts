import { sum } from "../arithmetic.js";
import { type Addon, getPriceUnit } from "./addons.js";
import { getUsualLength } from "./blueprint.js";
import { buildMaterials, countMaterial, listMaterialsIn, type Materials } from "./materials.js";
import {
  countSpools,
  countTraps,
  countWiredEntrances,
  getBlueprint,
  getPlanCapacity,
  hasAddon,
  haveSameBlueprint,
  listAvailableAddons,
  listTakenAddons,
  type Plan,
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

/**
 * Returns the plan's price without add-ons. Ruling: a drawn line costs its listed price, and each further space costs
 * its share of the price of Extra capacity. If the blueprint has no such add-on, the share is of the listed price.
 */
function computeBasePrice(plan: Plan): number {
  const blueprint = getBlueprint(plan);
  const usual = getUsualLength(blueprint);
  const extraSpaces = Math.max(0, (plan.length ?? usual) - usual);
  return blueprint.dos + Math.ceil((extraSpaces * (blueprint.addons["extra-capacity"] ?? blueprint.dos)) / usual);
}

/** Add-ons use these materials, so every quote lists them, even if it needs none. */
const ADDON_MATERIALS = ["sandbags", "wire", "grenades"];

export function quotePlan(plan: Plan): Quote {
  const { hours, materials = {} } = getBlueprint(plan);
  const capacity = getPlanCapacity(plan);
  const countBaseMaterial = (material: string): number =>
    Math.ceil(scaleToLength(plan, countMaterial(materials, material)));
  return {
    dos: computeBasePrice(plan) + sum(listTakenAddons(plan).map((addon) => computeAddonPrice(plan, addon))),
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

/** Returns whether `to` includes everything in `from`. Ruling: nothing that has been built can be taken away. */
export function isUpgrade(from: Plan, to: Plan): boolean {
  const entrances = countWiredEntrances(to);
  return (
    haveSameBlueprint(from, to) &&
    from.length === to.length &&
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
  return { ...after, dos: after.dos - before.dos, materials };
}

export interface AddonOffer {
  addon: Addon;
  dos: number;
}

/**
 * Lists what the surplus DoS can still buy, with each offer priced on its own. An offer is an add-on that is not yet
 * taken, two more traps, or wire at one more type of entrance.
 */
export function listAffordableAddons(plan: Plan, surplus: number): AddonOffer[] {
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
