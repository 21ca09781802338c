import { roundOffError, sum } from "../arithmetic.js";
import { countDos } from "./checks.js";
import type { Counting, TestTerms } from "./model.js";
import { type Dice, getDiceModel } from "./models.js";
import { sumModifiers } from "./modifiers.js";

/** An attempt is a test that is about to be made. */
export interface Attempt extends TestTerms {
  dice: Dice;
  /** The roller's own way of counting DoS overrides any other. */
  counting?: Counting;
}

/** The array is a probability distribution: the entry at index n is the chance of exactly n DoS. */
export type DosDistribution = number[];

export function computeDosDistribution(attempt: Attempt, defaultCounting: Counting): DosDistribution {
  const model = getDiceModel(attempt.dice);
  const terms = { ...attempt, modifier: sumModifiers([attempt.modifier]) };
  const distribution: (number | undefined)[] = [];
  for (const { rolled, chance } of model.outcomes(terms)) {
    const dos = countDos(model.checkFrom(rolled, terms), attempt.counting ?? defaultCounting);
    distribution[dos] = (distribution[dos] ?? 0) + chance;
  }
  return Array.from(distribution, (chance) => chance ?? 0);
}

/** Returns the distribution of a pool after one more test. Every sum of `cap` or more is counted as `cap`. */
export function addTestToPool(pool: DosDistribution, test: DosDistribution, cap: number): DosDistribution {
  const next = new Array<number>(Math.min(cap + 1, pool.length + test.length - 1)).fill(0);
  // The loops are plain ones, because a suggestion spends most of its time in them.
  for (let dos = 0; dos < test.length; dos++) {
    const chance = test[dos] ?? 0;
    for (let pooled = 0; chance > 0 && pooled < pool.length; pooled++) {
      const total = Math.min(cap, pooled + dos);
      next[total] = (next[total] ?? 0) + (pool[pooled] ?? 0) * chance;
    }
  }
  return next;
}

/** Returns the distribution of the sum of several tests' DoS, up to `cap`. */
export const sumDistributions = (distributions: DosDistribution[], cap: number): DosDistribution =>
  distributions.reduce((pool, test) => addTestToPool(pool, test, cap), [1]);

export const computeMeanDos = (distribution: DosDistribution): number =>
  roundOffError(sum(distribution.map((chance, dos) => chance * dos)));

export const computeExpectedDos = (attempt: Attempt, counting: Counting): number =>
  computeMeanDos(computeDosDistribution(attempt, counting));

/** Returns the distribution of the DoS that one shift pools, capped at `dos`. */
const computeShiftDistribution = (dos: number, attempts: readonly Attempt[], counting: Counting): DosDistribution =>
  sumDistributions(
    attempts.map((attempt) => computeDosDistribution(attempt, counting)),
    dos,
  );

/** Returns the chance that one shift pools at least `dos` DoS. The chance is computed exactly, not sampled. */
export const computeChanceToPool = (dos: number, attempts: readonly Attempt[], counting: Counting): number =>
  roundOffError(computeShiftDistribution(dos, attempts, counting)[dos] ?? 0);

export interface Forecast {
  /** This is the chance of pooling enough DoS in one shift. */
  chance: number;
  /** This is the mean number of shifts that the job takes, if every builder may repeat their test. */
  shifts: number;
}

export function computeForecast(dos: number, attempts: readonly Attempt[], counting: Counting): Forecast {
  const shift = computeShiftDistribution(dos, attempts, counting);
  const [, ...gains] = shift;
  // The entry at index n is the mean number of shifts that it takes to pool n DoS.
  const meanShifts = [0];
  for (let needed = 1; needed <= dos; needed++) {
    const later = sum(
      gains.map((chance, index) => (chance === 0 ? 0 : chance * (meanShifts[needed - index - 1] ?? 0))),
    );
    meanShifts.push((1 + later) / sum(gains));
  }
  return { chance: roundOffError(shift[dos] ?? 0), shifts: roundOffError(meanShifts[dos] ?? 0) };
}
