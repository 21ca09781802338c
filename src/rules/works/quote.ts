import { sum } from "../arithmetic.js";
import { byMaterial, type Materials } from "../preparation/stores.js";
import { unitOf, type Addon } from "./addons.js";
import { usualLength, type Material } from "./blueprint.js";
import {
  addonsOpenTo,
  addonsTaken,
  blueprintOf,
  capacityOf,
  forLength,
  hasAddon,
  haveSameBlueprint,
  spoolCount,
  trapCount,
  wiredEntrances,
  type Plan,
} from "./plan.js";

export interface Quote {
  dos: number;
  /** One shift takes this many hours. */
  hours: number;
  capacity: number;
  materials: Materials;
}

/** Counts the sandbags that a work needs: two for every five of its capacity. Ruling: a part of five counts as five. */
const bagsFor = (capacity: number): number => 2 * Math.ceil(capacity / 5);

const listedPrice = (plan: Plan, addon: Addon): number => blueprintOf(plan).addons[addon] ?? 0;

function priceOf(plan: Plan, addon: Addon): number {
  const units = {
    work: 1,
    bag: bagsFor(capacityOf(plan)),
    "entrance-type": wiredEntrances(plan).size,
    "two-traps": Math.ceil(trapCount(plan) / 2),
  };
  return units[unitOf(addon)] * listedPrice(plan, addon);
}

/**
 * Returns the plan's price without add-ons. Ruling: a drawn line costs its listed price, and each further space costs
 * its share of the price of Extra capacity. If the blueprint has no such add-on, the share is of the listed price.
 */
function priceOfLength(plan: Plan): number {
  const blueprint = blueprintOf(plan);
  const usual = usualLength(blueprint);
  const extraSpaces = Math.max(0, (plan.length ?? usual) - usual);
  return blueprint.dos + Math.ceil((extraSpaces * (blueprint.addons["extra-capacity"] ?? blueprint.dos)) / usual);
}

export function quote(plan: Plan): Quote {
  const { hours, materials } = blueprintOf(plan);
  const capacity = capacityOf(plan);
  const countBaseMaterial = (material: Material): number => Math.ceil(forLength(plan, materials?.[material] ?? 0));
  return {
    dos: priceOfLength(plan) + sum(addonsTaken(plan).map((addon) => priceOf(plan, addon))),
    hours: hasAddon(plan, "half-time") ? hours / 2 : hours,
    capacity,
    materials: {
      sandbags: countBaseMaterial("sandbags") + (hasAddon(plan, "sandbags") ? bagsFor(capacity) : 0),
      wire: countBaseMaterial("wire") + spoolCount(plan),
      grenades: countBaseMaterial("grenades") + trapCount(plan),
    },
  };
}

/** Returns whether `to` includes everything in `from`. Ruling: nothing that has been built can be taken away. */
export function isUpgrade(from: Plan, to: Plan): boolean {
  const entrances = wiredEntrances(to);
  return (
    haveSameBlueprint(from, to) &&
    from.length === to.length &&
    capacityOf(to) >= capacityOf(from) &&
    trapCount(to) >= trapCount(from) &&
    addonsTaken(from).every((addon) => hasAddon(to, addon)) &&
    [...wiredEntrances(from)].every(([type, count]) => (entrances.get(type) ?? 0) >= count)
  );
}

/** Ruling: an upgrade costs the difference in DoS and materials, and takes a further shift. */
export function quoteUpgrade(from: Plan, to: Plan): Quote {
  const before = quote(from);
  const after = quote(to);
  const materials = byMaterial((material) => after.materials[material] - before.materials[material]);
  return { ...after, dos: after.dos - before.dos, materials };
}

export interface Offer {
  addon: Addon;
  dos: number;
}

/**
 * Lists what the surplus DoS can still buy, with each offer priced on its own. An offer is an add-on that is not yet
 * taken, two more traps, or wire at one more type of entrance.
 */
export function affordable(plan: Plan, surplus: number): Offer[] {
  const offers = addonsOpenTo(plan).map((addon) => {
    const listed = listedPrice(plan, addon);
    const isCounted = unitOf(addon) === "entrance-type" || unitOf(addon) === "two-traps";
    if (isCounted || listed === 0) return { addon, dos: listed };
    // More capacity needs more sandbags, so an add-on can cost more than its listed price. An add-on that is already
    // taken comes to 0 here, and is filtered out below.
    return { addon, dos: quote({ ...plan, addons: { ...plan.addons, [addon]: true } }).dos - quote(plan).dos };
  });
  return offers.filter(({ dos }) => dos > 0 && dos <= surplus);
}
