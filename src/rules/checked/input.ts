// This file holds the basic validators, which are needed because callers in plain JavaScript can pass anything. Each
// validator returns the value that it was given, or throws a RuleError.
import { LIMITS } from "../limits.js";
import { fail } from "../rule-error.js";
import { DEFAULTS, type Rulings } from "../rulings.js";

export function requireWhole(field: string, value: unknown, min: number, max: number = LIMITS.figure): number {
  if (typeof value !== "number" || !Number.isInteger(value)) fail("not-whole", { field });
  if (value < min || value > max) fail("out-of-range", { field, min, max });
  // Adding 0 turns −0 into 0.
  return value + 0;
}

export function requireNumber(field: string, value: unknown, min: number, max: number): number {
  if (typeof value !== "number" || Number.isNaN(value)) fail("wrong-kind", { field });
  return value < min || value > max ? fail("out-of-range", { field, min, max }) : value;
}

export const requireSignedWhole = (field: string, value: unknown): number => requireWhole(field, value, -LIMITS.figure);

export function requireOneOf<T extends string>(field: string, value: unknown, names: readonly T[]): T {
  return names.find((name) => name === value) ?? fail("unknown-name", { field, names: names.join(", ") });
}

export function requireBoolean(field: string, value: unknown): boolean {
  return typeof value === "boolean" ? value : fail("wrong-kind", { field });
}

export function requireText(field: string, value: unknown): string {
  return typeof value === "string" ? value : fail("wrong-kind", { field });
}

/**
 * Returns whether the value is a plain object. Null and arrays are rejected, and so are Maps and Sets, whose contents
 * would be read as empty.
 */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === "[object Object]";

export function requireRecord<T extends object>(field: string, value: T | undefined): T {
  return isRecord(value) ? value : fail("wrong-kind", { field });
}

/**
 * Validates an array and returns a copy. Holes in a sparse array become `undefined` in the copy, so that later checks
 * do not skip them.
 */
export function requireList<T>(field: string, value: readonly T[], max = Infinity): T[] {
  const untyped: unknown = value;
  if (!Array.isArray(untyped)) fail("wrong-kind", { field });
  return value.length > max ? fail("too-many", { field, max }) : [...value];
}

/** Returns the validated value of one ruling, or its default if the caller left it out. */
export function requireRuling(rulings: Partial<Rulings>, key: keyof Rulings): number {
  const { [key]: value = DEFAULTS[key] } = requireRecord("rulings", rulings);
  return requireWhole(key, value, 0);
}
