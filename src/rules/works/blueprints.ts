// This file defines the blueprints that Dig In ships.
import { type Addon, ADDON_IDS, getPriceUnit, type PriceUnit } from "./addons.js";
import type { Blueprint } from "./blueprint.js";

/** These blueprints come from greendoor's published rules. */
const GREENDOOR_BLUEPRINTS = {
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
    // The figures for a barricade are Dig In's own.
    hp: 20,
    armour: 2,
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

/** No prices are published for these blueprints, so the figures are Dig In's own. */
const DIG_IN_BLUEPRINTS = {
  "sandbag-wall": {
    form: "wall",
    art: "bags",
    size: { length: 3, width: 1 },
    dos: 4,
    hours: 2,
    materials: { sandbags: 3 },
    capacity: 0,
    cover: 8,
    hp: 10,
    armour: 2,
    tests: { athletics: 0 },
    repeatable: true,
    bareHands: -20,
    addons: { concealment: 2, "half-time": 2 },
  },
  bunker: {
    form: "enclosure",
    art: "bunker",
    size: { length: 2, width: 2 },
    dos: 20,
    hours: 16,
    capacity: 4,
    cover: 16,
    concealment: -20,
    hp: 40,
    armour: 8,
    blocks: "movement",
    tests: { athletics: 0 },
    repeatable: true,
    bareHands: null,
    addons: {
      ablative: 4,
      "half-time": 8,
      sandbags: 1,
      wire: 1,
      "firing-step": 4,
      "grenade-sumps": 1,
      "grenade-traps": 1,
    },
  },
  "vehicle-pit": {
    form: "enclosure",
    art: "pit",
    size: { length: 3, width: 3 },
    dos: 12,
    hours: 8,
    capacity: 9,
    cover: 12,
    tests: { athletics: 0 },
    repeatable: true,
    bareHands: null,
    addons: { concealment: 4, "half-time": 4, sandbags: 1, wire: 1 },
  },
  "wire-belt": {
    form: "obstacle",
    art: "coils",
    size: { length: 5, width: 1 },
    dos: 3,
    hours: 2,
    materials: { wire: 1 },
    capacity: 0,
    cover: 0,
    slows: true,
    hp: 5,
    armour: 0,
    tests: { athletics: 0 },
    repeatable: true,
    bareHands: 0,
    addons: { "half-time": 1, "grenade-traps": 1 },
  },
  minefield: {
    form: "obstacle",
    art: "mines",
    size: { length: 3, width: 3 },
    dos: 6,
    hours: 4,
    materials: { grenades: 4 },
    capacity: 0,
    cover: 0,
    mines: { count: 4, radius: 0, sparesOwnSide: true },
    tests: { demolition: 0 },
    repeatable: true,
    bareHands: -20,
    addons: { "half-time": 2, wire: 1 },
  },
  "tank-traps": {
    form: "obstacle",
    art: "hedgehogs",
    size: { length: 3, width: 1 },
    dos: 6,
    hours: 4,
    capacity: 0,
    cover: 0,
    stopsLarge: true,
    hp: 20,
    armour: 4,
    tests: { athletics: 0 },
    repeatable: true,
    bareHands: null,
    addons: { "half-time": 2, wire: 1, "grenade-traps": 1 },
  },
} satisfies Record<string, Blueprint>;

const HEAVY_WORK = { tests: { athletics: 0 }, repeatable: true, bareHands: null } as const;

/** These blueprints suit games without guns. Their figures are Dig In's own too. */
const SIEGE_BLUEPRINTS = {
  palisade: {
    form: "wall",
    art: "palisade",
    size: { length: 5, width: 1 },
    dos: 6,
    hours: 4,
    materials: { timber: 5 },
    capacity: 0,
    cover: 12,
    height: 2,
    hp: 20,
    armour: 2,
    blocks: "movement",
    ...HEAVY_WORK,
    addons: { "half-time": 2 },
  },
  gate: {
    form: "wall",
    art: "gate",
    size: { length: 2, width: 1 },
    dos: 4,
    hours: 4,
    materials: { timber: 3 },
    capacity: 0,
    cover: 12,
    height: 2,
    hp: 30,
    armour: 4,
    blocks: "movement",
    gate: true,
    ...HEAVY_WORK,
    addons: { "half-time": 2 },
  },
  "stone-wall": {
    form: "wall",
    art: "stone",
    size: { length: 5, width: 1 },
    dos: 20,
    hours: 16,
    materials: { stone: 10 },
    capacity: 0,
    cover: 16,
    height: 2,
    hp: 40,
    armour: 8,
    blocks: "sight",
    ...HEAVY_WORK,
    addons: { "half-time": 8 },
  },
  watchtower: {
    form: "enclosure",
    art: "tower",
    size: { length: 1, width: 1 },
    dos: 6,
    hours: 6,
    materials: { timber: 4 },
    capacity: 1,
    cover: 8,
    hp: 20,
    armour: 2,
    raises: 4,
    ...HEAVY_WORK,
    addons: { "half-time": 2 },
  },
  stakes: {
    form: "obstacle",
    art: "stakes",
    size: { length: 5, width: 1 },
    dos: 3,
    hours: 2,
    materials: { timber: 2 },
    capacity: 0,
    cover: 0,
    slows: true,
    hp: 10,
    armour: 0,
    ...HEAVY_WORK,
    bareHands: -20,
    addons: { "half-time": 1 },
  },
  "pit-trap": {
    form: "obstacle",
    art: "spikes",
    size: { length: 1, width: 1 },
    dos: 2,
    hours: 2,
    capacity: 0,
    cover: 0,
    mines: { count: 1, radius: 0, sparesOwnSide: true, pit: true },
    ...HEAVY_WORK,
    bareHands: -20,
    addons: { "half-time": 1 },
  },
} satisfies Record<string, Blueprint>;

const SHIPPED_BLUEPRINTS = { ...GREENDOOR_BLUEPRINTS, ...DIG_IN_BLUEPRINTS, ...SIEGE_BLUEPRINTS };

export type BlueprintId = keyof typeof SHIPPED_BLUEPRINTS;

export const BLUEPRINTS: Record<BlueprintId, Blueprint> = SHIPPED_BLUEPRINTS;

export const BLUEPRINT_IDS = Object.keys(SHIPPED_BLUEPRINTS) as readonly BlueprintId[];

export const GREENDOOR_BLUEPRINT_IDS = Object.keys(GREENDOOR_BLUEPRINTS) as readonly BlueprintId[];

/** A GM's blueprint may have the name of one of these, and is then used in its place. */
export const REPLACEABLE_BLUEPRINT_IDS = Object.keys(SIEGE_BLUEPRINTS) as readonly BlueprintId[];

/** In a fantasy game the builder page offers these blueprints first, in place of greendoor's. */
export const FANTASY_BLUEPRINT_IDS: readonly BlueprintId[] = ["trench", "palisade", "gate"];

/** The builder page opens with this blueprint selected. */
export const DEFAULT_BLUEPRINT: BlueprintId = "trench";

interface AddonPrices {
  per: PriceUnit;
  /** The table holds the add-on's price on each blueprint that can have it. */
  dos: Partial<Record<BlueprintId, number>>;
}

function buildAddonPrices(addon: Addon): AddonPrices {
  const offering = BLUEPRINT_IDS.filter((id) => addon in BLUEPRINTS[id].addons);
  return {
    per: getPriceUnit(addon),
    dos: Object.fromEntries(offering.map((id) => [id, BLUEPRINTS[id].addons[addon]])),
  };
}

/** This table holds the same add-on prices as the blueprints do, keyed by add-on. */
export const ADDONS = Object.fromEntries(ADDON_IDS.map((addon) => [addon, buildAddonPrices(addon)])) as Record<
  Addon,
  AddonPrices
>;
