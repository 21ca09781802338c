export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const multiply = (values: readonly number[]): number => values.reduce((product, value) => product * value, 1);

export const findGreatestCommonDivisor = (a: number, b: number): number =>
  b === 0 ? a : findGreatestCommonDivisor(b, a % b);

/** Returns the whole numbers from 1 to `last`, in order. The list is empty if `last` is less than 1. */
export const listOneTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** Rounds away floating-point error, so that adding 0.01 thirty times comes to exactly 0.3. */
export const roundOffError = (value: number): number => Number(value.toPrecision(12));

export const METRES_PER_FOOT = 0.3048;
