import * as v from "valibot";
import type { Material } from "../../rules/works/blueprint.js";
import { journalKind } from "../journal.js";
import { Count, Finite, Id, Label, LARGEST_STORED, StoredSpot } from "../values.js";
import { Steps, StoredPlan } from "../works/plan.js";

const Hours = v.pipe(v.number(), v.minValue(0), v.maxValue(LARGEST_STORED));

/** Null makes a figure blank, and one that is left out stays as it is. */
export const storesSchema = (
  count: v.GenericSchema<number>,
): v.GenericSchema<Partial<Record<Material, number | null>>> =>
  v.strictObject({ sandbags: v.nullish(count), wire: v.nullish(count), grenades: v.nullish(count) });

/** `id` is that of the work's entry, and `prepared` its note. A `secret` one is left out of the players' sums. */
const spent = { id: Id, prepared: Id, secret: v.boolean() };

export const StoredMaterials = v.object({ sandbags: Finite, wire: Finite, grenades: Finite });

/** What one work has taken of a preparation's hours and stores. */
export const Spending = v.object({
  shifts: v.array(v.object({ ...spent, builder: v.string(), hours: Hours })),
  draws: v.array(v.object({ ...spent, materials: StoredMaterials })),
});
export type Spending = v.InferOutput<typeof Spending>;

export const PreparationEntry = v.variant("type", [
  // One that `begins` gives everyone their hours anew. A store's figure is what there is from then on.
  v.object({
    type: v.literal("set"),
    begins: v.boolean(),
    hours: v.nullish(Hours),
    stores: v.optional(storesSchema(Count)),
  }),
  v.object({ type: v.literal("attack"), on: v.boolean() }),
  v.object({ type: v.literal("clock"), hours: Finite }),
  // `total` includes the tests that are rolled, so that rolling one, or removing it, needs no entry here.
  v.object({
    type: v.literal("assign"),
    shifts: v.array(v.object({ job: v.string(), builder: v.string(), total: Count })),
  }),
  v.object({ type: v.literal("rank"), works: v.array(Id) }),
  v.object({ type: v.literal("enlist"), builders: v.array(v.string()), on: v.boolean() }),
  v.object({ type: v.literal("allow"), builder: v.string(), hours: v.nullable(Hours) }),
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
  // A work's journal goes with its Region, and what it spent must outlast that.
  v.object({ type: v.literal("kept"), work: v.string(), spending: Spending }),
]);
export type PreparationEntry = v.InferOutput<typeof PreparationEntry>;

export const PREPARATION_JOURNAL = journalKind<PreparationEntry>("preparation", PreparationEntry);
