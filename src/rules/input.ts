/** Well above real use. Anything past one of these is refused. */
export const LIMITS = {
  name: 80,
  stakes: 1000,
  worksPerScene: 500,
  entriesPerLog: 10_000,
  round: 1000,
  pcs: 100,
  objectives: 50,
  capacity: 1000,
  cover: 1000,
  /** Builders, traps, types of entrance, or entrances of one type. */
  count: 1000,
  /** Either side of 0: DoS, targets, damage, wear and points. */
  figure: 10_000,
} as const;

/** Bad input. `code` names the cause, and `params` are what a sentence about it needs. */
export class RuleError extends Error {
  override readonly name = "RuleError";

  constructor(
    readonly code: string,
    readonly params: Record<string, string | number> = {},
  ) {
    super(`${code} ${JSON.stringify(params)}`);
  }
}

export function fail(code: string, params?: Record<string, string | number>): never {
  throw new RuleError(code, params);
}

export function whole(field: string, value: unknown, min: number, max: number = LIMITS.figure): number {
  if (typeof value !== "number" || !Number.isInteger(value)) fail("not-whole", { field });
  if (value < min || value > max) fail("out-of-range", { field, min, max });
  // Adding 0 turns −0 into 0.
  return value + 0;
}

export const signedWhole = (field: string, value: unknown): number => whole(field, value, -LIMITS.figure);

export function oneOf<T extends string>(field: string, value: unknown, names: readonly T[]): T {
  return names.find((name) => name === value) ?? fail("unknown-name", { field, names: names.join(", ") });
}

export function yesOrNo(field: string, value: unknown): boolean {
  return typeof value === "boolean" ? value : fail("wrong-kind", { field });
}

export function text(field: string, value: unknown): string {
  return typeof value === "string" ? value : fail("wrong-kind", { field });
}

/** Not null or a list, nor a Map or a Set, whose contents would be read as empty. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === "[object Object]";

/** Callers in plain JavaScript can pass anything. */
export function record<T extends object>(field: string, value: T | undefined): T {
  return isRecord(value) ? value : fail("wrong-kind", { field });
}

/** A copy, in which a hole is `undefined` and so is not skipped by the checks that follow. */
export function listOf<T>(field: string, value: readonly T[], max = Infinity): T[] {
  const given: unknown = value;
  if (!Array.isArray(given)) fail("wrong-kind", { field });
  return value.length > max ? fail("too-many", { field, max }) : [...value];
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
