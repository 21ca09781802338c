import { fail, isRecord, LIMITS, listOf, oneOf, record, whole, yesOrNo } from "../input.js";
import { ADDON_IDS, ADDONS, addonsOf, BLUEPRINT_IDS, BLUEPRINTS, type Addon, type BlueprintId } from "./blueprints.js";

export interface Plan {
  blueprint: BlueprintId;
  /** `"grenade-traps": 3`, `wire: { door: 2, window: 4 }`, and `true` for the rest. */
  addons?: Record<string, boolean | number | Record<string, number>>;
  /** A house needs it. */
  building?: { cover: number; capacity: number; attic?: boolean };
}

type Building = NonNullable<Plan["building"]>;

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
  const types = listOf("wire", Object.entries(wire), LIMITS.count);
  const counts = types.map(([type, count]) => [type, whole("wire", count, 0, LIMITS.count)] as const);
  return new Map(counts.filter(([, count]) => count > 0));
}

function readBuilding(building: Building): Required<Building> {
  const { cover, capacity, attic = false } = record("building", building);
  return {
    cover: whole("cover", cover, 0, LIMITS.cover),
    capacity: whole("capacity", capacity, 1, LIMITS.capacity),
    attic: yesOrNo("attic", attic),
  };
}

export function readPlan(plan: Plan): Design {
  const blueprint = oneOf("blueprint", record("plan", plan).blueprint, BLUEPRINT_IDS);
  const { cover, capacity } = BLUEPRINTS[blueprint];
  const { addons = {} } = plan;
  const building = plan.building === undefined ? undefined : readBuilding(plan.building);
  const design: Design = {
    blueprint,
    addons: new Set(),
    cover: cover ?? building?.cover ?? fail("needs-building"),
    capacity: capacity ?? building?.capacity ?? fail("needs-building"),
    traps: 0,
    entrances: new Map(),
  };

  for (const [name, value] of Object.entries<unknown>(record("addons", addons))) {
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

  if (design.addons.has("observation-post") && !building?.attic) fail("needs-attic");
  if (design.addons.has("extra-capacity")) design.capacity *= 2;
  return design;
}

export const hasAddon = (plan: Plan, addon: Addon): boolean =>
  readPlan(plan).addons.has(oneOf("addon", addon, ADDON_IDS));
