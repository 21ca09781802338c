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
  /** Of one shift. */
  hours: number;
  capacity: number;
  materials: Materials;
}

/** Two for every five that it holds. Ruling: a part of five counts as five. */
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

/** Ruling: a drawn line costs its listed price, and for each further space a share of Extra capacity, or else of that price. */
function priceOfLength(plan: Plan): number {
  const blueprint = blueprintOf(plan);
  const usual = usualLength(blueprint);
  const further = Math.max(0, (plan.length ?? usual) - usual);
  return blueprint.dos + Math.ceil((further * (blueprint.addons["extra-capacity"] ?? blueprint.dos)) / usual);
}

export function quote(plan: Plan): Quote {
  const { hours, materials } = blueprintOf(plan);
  const capacity = capacityOf(plan);
  const own = (material: Material): number => Math.ceil(forLength(plan, materials?.[material] ?? 0));
  return {
    dos: priceOfLength(plan) + sum(addonsTaken(plan).map((addon) => priceOf(plan, addon))),
    hours: hasAddon(plan, "half-time") ? hours / 2 : hours,
    capacity,
    materials: {
      sandbags: own("sandbags") + (hasAddon(plan, "sandbags") ? bagsFor(capacity) : 0),
      wire: own("wire") + spoolCount(plan),
      grenades: own("grenades") + trapCount(plan),
    },
  };
}

/** Ruling: nothing that stands can be taken away. */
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

/** Ruling: the difference in DoS and materials, and a further shift. */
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

/** What a surplus can still buy, each on its own: an add-on not yet taken, two more traps, one more type of entrance. */
export function affordable(plan: Plan, surplus: number): Offer[] {
  const offers = addonsOpenTo(plan).map((addon) => {
    const listed = listedPrice(plan, addon);
    const isCounted = unitOf(addon) === "entrance-type" || unitOf(addon) === "two-traps";
    if (isCounted || listed === 0) return { addon, dos: listed };
    // More room needs more sandbags, so the listed price is not always the whole of it. One already taken adds 0.
    return { addon, dos: quote({ ...plan, addons: { ...plan.addons, [addon]: true } }).dos - quote(plan).dos };
  });
  return offers.filter(({ dos }) => dos > 0 && dos <= surplus);
}
