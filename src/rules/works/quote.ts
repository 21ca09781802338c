import { fail, sum, whole } from "../input.js";
import { ADDONS, addonsOf, BLUEPRINTS, type Addon } from "./blueprints.js";
import { readPlan, type Design, type Plan } from "./plan.js";

export interface Quote {
  dos: number;
  /** Of one shift. */
  hours: number;
  capacity: number;
  materials: { sandbags: number; wire: number; grenades: number };
}

/** Two for every five that it holds. Ruling: a part of five counts as five. */
const bagsFor = (capacity: number): number => 2 * Math.ceil(capacity / 5);

function priceOf(design: Design, addon: Addon): number {
  const { per, dos } = ADDONS[addon];
  const units = {
    work: 1,
    bag: bagsFor(design.capacity),
    "entrance-type": design.entrances.size,
    "two-traps": Math.ceil(design.traps / 2),
  };
  return units[per] * (dos[design.blueprint] ?? 0);
}

export function quote(plan: Plan): Quote {
  const design = readPlan(plan);
  const { addons, capacity } = design;
  const { dos, hours } = BLUEPRINTS[design.blueprint];
  return {
    dos: dos + sum([...addons].map((addon) => priceOf(design, addon))),
    hours: addons.has("half-time") ? hours / 2 : hours,
    capacity,
    materials: {
      sandbags: addons.has("sandbags") ? bagsFor(capacity) : 0,
      wire: sum([...design.entrances.values()]),
      grenades: design.traps,
    },
  };
}

/** Ruling: the difference in DoS and materials, and a further shift. Nothing that stands can be taken away. */
export function quoteUpgrade(from: Plan, to: Plan): Quote {
  const [was, is] = [readPlan(from), readPlan(to)];
  const keeps =
    is.blueprint === was.blueprint &&
    is.capacity >= was.capacity &&
    is.traps >= was.traps &&
    is.addons.size === new Set([...is.addons, ...was.addons]).size &&
    [...was.entrances].every(([type, count]) => (is.entrances.get(type) ?? 0) >= count);
  if (!keeps) fail("not-an-upgrade");
  const [before, after] = [quote(from), quote(to)];
  const more = (material: keyof Quote["materials"]): number => after.materials[material] - before.materials[material];
  const materials = { sandbags: more("sandbags"), wire: more("wire"), grenades: more("grenades") };
  return { ...after, dos: after.dos - before.dos, materials };
}

/** What a surplus can still buy, each on its own: an add-on not yet taken, two more traps, one more type of entrance. */
export function affordable(plan: Plan, surplus: number): { addon: Addon; dos: number }[] {
  const { blueprint } = readPlan(plan);
  whole("surplus", surplus, 0, Infinity);
  const offers = addonsOf(blueprint).map((addon) => {
    const { per, dos } = ADDONS[addon];
    const listed = dos[blueprint] ?? 0;
    if (per === "entrance-type" || per === "two-traps" || listed === 0) return { addon, dos: listed };
    // More room needs more sandbags, so the listed price is not always the whole of it. One already taken adds 0.
    return { addon, dos: quote({ ...plan, addons: { ...plan.addons, [addon]: true } }).dos - quote(plan).dos };
  });
  return offers.filter(({ dos }) => dos > 0 && dos <= surplus);
}
