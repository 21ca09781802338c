export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** 1, 2, and so on up to `last`. */
export const oneTo = (last: number): number[] => Array.from({ length: last }, (_, at) => at + 1);
