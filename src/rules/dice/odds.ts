import { sum, tidy } from "../arithmetic.js";
import { checkDos } from "./checks.js";
import type { Counting, Terms } from "./model.js";
import { modelOf, type Dice } from "./models.js";
import { sumModifiers } from "./modifiers.js";

/** A test about to be made. */
export interface Attempt extends Terms {
  dice: Dice;
  /** The roller's own way of counting, which outranks any other. */
  counting?: Counting;
}

/** The chance of each number of DoS, by index. */
export type Spread = number[];

export function spreadOf(attempt: Attempt, usual: Counting): Spread {
  const model = modelOf(attempt.dice);
  const terms = { ...attempt, modifier: sumModifiers([attempt.modifier]) };
  const spread: (number | undefined)[] = [];
  for (const { rolled, chance } of model.outcomes(terms)) {
    const dos = checkDos(model.checkFrom(rolled, terms), attempt.counting ?? usual);
    spread[dos] = (spread[dos] ?? 0) + chance;
  }
  return Array.from(spread, (chance) => chance ?? 0);
}

/** The spread of the sum, with everything from `cap` up counted as `cap`. */
export function pooled(spreads: Spread[], cap: number): Spread {
  return spreads.reduce(
    (pool, spread) => {
      const next = new Array<number>(Math.min(cap + 1, pool.length + spread.length - 1)).fill(0);
      spread.forEach((chance, dos) => {
        if (chance === 0) return;
        pool.forEach((before, had) => {
          const at = Math.min(cap, had + dos);
          next[at] = (next[at] ?? 0) + before * chance;
        });
      });
      return next;
    },
    [1],
  );
}

export const expectedDos = (attempt: Attempt, counting: Counting): number =>
  tidy(sum(spreadOf(attempt, counting).map((chance, dos) => chance * dos)));

/** The spread of what one shift pools, up to `dos`. */
const shiftOf = (dos: number, attempts: readonly Attempt[], counting: Counting): Spread =>
  pooled(
    attempts.map((attempt) => spreadOf(attempt, counting)),
    dos,
  );

/** Computed, not sampled. */
export const chanceToPool = (dos: number, attempts: readonly Attempt[], counting: Counting): number =>
  tidy(shiftOf(dos, attempts, counting)[dos] ?? 0);

export interface Forecast {
  /** Of pooling enough in one shift. */
  chance: number;
  /** The mean number that it takes, if everyone may repeat. */
  shifts: number;
}

export function forecast(dos: number, attempts: readonly Attempt[], counting: Counting): Forecast {
  const shift = shiftOf(dos, attempts, counting);
  const [, ...gains] = shift;
  const shiftsFor = [0];
  for (let needed = 1; needed <= dos; needed++) {
    const later = sum(gains.map((chance, at) => (chance === 0 ? 0 : chance * (shiftsFor[needed - at - 1] ?? 0))));
    shiftsFor.push((1 + later) / sum(gains));
  }
  return { chance: tidy(shift[dos] ?? 0), shifts: tidy(shiftsFor[dos] ?? 0) };
}
