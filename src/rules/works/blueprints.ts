import type { Skill } from "../dice/skills.js";
import { oneOf } from "../input.js";

export const BLUEPRINT_IDS = ["foxhole", "trench", "house"] as const;
export type BlueprintId = (typeof BLUEPRINT_IDS)[number];

export interface Blueprint {
  dos: number;
  /** Of one shift. */
  hours: number;
  /** Null where the building decides. */
  capacity: number | null;
  cover: number | null;
  /** The tests that build it, with their modifiers. */
  tests: Partial<Record<Skill, number>>;
  repeatable: boolean;
  /** The modifier without tools; null where it cannot be built without them. */
  bareHands: number | null;
}

export const BLUEPRINTS: Record<BlueprintId, Blueprint> = {
  foxhole: { dos: 2, hours: 2, capacity: 1, cover: 8, tests: { athletics: 0 }, repeatable: true, bareHands: -20 },
  trench: { dos: 10, hours: 8, capacity: 5, cover: 12, tests: { athletics: 0 }, repeatable: false, bareHands: null },
  house: {
    dos: 8,
    hours: 4,
    capacity: null,
    cover: null,
    tests: { "lore-tactica": 10, "lore-war": 0, technomat: 0, athletics: -10 },
    repeatable: false,
    bareHands: 0,
  },
};

export const ADDON_IDS = [
  "extra-capacity",
  "ablative",
  "concealment",
  "half-time",
  "sandbags",
  "wire",
  "firing-step",
  "grenade-sumps",
  "grenade-traps",
  "firing-holes",
  "barricades",
  "stairs-removed",
  "observation-post",
] as const;
export type Addon = (typeof ADDON_IDS)[number];

/** `dos` is the price on each blueprint that can have it, and `per` what that price buys. */
export const ADDONS: Record<
  Addon,
  { per: "work" | "bag" | "entrance-type" | "two-traps"; dos: Partial<Record<BlueprintId, number>> }
> = {
  "extra-capacity": { per: "work", dos: { foxhole: 1, trench: 5 } },
  ablative: { per: "work", dos: { foxhole: 1 } },
  concealment: { per: "work", dos: { foxhole: 2, trench: 4 } },
  "half-time": { per: "work", dos: { foxhole: 2, trench: 4, house: 2 } },
  sandbags: { per: "bag", dos: { trench: 1, house: 1 } },
  wire: { per: "entrance-type", dos: { trench: 1, house: 1 } },
  "firing-step": { per: "work", dos: { trench: 4 } },
  "grenade-sumps": { per: "work", dos: { trench: 1, house: 1 } },
  "grenade-traps": { per: "two-traps", dos: { house: 1 } },
  "firing-holes": { per: "work", dos: { house: 0 } },
  barricades: { per: "work", dos: { house: 0 } },
  "stairs-removed": { per: "work", dos: { house: 0 } },
  "observation-post": { per: "work", dos: { house: 0 } },
};

export function addonsOf(blueprint: BlueprintId): Addon[] {
  oneOf("blueprint", blueprint, BLUEPRINT_IDS);
  return ADDON_IDS.filter((id) => blueprint in ADDONS[id].dos);
}

export const SUMP_METRES = 2;
export const TRAP_MODIFIER = -10;
export const WIRE_MOVEMENT_COST = 2;
