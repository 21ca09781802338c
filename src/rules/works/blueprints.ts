// The blueprints that Dig In ships.
import { ADDON_IDS, unitOf, type Addon, type PriceUnit } from "./addons.js";
import type { Blueprint } from "./blueprint.js";

const SHIPPED = {
  foxhole: {
    form: "enclosure",
    art: "holes",
    dos: 2,
    hours: 2,
    capacity: 1,
    cover: 8,
    tests: { athletics: 0 },
    repeatable: true,
    bareHands: -20,
    addons: { "extra-capacity": 1, ablative: 1, concealment: 2, "half-time": 2 },
  },
  trench: {
    form: "line",
    art: "ditch",
    dos: 10,
    hours: 8,
    capacity: 5,
    cover: 12,
    tests: { athletics: 0 },
    repeatable: false,
    bareHands: null,
    addons: {
      "extra-capacity": 5,
      concealment: 4,
      "half-time": 4,
      sandbags: 1,
      wire: 1,
      "firing-step": 4,
      "grenade-sumps": 1,
    },
  },
  house: {
    form: "building",
    art: "lining",
    dos: 8,
    hours: 4,
    capacity: null,
    cover: null,
    tests: { "lore-tactica": 10, "lore-war": 0, technomat: 0, athletics: -10 },
    repeatable: false,
    bareHands: 0,
    addons: {
      "half-time": 2,
      sandbags: 1,
      wire: 1,
      "grenade-sumps": 1,
      "grenade-traps": 1,
      "firing-holes": 0,
      barricades: 0,
      "stairs-removed": 0,
      "observation-post": 0,
    },
  },
} satisfies Record<string, Blueprint>;

export type BlueprintId = keyof typeof SHIPPED;

export const BLUEPRINTS: Record<BlueprintId, Blueprint> = SHIPPED;

export const BLUEPRINT_IDS = Object.keys(SHIPPED) as readonly BlueprintId[];

/** The one that the builder opens on. */
export const FIRST_BLUEPRINT: BlueprintId = "trench";

interface AddonPrices {
  per: PriceUnit;
  /** On each blueprint that can have it. */
  dos: Partial<Record<BlueprintId, number>>;
}

function pricesOf(addon: Addon): AddonPrices {
  const offering = BLUEPRINT_IDS.filter((id) => addon in BLUEPRINTS[id].addons);
  return { per: unitOf(addon), dos: Object.fromEntries(offering.map((id) => [id, BLUEPRINTS[id].addons[addon]])) };
}

/** The same prices, by add-on. */
export const ADDONS = Object.fromEntries(ADDON_IDS.map((addon) => [addon, pricesOf(addon)])) as Record<
  Addon,
  AddonPrices
>;
