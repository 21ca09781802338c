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

export type PriceUnit = "work" | "bag" | "entrance-type" | "two-traps";

const PRICE_UNITS: Partial<Record<Addon, PriceUnit>> = {
  sandbags: "bag",
  wire: "entrance-type",
  "grenade-traps": "two-traps",
};

/** Returns the unit that an add-on is priced in. Each blueprint sets the price itself. */
export const getPriceUnit = (addon: Addon): PriceUnit => PRICE_UNITS[addon] ?? "work";

/** An occupant must be within this many metres of a grenade to knock it into a sump. */
export const SUMP_METRES = 2;

/** This modifier applies to the test to notice a trap. */
export const TRAP_MODIFIER = -10;

/** Movement through wire costs this many times as much. */
export const WIRE_MOVEMENT_COST = 2;

export const ENTRANCES = ["door", "window", "opening"] as const;

export type Entrance = (typeof ENTRANCES)[number];
