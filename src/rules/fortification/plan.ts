import { fail, isRecord, LIMITS, oneOf, record, whole, yesOrNo } from "../input.js";
import { ADDON_IDS, ADDONS, addonsOf, BLUEPRINT_IDS, BLUEPRINTS, type Addon, type BlueprintId } from "./blueprints.js";

export interface Plan {
  blueprint: BlueprintId;
  /** `"grenade-traps": 3`, `wire: { door: 2, window: 4 }`, and `true` for the rest. */
  addons?: Record<string, boolean | number | Record<string, number>>;
  /** A house needs it. */
  building?: { cover: number; capacity: number; attic?: boolean };
}

/** A plan that has been checked. */
export interface Design {
  blueprint: BlueprintId;
  addons: Set<Addon>;
  /** Before sandbags. */
  cover: number;
  capacity: number;
  traps: number;
  /** By type, leaving out those with none. */
  entrances: Map<string, number>;
}

function entrancesOf(wire: unknown): Map<string, number> {
  if (!isRecord(wire)) fail("wrong-kind", { field: "wire" });
  const counts = Object.entries(wire).map(([type, count]) => [type, whole("wire", count, 0, LIMITS.count)] as const);
  return new Map(counts.filter(([, count]) => count > 0));
}

export function readPlan(plan: Plan): Design {
  const blueprint = oneOf("blueprint", record("plan", plan).blueprint, BLUEPRINT_IDS);
  const { cover, capacity } = BLUEPRINTS[blueprint];
  const building = (): NonNullable<Plan["building"]> => record("building", plan.building ?? fail("needs-building"));
  const design: Design = {
    blueprint,
    addons: new Set(),
    cover: cover ?? whole("cover", building().cover, 0, LIMITS.cover),
    capacity: capacity ?? whole("capacity", building().capacity, 1, LIMITS.capacity),
    traps: 0,
    entrances: new Map(),
  };

  for (const [name, value] of Object.entries<unknown>(record("addons", plan.addons ?? {}))) {
    const addon = oneOf("addon", name, ADDON_IDS);
    if (value === false || value === 0 || value === undefined) continue;
    if (ADDONS[addon].per === "entrance-type") {
      design.entrances = entrancesOf(value);
      if (design.entrances.size === 0) continue;
    } else if (ADDONS[addon].per === "two-traps") design.traps = whole(addon, value, 0, LIMITS.count);
    else yesOrNo(addon, value);
    if (!addonsOf(blueprint).includes(addon)) fail("no-such-addon", { addon, blueprint });
    design.addons.add(addon);
  }

  const attic = blueprint === "house" && yesOrNo("attic", building().attic ?? false);
  if (design.addons.has("observation-post") && !attic) fail("needs-attic");
  if (design.addons.has("extra-capacity")) design.capacity *= 2;
  return design;
}

export const hasAddon = (plan: Plan, addon: Addon): boolean => readPlan(plan).addons.has(addon);
