// This file is the one way to cache a computation. A cached value lists its inputs, so no other code has to invalidate
// it.

/** The first argument owns the cached value, which is freed with it. */
type Arguments = [owner: object, ...rest: unknown[]];

export interface Derived<Args extends Arguments, Value> {
  (...args: Args): Value;
  /** Returns the cached value if it is still current, and never computes it. */
  peek(...args: Args): Value | undefined;
}

const areSameInputs = (inputs: readonly unknown[], others: readonly unknown[]): boolean =>
  inputs.length === others.length && inputs.every((input, index) => input === others[index]);

/**
 * Caches the result of `compute` for each owner, until one of the values that `listInputs` returns changes identity.
 * Foundry changes its documents in place, so a document cannot be an input: list the revision of the part that is read
 * instead (see revisions.ts).
 */
export function derived<Args extends Arguments, Value>(
  listInputs: (...args: Args) => readonly unknown[],
  compute: (...args: Args) => Value,
): Derived<Args, Value> {
  const cache = new WeakMap<object, { inputs: readonly unknown[]; value: Value }>();

  function get(...args: Args): Value {
    const inputs = listInputs(...args);
    const cached = cache.get(args[0]);
    if (cached && areSameInputs(cached.inputs, inputs)) return cached.value;
    const value = compute(...args);
    cache.set(args[0], { inputs, value });
    return value;
  }

  function peek(...args: Args): Value | undefined {
    const cached = cache.get(args[0]);
    return cached && areSameInputs(cached.inputs, listInputs(...args)) ? cached.value : undefined;
  }

  return Object.assign(get, { peek });
}

const NO_INPUTS: readonly unknown[] = [];

/** Caches `compute` for an owner that is replaced whenever it changes, such as a work or a journal. */
export const memoized = <Args extends Arguments, Value>(compute: (...args: Args) => Value): Derived<Args, Value> =>
  derived<Args, Value>(() => NO_INPUTS, compute);
