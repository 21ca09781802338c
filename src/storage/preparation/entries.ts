import * as v from "valibot";
import { defineJournalKind } from "../journal.js";
import { Count, Finite, Id, keyedSchema, Label, NonNegative, StoredMaterials, StoredSpot } from "../values.js";
import { Steps, StoredPlan } from "../works/plan.js";

export const Hours = NonNegative;

/**
 * Builds the schema of a change to the stores. Null removes a material's limit, and a material that is left out stays
 * as it is.
 */
export const storesSchema = (
  count: v.GenericSchema<number>,
): v.GenericSchema<Record<string, number | null | undefined>> =>
  keyedSchema(v.string(), v.nullish(count)) as v.GenericSchema<Record<string, number | null | undefined>>;

/**
 * Every item of spending has these fields. `id` is the id of the entry in the work's journal, and `prepared` is the id
 * of the preparation's latest setting at the time. A `secret` item is left out of the players' totals.
 */
const SPENDING_FIELDS = { id: Id, prepared: Id, secret: v.boolean() };

/** This schema records how much of a preparation's hours and stores one work has used. */
export const Spending = v.object({
  shifts: v.array(v.object({ ...SPENDING_FIELDS, builder: v.string(), token: v.nullish(Id), hours: Hours })),
  draws: v.array(v.object({ ...SPENDING_FIELDS, materials: StoredMaterials })),
});
export type Spending = v.InferOutput<typeof Spending>;

export const PreparationEntry = v.variant("type", [
  // A setting with `begins` gives every builder their full hours again. A store's figure is the amount in store from
  // then on.
  v.object({
    type: v.literal("set"),
    begins: v.boolean(),
    hours: v.nullish(Hours),
    stores: v.optional(storesSchema(Count)),
    // With `keepOpen`, the preparation goes on even if this setting leaves it neither a deadline nor a store.
    keepOpen: v.optional(v.boolean()),
    // A lull is a preparation in the middle of a sitrep. Its hours do not carry over to the next preparation.
    lull: v.optional(v.literal(true)),
  }),
  v.object({ type: v.literal("attack"), on: v.boolean() }),
  v.object({ type: v.literal("clock"), hours: Finite }),
  // `total` includes the tests that have been rolled, so that rolling or removing a test needs no entry here.
  v.object({
    type: v.literal("assign"),
    shifts: v.array(v.object({ job: v.string(), builder: v.string(), total: Count })),
  }),
  v.object({ type: v.literal("rank"), works: v.array(Id) }),
  v.object({ type: v.literal("enlist"), builders: v.array(v.string()), on: v.boolean() }),
  // The builders are enlisted, and become one crew. If `on` is false, each of them has a column of their own.
  v.object({ type: v.literal("group"), builders: v.array(v.string()), on: v.boolean() }),
  // The hours are for the builder and for the others in `crew`.
  v.object({
    type: v.literal("allow"),
    builder: v.string(),
    crew: v.optional(v.array(v.string())),
    hours: v.nullable(Hours),
  }),
  v.object({
    type: v.literal("propose"),
    user: Id,
    name: Label,
    plan: StoredPlan,
    spot: StoredSpot,
    direction: Finite,
    steps: v.optional(Steps),
  }),
  v.object({ type: v.literal("settle"), proposal: Id, accepted: v.boolean() }),
  // This entry copies what a work spent, because the work's own journal is deleted with its Region.
  v.object({ type: v.literal("kept"), work: v.string(), spending: Spending }),
]);
export type PreparationEntry = v.InferOutput<typeof PreparationEntry>;

export const PREPARATION_JOURNAL = defineJournalKind<PreparationEntry>("preparation", PreparationEntry);
