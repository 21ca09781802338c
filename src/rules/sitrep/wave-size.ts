// This file reads how many tokens of one actor a wave has.
import { sum } from "../arithmetic.js";
import { requireWhole } from "../checked/input.js";
import { requireFormula } from "../fighting/formula.js";
import { LIMITS } from "../limits.js";
import { fail } from "../rule-error.js";

export interface WaveCount {
  /** The count is a number or a dice formula. */
  count: string;
  /** If this is true, the wave has that many for each PC. */
  perPc: boolean;
}

const PER_PC_PATTERN = /\s*(?:\/|[x×*]|per|for each|for every|each|a)\s*(?:pcs?|players?|characters?)\.?$/i;

/** Returns the number that a count comes to, or undefined if it has to be rolled. */
export const findFixedCount = ({ count }: Pick<WaveCount, "count">): number | undefined =>
  /^\d+$/.test(count) ? Number(count) : undefined;

/** Checks a count as a person typed it. Words such as "per PC" after it set `perPc`. */
export function requireWaveCount(typed: number | string, perPc: boolean): WaveCount {
  const text = String(typed).trim();
  const count = requireFormula(text.replace(PER_PC_PATTERN, ""));
  const isPerPc = perPc || PER_PC_PATTERN.test(text);
  if (Number.isNaN(Number(count))) return { count, perPc: isPerPc };
  if (Number(count) > LIMITS.crowd) fail("wave-too-large", { count, limit: LIMITS.crowd });
  return { count: String(requireWhole("count", Number(count), 1, LIMITS.crowd)), perPc: isPerPc };
}

/** Returns how many tokens these counts come to, if every count that has to be rolled is left out. */
export const sumFixedCounts = (counts: WaveCount[], pcs: number): number =>
  sum(counts.map((entry) => (findFixedCount(entry) ?? 0) * (entry.perPc ? pcs : 1)));
