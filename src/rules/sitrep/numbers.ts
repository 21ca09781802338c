// This file defines the numbers of a preset that a GM can change in their own copy of it.
import type { Range } from "../dice/model.js";
import { LIMITS, MAX_FIGURE } from "../limits.js";

/** These Lancer templates make a character count as more or less than one in a zone. */
export const NPC_TEMPLATES = ["ultra", "elite", "grunt"] as const;
export type NpcTemplate = (typeof NPC_TEMPLATES)[number];

export const MAX_WEIGHT = 99;

/** The table holds each number's allowed range. All must be whole numbers, except the templates' weights. */
export const NUMBER_RANGES = {
  /** This many objectives are laid out. */
  pieces: { min: 1, max: LIMITS.objectives },
  /** The time limit is this many rounds. */
  rounds: { min: 1, max: LIMITS.round },
  /** Reaching this score wins the sitrep. */
  threshold: { min: 1, max: MAX_FIGURE },
  /** Depending on the mechanic, one objective scores this many points, or the PCs start with this many. */
  points: { min: 1, max: MAX_FIGURE },
  /** A side scores this bonus for holding every zone. */
  bonus: { min: 0, max: MAX_FIGURE },
  /** The objective has this many hit points for each point of its Size. */
  hp: { min: 1, max: MAX_FIGURE },
  ultra: { min: 0, max: MAX_WEIGHT },
  elite: { min: 0, max: MAX_WEIGHT },
  grunt: { min: 0, max: MAX_WEIGHT },
} satisfies Record<string, Range>;

export type NumberName = keyof typeof NUMBER_RANGES;
export const NUMBER_NAMES = Object.keys(NUMBER_RANGES) as NumberName[];

export type PresetNumbers = Partial<Record<NumberName, number>>;

export const isWeight = (name: NumberName): boolean => NPC_TEMPLATES.some((template) => template === name);

export const hasWeights = (numbers: PresetNumbers): boolean => NPC_TEMPLATES.some((template) => template in numbers);

/**
 * Returns how much one character counts for in a zone.
 * Ruling: if the character has several templates, the heaviest counts. A weight that the GM has set for the token
 * (`customWeight`) overrides the templates, and a weight of 0 leaves the token out even in a preset without weights.
 */
export function computeCharacterWeight(
  numbers: PresetNumbers,
  templates: NpcTemplate[],
  customWeight: number | undefined,
): number {
  if (!hasWeights(numbers)) return customWeight === 0 ? 0 : 1;
  const weights = templates.flatMap((template) => numbers[template] ?? []);
  return customWeight ?? (weights.length > 0 ? Math.max(...weights) : 1);
}
