// What stored entries are made of. These say only what shape a value has: prices and limits can change, and an entry
// that was sound when it was written must stay so.
import * as v from "valibot";
import { COUNTINGS } from "../rules/dice/model.js";
import { DICE, modelOf, type Check, type Dice } from "../rules/dice/models.js";
import { HIT_KINDS, LOCATIONS, type Hit } from "../rules/works/hits.js";

/** Keeps a damaged number from making a list or a loop endless. It may grow, but never shrink. */
export const LARGEST_STORED = 10_000;

export const wholeBetween = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const Count = wholeBetween(0, LARGEST_STORED);
export const Positive = wholeBetween(1, LARGEST_STORED);
export const Signed = wholeBetween(-LARGEST_STORED, LARGEST_STORED);

export const ID = /^[A-Za-z0-9]{16}$/;
export const Id = v.pipe(v.string(), v.regex(ID));
export const Label = v.pipe(v.string(), v.trim(), v.nonEmpty());

/** A position or a length, far past any map's edge but safe to add and multiply. */
export const Finite = v.pipe(v.number(), v.minValue(-1e7), v.maxValue(1e7));
export const PointSchema = v.object({ x: Finite, y: Finite });

/** A place on the map, with the floor that it is on. */
export const StoredSpot = v.object({ x: Finite, y: Finite, elevation: Finite, level: v.optional(Id) });

/** An object with keys of one kind. Valibot's `record` alone would read a list as one. */
export const keyed = <Value>(
  key: v.GenericSchema<string>,
  value: v.GenericSchema<unknown, Value>,
): v.GenericSchema<unknown, Record<string, Value>> =>
  v.pipe(
    v.unknown(),
    v.check((input) => !Array.isArray(input)),
    v.record(key, value),
  );

/** What was rolled, in any of these dice. Its DoS are never stored or sent: they are counted from this. */
export function checkSchema(
  kinds: readonly Dice[],
  mostFigure: number,
  mostBonus: number,
  more: v.ObjectEntries = {},
): v.GenericSchema<Check> {
  const options = kinds.map((dice) => {
    const figures = Object.entries(modelOf(dice).figures).map(
      ([name, range]) => [name, wholeBetween(range?.min ?? -mostFigure, range?.max ?? mostFigure)] as const,
    );
    return v.object({
      dice: v.literal(dice),
      ...Object.fromEntries(figures),
      bonus: wholeBetween(0, mostBonus),
      ...more,
    });
  });
  const schema: v.GenericSchema = v.variant("dice", options);
  return schema as v.GenericSchema<Check>;
}

/** Its `counting` is the GM's client's to add: no command takes one. */
export const StoredCheck = checkSchema(DICE, LARGEST_STORED, LARGEST_STORED, {
  counting: v.optional(v.picklist(COUNTINGS)),
});

export const hitSchema = (amount: v.GenericSchema<number>): v.GenericSchema<Hit> =>
  v.object({ kind: v.picklist(HIT_KINDS), damage: amount, penetration: amount, location: v.picklist(LOCATIONS) });
