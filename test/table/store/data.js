// Plain data, as Foundry's updates treat it. Nothing here depends on the realm that an object was made in.

export const isPlain = (value) => Object.prototype.toString.call(value) === "[object Object]";

/** What is left of a value after a trip over the wire. */
export const copy = (value) => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

/** v14's `_del`. On the wire, a deletion is a `-=key` in both generations. */
export const DELETE = Object.freeze({ [Symbol.toStringTag]: "ForcedDeletion" });

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
export const randomID = (length = 16) =>
  Array.from({ length }, () => LETTERS[Math.floor(Math.random() * LETTERS.length)]).join("");

/** Turns dotted keys into nesting at every depth, and `_del` into its form on the wire. */
export function expand(value) {
  if (Array.isArray(value)) return value.map(expand);
  if (!isPlain(value) || "toJSON" in value) return copy(value);
  const result = {};
  for (const [path, inner] of Object.entries(value)) {
    if (inner === undefined) continue;
    const keys = path.split(".");
    const last = keys.pop();
    if ([...keys, last].includes("__proto__")) continue;
    const holder = keys.reduce((at, key) => (Object.hasOwn(at, key) ? at[key] : (at[key] = {})), result);
    if (inner === DELETE) holder[`-=${last}`] = null;
    else if (isPlain(inner) && isPlain(holder[last])) Object.assign(holder[last], expand(inner));
    else holder[last] = expand(inner);
  }
  return result;
}

/** Objects merge, so omitted keys survive; arrays are replaced whole. */
export function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (key === "__proto__") continue;
    if (key.startsWith("-=")) delete target[key.slice(2)];
    else if (key.startsWith("==")) target[key.slice(2)] = copy(value);
    else if (!isPlain(value)) target[key] = copy(value);
    else target[key] = merge(Object.hasOwn(target, key) && isPlain(target[key]) ? target[key] : {}, value);
  }
  return target;
}

/** The part of `changes` that would change `source`. */
export function diff(source, changes) {
  const result = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in source) result[key] = null;
    } else if (isPlain(value) && isPlain(source[key])) {
      const inner = diff(source[key], value);
      if (Object.keys(inner).length > 0) result[key] = inner;
    } else if (JSON.stringify(value) !== JSON.stringify(source[key])) result[key] = value;
  }
  return result;
}

/** A change as v14's hooks report it. */
export function withDeleteOperators(changes) {
  if (!isPlain(changes)) return changes;
  const entry = ([key, value]) => (key.startsWith("-=") ? [key.slice(2), DELETE] : [key, withDeleteOperators(value)]);
  return Object.fromEntries(Object.entries(changes).map(entry));
}

export const usesOldOperators = (changes) =>
  isPlain(changes) &&
  Object.entries(changes).some(([key, value]) => /(^|\.)[-=]=/.test(key) || usesOldOperators(value));
