// The search adds tests to a pool millions of times. For an ordinary work this file keeps the exact distribution. For a
// work that takes dozens of tests it keeps only the statistical moments, so that the search is no slower there. The
// odds on the board are always exact.
import { sum } from "../../arithmetic.js";
import { addTestToPool, computeMeanDos, type DosDistribution } from "../../dice/odds.js";

/** A pool holds what a model needs to know of the DoS that some tests add up to. One test is a pool too. */
export type Pool = number[];

export interface PoolModel {
  empty: Pool;
  /** Adding a test to a pool takes about this many arithmetic steps. */
  stepsPerTest: number;
  fromTest(test: DosDistribution): Pool;
  addTest(pool: Pool, test: Pool): Pool;
  /** Returns a function that gives the chance that a pool and `others` pay for the work together. */
  createChance(others: Pool): (pool: Pool) => number;
}

/** In this model a pool is the distribution of its DoS. */
const createExactModel = (needed: number, longestTest: number): PoolModel => ({
  empty: [1],
  stepsPerTest: needed * longestTest,
  fromTest: (test) => test,
  addTest: (pool, test) => addTestToPool(pool, test, needed),
  createChance(others) {
    // The entry at index n is the chance that the others give at least n DoS.
    const atLeast = [...others];
    for (let dos = others.length - 2; dos >= 0; dos--) atLeast[dos] = (others[dos] ?? 0) + (atLeast[dos + 1] ?? 0);
    return (pool) => atLeast.reduce((total, chance, dos) => total + chance * (pool[needed - dos] ?? 0), 0);
  },
});

/** This is Page's approximation of the standard normal distribution function, which errs by less than 0.0002. */
const computeNormalChance = (z: number): number =>
  1 / (1 + Math.exp(-2 * Math.sqrt(2 / Math.PI) * (z + 0.044715 * z ** 3)));

/** This amount keeps the formula from dividing by 0 for tests that cannot vary, or that have no skew. */
const ALMOST_ZERO = 1e-6;

/** Estimates a chance by the Wilson–Hilferty approximation to a gamma distribution with the pool's moments. */
function estimateChance([mean = 0, variance = 0, thirdMoment = 0, most = 0]: Pool, needed: number): number {
  if (most < needed) return 0;
  const deviation = Math.sqrt(variance) || ALMOST_ZERO;
  const skew = thirdMoment / deviation ** 3 + ALMOST_ZERO;
  const z = (needed - 0.5 - mean) / deviation;
  return computeNormalChance((-6 / skew) * (Math.cbrt(1 + (skew * z) / 2) - 1 + skew ** 2 / 36));
}

const addFigures = (pool: Pool, other: Pool): Pool => pool.map((figure, index) => figure + (other[index] ?? 0));

/** In this model a pool holds the mean, the variance, the third central moment and the maximum, which all add up. */
const createMomentModel = (needed: number): PoolModel => ({
  empty: [0, 0, 0, 0],
  stepsPerTest: 50,
  fromTest(test) {
    const mean = computeMeanDos(test);
    const computeMoment = (power: number): number => sum(test.map((chance, dos) => chance * (dos - mean) ** power));
    return [mean, computeMoment(2), computeMoment(3), test.length - 1];
  },
  addTest: addFigures,
  createChance: (others) => (pool) => estimateChance(addFigures(pool, others), needed),
});

/** The moments are close enough if this many tests could not pay for the work even with the best possible rolls. */
const FEWEST_TESTS_FOR_MOMENTS = 10;

export function choosePoolModel(needed: number, tests: DosDistribution[]): PoolModel {
  const longestTest = Math.max(1, ...tests.map(({ length }) => length));
  return needed > FEWEST_TESTS_FOR_MOMENTS * longestTest
    ? createMomentModel(needed)
    : createExactModel(needed, longestTest);
}
