// Stored entries are built from these schemas, which check only the shape of a value. Prices and limits can change, and
// an entry that was valid when it was written must stay valid.
import * as v from "valibot";
import { COUNTINGS } from "../rules/dice/model.js";
import { type Dice, DICE, getDiceModel } from "../rules/dice/models.js";
import { BEST_DEGREE, type SaveCheck } from "../rules/fighting/saves.js";
import { type Hit, HIT_KINDS, LOCATIONS } from "../rules/works/hits.js";

/**
 * This limit stops a damaged number from making a list or a loop endless. A later release may raise the limit, but must
 * never lower it.
 */
export const LARGEST_STORED = 10_000;

export const integerSchema = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const Count = integerSchema(0, LARGEST_STORED);
export const Positive = integerSchema(1, LARGEST_STORED);
export const Signed = integerSchema(-LARGEST_STORED, LARGEST_STORED);

/** Unlike a count, this number need not be whole. */
export const NonNegative = v.pipe(v.number(), v.minValue(0), v.maxValue(LARGEST_STORED));

/** A bearing is in whole degrees clockwise from east. */
export const Bearing = integerSchema(0, 359);

export const ID_PATTERN = /^[A-Za-z0-9]{16}$/;
export const Id = v.pipe(v.string(), v.regex(ID_PATTERN));
export const Label = v.pipe(v.string(), v.trim(), v.nonEmpty());

/**
 * This schema is for a position or a length. Its range goes far past any map's edge, but is safe to add and multiply.
 */
export const Finite = v.pipe(v.number(), v.minValue(-1e7), v.maxValue(1e7));
export const PointSchema = v.object({ x: Finite, y: Finite });

/** A spot is a point on the map, with the elevation and level that it is on. */
export const StoredSpot = v.object({ x: Finite, y: Finite, elevation: Finite, level: v.optional(Id) });

/**
 * Builds the schema of an object whose keys are all of one kind. Valibot's record schema alone would accept an array
 * too.
 */
export const keyedSchema = <Value>(
  key: v.GenericSchema<string>,
  value: v.GenericSchema<unknown, Value>,
): v.GenericSchema<unknown, Record<string, Value>> =>
  v.pipe(
    v.unknown(),
    v.check((input) => !Array.isArray(input)),
    v.record(key, value),
  );

/** A check that was not rolled in public has `shownTo`, which lists the ids of the players who may see its die. */
export type RolledCheck = SaveCheck & { shownTo?: string[] };

/**
 * Builds the schema of a check rolled with any of these dice. A check's DoS are never stored or sent, because they are
 * counted from the check.
 */
export function checkSchema(
  kinds: readonly Dice[],
  maxFigure: number,
  maxBonus: number,
  extraFields: v.ObjectEntries = {},
): v.GenericSchema<RolledCheck> {
  const options = kinds.map((dice) => {
    const figures = Object.entries(getDiceModel(dice).figures).map(
      ([name, range]) => [name, integerSchema(range?.min ?? -maxFigure, range?.max ?? maxFigure)] as const,
    );
    return v.object({
      dice: v.literal(dice),
      ...Object.fromEntries(figures),
      bonus: integerSchema(0, maxBonus),
      shownTo: v.optional(v.array(Id)),
      degree: v.optional(integerSchema(0, BEST_DEGREE)),
      ...extraFields,
    });
  });
  const schema: v.GenericSchema = v.variant("dice", options);
  return schema as v.GenericSchema<RolledCheck>;
}

/** The GM's client adds a stored check's `counting`. No command accepts that field. */
export const StoredCheck = checkSchema(DICE, LARGEST_STORED, LARGEST_STORED, {
  counting: v.optional(v.picklist(COUNTINGS)),
});

export const hitSchema = (amount: v.GenericSchema<number>): v.GenericSchema<Hit> =>
  v.object({ kind: v.picklist(HIT_KINDS), damage: amount, penetration: amount, location: v.picklist(LOCATIONS) });

/** These fields say in which combat turn, and at what time at the table, something happened. */
export const MOMENT_FIELDS = { turn: v.optional(v.string()), time: v.optional(v.number()) };

export const StoredMaterials = keyedSchema(v.string(), Finite);

export const StoredShelter = v.object({ cover: Count, concealment: Signed });

/** A Region can hold one work after another, so a work is identified by the ids of its Region and its opening entry. */
export const WORK_FIELDS = { work: Id, opened: Id };

export const WorkSlot = v.object({ ...WORK_FIELDS, place: Count });

/** This value says in which run of a sitrep, and in which of its rounds, something happened. */
export const SitrepMoment = v.object({ run: Id, round: Count });
