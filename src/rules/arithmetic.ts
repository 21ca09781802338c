export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** 1, 2, and so on up to `last`. */
export const oneTo = (last: number): number[] => Array.from({ length: last }, (_, at) => at + 1);

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** Drops the noise that adding hundredths in binary leaves, so that 30 rolls of 100 are 0.3. */
export const tidy = (value: number): number => Number(value.toPrecision(12));
