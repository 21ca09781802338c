// The figures of a preset that a GM can change in a copy of their own.
import type { Range } from "../dice/model.js";
import { LIMITS, MAX_FIGURE } from "../limits.js";

/** Lancer's templates that weigh more or less than one character. */
export const TEMPLATES = ["ultra", "elite", "grunt"] as const;
export type Template = (typeof TEMPLATES)[number];

export const MOST_WEIGHT = 99;

/** Each is a whole number, but for the templates' weights. */
export const NUMBER_RANGES = {
  /** How many objectives are laid out. */
  pieces: { min: 1, max: LIMITS.objectives },
  /** The time limit. */
  rounds: { min: 1, max: LIMITS.round },
  /** The score that wins. */
  threshold: { min: 1, max: MAX_FIGURE },
  /** What one objective scores, or what the PCs start with. */
  points: { min: 1, max: MAX_FIGURE },
  /** For holding every zone. */
  bonus: { min: 0, max: MAX_FIGURE },
  /** Of the objective, for each point of its Size. */
  hp: { min: 1, max: MAX_FIGURE },
  ultra: { min: 0, max: MOST_WEIGHT },
  elite: { min: 0, max: MOST_WEIGHT },
  grunt: { min: 0, max: MOST_WEIGHT },
} satisfies Record<string, Range>;

export type NumberName = keyof typeof NUMBER_RANGES;
export const NUMBER_NAMES = Object.keys(NUMBER_RANGES) as NumberName[];

export type Numbers = Partial<Record<NumberName, number>>;

export const isWeight = (name: NumberName): boolean => TEMPLATES.some((template) => template === name);

export const hasWeights = (numbers: Numbers): boolean => TEMPLATES.some((template) => template in numbers);

/**
 * What one character counts for in a zone. Ruling: of several templates the heaviest counts. The GM's `own` weight for a
 * token outranks those, and 0 leaves it out even where nobody is weighed.
 */
export function weightOf(numbers: Numbers, templates: Template[], own: number | undefined): number {
  if (!hasWeights(numbers)) return own === 0 ? 0 : 1;
  const weights = templates.flatMap((template) => numbers[template] ?? []);
  return own ?? (weights.length > 0 ? Math.max(...weights) : 1);
}
