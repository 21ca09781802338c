// Each sitrep that Dig In ships is one mechanic with its numbers.
import { isWeight, NUMBER_NAMES, type NumberName, type Numbers } from "./numbers.js";

/** What a score means: points towards a threshold, a lead, weight in a zone, points left, zones held, or PCs who are out. */
export const MEASURES = ["threshold", "lead", "weight", "left", "zones", "escape"] as const;
export type Measure = (typeof MEASURES)[number];

export const ZONE_ROLES = ["control", "extraction", "allies", "enemy", "ingress"] as const;
export type ZoneRole = (typeof ZONE_ROLES)[number];

/** The other roles only say where a side comes on. */
export const isFoughtOver = (role: ZoneRole): boolean => role === "control" || role === "extraction";

/** Where on a map something is laid out. `near` is the PCs' end, and `haul` as far from it as the duration asks. */
export type Area = "near" | "far" | "centre" | "spread" | "flanks" | "edges" | "haul";

export interface Preset {
  source: "valkyrion" | "core";
  mechanic: "claim" | "rate" | "tally" | "control" | "last-round" | "haul";
  measure: Measure;
  objectives: {
    /** How many it is meant for. None are listed where that depends on the squad. */
    usual: number[];
    /** It is played around exactly one. */
    single: boolean;
    /** In spaces: the least Size that a marker is meant to have, or the depth of a zone. */
    size: number;
    /** Of a zone that is longer than it is deep. */
    length?: number;
  };
  numbers: Numbers;
  layout: { objectives: Area } & Partial<Record<Exclude<ZoneRole, "control">, Area>>;
  /** What an opponent must be next to, to contest an Interact. */
  contestedAround: "objective" | "character";
  /** So many rounds in a row that score nothing end it as a retreat would. */
  scorelessLimit: number | null;
  enemyScores: boolean;
  /** How often one marker can be scored by each side. Without this, any number of times. */
  yields?: "once" | "each-round";
  /** One zone is the true one, and the PCs can survey each. */
  hasTrueZone?: true;
  /** What both sides must be, for the objective not to move. */
  frozenBy?: "adjacent" | "handling";
}

export const HOLDOUT_SIZE = 3;
export const SCORELESS_LIMIT = 2;

const USUAL = { contestedAround: "objective", scorelessLimit: null, enemyScores: false } as const;
const VALKYRIONS = { ...USUAL, source: "valkyrion", measure: "threshold" } as const;
const CORE = { ...USUAL, source: "core" } as const;

const FEW_MARKERS = { usual: [3, 4], single: false, size: 1 };
const SMALL_MARKER = { usual: [1], single: true, size: 1 };
const LARGE_MARKER = { usual: [1], single: true, size: HOLDOUT_SIZE };
const FOUR_ZONES = { usual: [4], single: false, size: 4 };

const FACING = { objectives: "spread", allies: "near", enemy: "far" } as const;

const SEIZE = {
  ...VALKYRIONS,
  mechanic: "tally",
  objectives: FEW_MARKERS,
  numbers: { points: 1 },
  layout: FACING,
  yields: "each-round",
} satisfies Preset;

const ESCORT = {
  ...CORE,
  mechanic: "haul",
  measure: "escape",
  objectives: SMALL_MARKER,
  numbers: { rounds: 8, hp: 10 },
  layout: { objectives: "near", allies: "near", enemy: "centre", extraction: "far", ingress: "flanks" },
  frozenBy: "adjacent",
} satisfies Preset;

const SHIPPED = {
  fortify: { ...VALKYRIONS, mechanic: "claim", objectives: FEW_MARKERS, numbers: { points: 1 }, layout: FACING },
  holdout: {
    ...VALKYRIONS,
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
    ...VALKYRIONS,
    mechanic: "tally",
    objectives: LARGE_MARKER,
    numbers: { points: 1 },
    layout: { objectives: "centre", allies: "near", enemy: "centre" },
    contestedAround: "character",
  },
  transport: {
    ...VALKYRIONS,
    mechanic: "haul",
    measure: "escape",
    objectives: SMALL_MARKER,
    numbers: {},
    layout: { objectives: "near", allies: "near", extraction: "haul", ingress: "flanks" },
    frozenBy: "handling",
  },
  "core-control": {
    ...CORE,
    mechanic: "control",
    measure: "lead",
    objectives: FOUR_ZONES,
    numbers: { rounds: 6, points: 1, bonus: 1 },
    layout: FACING,
    enemyScores: true,
  },
  "core-escort": ESCORT,
  "core-extraction": {
    ...ESCORT,
    numbers: { rounds: 10, hp: 10 },
    layout: { objectives: "far", extraction: "near", ingress: "flanks" },
  },
  "core-gauntlet": {
    ...CORE,
    mechanic: "last-round",
    measure: "weight",
    objectives: { usual: [1], single: true, size: 4 },
    numbers: { rounds: 8, ultra: 4, elite: 2, grunt: 0.25 },
    layout: { objectives: "far", allies: "near", ingress: "flanks" },
    enemyScores: true,
  },
  "core-holdout": {
    ...CORE,
    mechanic: "last-round",
    measure: "left",
    objectives: { usual: [1], single: true, size: 5, length: 10 },
    numbers: { rounds: 6, points: 4, threshold: 1 },
    layout: { objectives: "centre", ingress: "edges" },
  },
  "core-recon": {
    ...CORE,
    mechanic: "last-round",
    measure: "zones",
    objectives: FOUR_ZONES,
    numbers: { rounds: 6 },
    layout: { objectives: "spread", allies: "near", enemy: "centre", ingress: "far" },
    enemyScores: true,
    hasTrueZone: true,
  },
} satisfies Record<string, Preset>;

export type Mode = keyof typeof SHIPPED;

export const MODES = Object.keys(SHIPPED) as readonly Mode[];

/** The one that the setup opens on. */
export const FIRST_MODE: Mode = "fortify";

/** Those that the setup offers without a list being opened. */
export const FIRST_MODES: readonly Mode[] = ["fortify", "holdout"];

export const presetOf = ({ mode }: { mode: Mode }): Preset => SHIPPED[mode];

/** A GM's copy of a preset. A number that it leaves out is the original's. */
export interface OwnPreset {
  name: string;
  mode: Mode;
  numbers: Numbers;
}

/** A shipped preset or a GM's own. */
export type ChosenPreset = Pick<OwnPreset, "mode"> & Partial<OwnPreset>;

export const numbersOf = (chosen: ChosenPreset): Numbers => ({ ...presetOf(chosen).numbers, ...chosen.numbers });

/** Those that a copy can change. */
export function changeableNumbers(chosen: { mode: Mode }): NumberName[] {
  const { mechanic, measure, objectives, numbers } = presetOf(chosen);
  const weighs = measure === "weight" || measure === "left";
  const further: Partial<Record<NumberName, boolean>> = {
    pieces: !objectives.single,
    rounds: true,
    threshold: measure === "threshold",
    hp: mechanic === "haul",
  };
  return NUMBER_NAMES.filter((name) => name in numbers || (isWeight(name) ? weighs : further[name]));
}
