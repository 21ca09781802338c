// This file defines the sitreps that Dig In ships. Each is a preset: one mechanic with its numbers and its layout.
import { isWeight, NUMBER_NAMES, type NumberName, type PresetNumbers } from "./numbers.js";

/**
 * A measure says what a score means: points towards a threshold (`threshold`), a lead over the enemy (`lead`), weight
 * in a zone (`weight`), points left (`left`), zones held (`zones`), PCs who have left the map (`escape`), rounds
 * lasted (`rounds`), or works taken or destroyed (`works`).
 */
export const MEASURES = ["threshold", "lead", "weight", "left", "zones", "escape", "rounds", "works"] as const;
type Measure = (typeof MEASURES)[number];

export const ZONE_ROLES = ["control", "extraction", "allies", "enemy", "ingress"] as const;
export type ZoneRole = (typeof ZONE_ROLES)[number];

/** Returns whether zones of this role are fought over. The other roles only mark where a side enters the map. */
export const isFoughtOver = (role: ZoneRole): boolean => role === "control" || role === "extraction";

/**
 * An area says where on a map something is laid out. `near` is the PCs' end of the map, and `haul` is at a distance
 * from that end which depends on the duration.
 */
export type LayoutArea = "near" | "far" | "centre" | "spread" | "flanks" | "edges" | "haul";

export interface Preset {
  source: "valkyrion" | "core" | "dig-in";
  mechanic: "claim" | "rate" | "tally" | "control" | "last-round" | "haul" | "last-stand" | "assault";
  measure: Measure;
  objectives: {
    /** The preset is meant for these numbers of objectives. The list is empty if the number depends on the squad. */
    usual: number[];
    /** If this is set, any number of objectives will do from this many up, and this many are laid out. */
    least?: number;
    /** If this is true, the sitrep must have exactly one objective. */
    single: boolean;
    /** The size is in spaces. It is the smallest Size that a marker is meant to have, or the depth of a zone. */
    size: number;
    /** The length is set for a zone that is longer than it is deep. */
    length?: number;
  };
  numbers: PresetNumbers;
  layout: { objectives: LayoutArea } & Partial<Record<Exclude<ZoneRole, "control">, LayoutArea>>;
  /** To contest an Interact, an opponent must be next to either the objective or the character who Interacts. */
  contestedAround: "objective" | "character";
  /** This many rounds in a row that score nothing end the sitrep as a retreat would. */
  scorelessLimit: number | null;
  enemyScores: boolean;
  /** `yields` limits how often each side can score one marker. If it is missing, there is no limit. */
  yields?: "once" | "each-round";
  /** If this is set, one zone is the true one, and the PCs can survey each zone. */
  hasTrueZone?: true;
  /** The objective is frozen while both sides are adjacent to it, or while both are handling it. */
  frozenBy?: "adjacent" | "handling";
}

/** Holdout's objective has at least this Size. */
export const HOLDOUT_SIZE = 3;

/** Holdout ends after this many rounds in a row that score nothing. */
export const SCORELESS_LIMIT = 2;

const PRESET_DEFAULTS = { contestedAround: "objective", scorelessLimit: null, enemyScores: false } as const;
const VALKYRION_DEFAULTS = { ...PRESET_DEFAULTS, source: "valkyrion", measure: "threshold" } as const;
const CORE_DEFAULTS = { ...PRESET_DEFAULTS, source: "core" } as const;
const DIG_IN_DEFAULTS = { ...PRESET_DEFAULTS, source: "dig-in" } as const;

const FEW_MARKERS = { usual: [3, 4], single: false, size: 1 };
const SMALL_MARKER = { usual: [1], single: true, size: 1 };
const LARGE_MARKER = { usual: [1], single: true, size: HOLDOUT_SIZE };
const FOUR_ZONES = { usual: [4], single: false, size: 4 };

const FACING_LAYOUT = { objectives: "spread", allies: "near", enemy: "far" } as const;

const SEIZE = {
  ...VALKYRION_DEFAULTS,
  mechanic: "tally",
  objectives: FEW_MARKERS,
  numbers: { points: 1 },
  layout: FACING_LAYOUT,
  yields: "each-round",
} satisfies Preset;

const ESCORT = {
  ...CORE_DEFAULTS,
  mechanic: "haul",
  measure: "escape",
  objectives: SMALL_MARKER,
  numbers: { rounds: 8, hp: 10 },
  layout: { objectives: "near", allies: "near", enemy: "centre", extraction: "far", ingress: "flanks" },
  frozenBy: "adjacent",
} satisfies Preset;

const SHIPPED_PRESETS = {
  fortify: {
    ...VALKYRION_DEFAULTS,
    mechanic: "claim",
    objectives: FEW_MARKERS,
    numbers: { points: 1 },
    layout: FACING_LAYOUT,
  },
  holdout: {
    ...VALKYRION_DEFAULTS,
    mechanic: "rate",
    objectives: LARGE_MARKER,
    numbers: {},
    layout: { objectives: "centre", allies: "centre", ingress: "edges" },
    contestedAround: "character",
    scorelessLimit: SCORELESS_LIMIT,
  },
  blitz: { ...SEIZE, objectives: { usual: [], single: false, size: 1 }, yields: "once" },
  seize: SEIZE,
  "seize-control": { ...SEIZE, enemyScores: true },
  "seize-gauntlet": {
    ...VALKYRION_DEFAULTS,
    mechanic: "tally",
    objectives: LARGE_MARKER,
    numbers: { points: 1 },
    layout: { objectives: "centre", allies: "near", enemy: "centre" },
    contestedAround: "character",
  },
  transport: {
    ...VALKYRION_DEFAULTS,
    mechanic: "haul",
    measure: "escape",
    objectives: SMALL_MARKER,
    numbers: {},
    layout: { objectives: "near", allies: "near", extraction: "haul", ingress: "flanks" },
    frozenBy: "handling",
  },
  "core-control": {
    ...CORE_DEFAULTS,
    mechanic: "control",
    measure: "lead",
    objectives: FOUR_ZONES,
    numbers: { rounds: 6, points: 1, bonus: 1 },
    layout: FACING_LAYOUT,
    enemyScores: true,
  },
  "core-escort": ESCORT,
  "core-extraction": {
    ...ESCORT,
    numbers: { rounds: 10, hp: 10 },
    layout: { objectives: "far", extraction: "near", ingress: "flanks" },
  },
  "core-gauntlet": {
    ...CORE_DEFAULTS,
    mechanic: "last-round",
    measure: "weight",
    objectives: { usual: [1], single: true, size: 4 },
    numbers: { rounds: 8, ultra: 4, elite: 2, grunt: 0.25 },
    layout: { objectives: "far", allies: "near", ingress: "flanks" },
    enemyScores: true,
  },
  "core-holdout": {
    ...CORE_DEFAULTS,
    mechanic: "last-round",
    measure: "left",
    objectives: { usual: [1], single: true, size: 5, length: 10 },
    numbers: { rounds: 6, points: 4, threshold: 1 },
    layout: { objectives: "centre", ingress: "edges" },
  },
  "core-recon": {
    ...CORE_DEFAULTS,
    mechanic: "last-round",
    measure: "zones",
    objectives: FOUR_ZONES,
    numbers: { rounds: 6 },
    layout: { objectives: "spread", allies: "near", enemy: "centre", ingress: "far" },
    enemyScores: true,
    hasTrueZone: true,
  },
  "last-stand": {
    ...DIG_IN_DEFAULTS,
    mechanic: "last-stand",
    measure: "rounds",
    objectives: { usual: [], least: 0, single: false, size: 1 },
    numbers: { rounds: 6 },
    layout: { objectives: "centre", ingress: "edges" },
  },
  assault: {
    ...DIG_IN_DEFAULTS,
    mechanic: "assault",
    measure: "works",
    objectives: { usual: [], least: 1, single: false, size: 4 },
    numbers: { rounds: 8 },
    layout: { objectives: "far", allies: "near" },
  },
} satisfies Record<string, Preset>;

export type Mode = keyof typeof SHIPPED_PRESETS;

export const MODES = Object.keys(SHIPPED_PRESETS) as readonly Mode[];

/** The setup page opens with this preset selected. */
export const DEFAULT_MODE: Mode = "fortify";

export const getPreset = ({ mode }: { mode: Mode }): Preset => SHIPPED_PRESETS[mode];

/** Returns whether the preset is one of Dig In's, whose objectives can be works and whose rounds the GM sets. */
export const isFoughtOverWorks = (chosen: { mode: Mode }): boolean => getPreset(chosen).source === "dig-in";

/** An own preset is a GM's copy of a shipped preset. Any number that it leaves out is taken from the original. */
export interface OwnPreset {
  name: string;
  mode: Mode;
  numbers: PresetNumbers;
}

/** A chosen preset is either a shipped preset or a GM's own. */
export type ChosenPreset = Pick<OwnPreset, "mode"> & Partial<OwnPreset>;

export const getPresetNumbers = (chosen: ChosenPreset): PresetNumbers => ({
  ...getPreset(chosen).numbers,
  ...chosen.numbers,
});

/** Lists the numbers that a GM's copy of the preset can change. */
export function listChangeableNumbers(chosen: { mode: Mode }): NumberName[] {
  const { mechanic, measure, objectives, numbers } = getPreset(chosen);
  const usesWeights = measure === "weight" || measure === "left";
  const alsoChangeable: Partial<Record<NumberName, boolean>> = {
    pieces: !objectives.single && objectives.least === undefined,
    rounds: true,
    threshold: measure === "threshold",
    hp: mechanic === "haul",
  };
  return NUMBER_NAMES.filter((name) => name in numbers || (isWeight(name) ? usesWeights : alsoChangeable[name]));
}
