import * as v from "valibot";
import { defineJournalKind } from "./journal.js";
import { SeenBy, Who } from "./requests.js";
import { Count, Finite, hitSchema, Id, Signed, StoredSpot } from "./values.js";
import { StoredResult } from "./works/entries.js";

export const Metres = v.pipe(v.number(), v.gtValue(0), v.maxValue(10_000));

/** This value records the hours that one building test took. `id` joins the ids of the work and the test. */
const WorkedHours = v.object({ id: v.string(), builder: v.string(), hours: Finite });
export type WorkedHours = v.InferOutput<typeof WorkedHours>;

export const StoredShelter = v.object({ cover: Count, concealment: Signed });

/** This value records one token that a blast caught. `slot` is the slot of a work that took the blast for the token. */
const BlastVictim = v.object({
  who: Who,
  seenBy: SeenBy,
  shelter: v.nullable(StoredShelter),
  slot: v.optional(v.object({ work: Id, opened: Id, place: Count })),
  hit: hitSchema(Count),
  result: StoredResult,
});
export type BlastVictim = v.InferOutput<typeof BlastVictim>;

/** These entries record what belongs to a scene rather than to one of its works or sitreps. */
export const SceneEntry = v.variant("type", [
  // A receipt marks a command that created or changed a document with no journal, so that a repeat of the command does
  // nothing. A receipt before a demolition stores the hours that were `worked` on the demolished work.
  v.object({ type: v.literal("receipt"), worked: v.optional(v.array(WorkedHours)) }),
  // An archived sitrep was fought in these combats, and is about to be deleted.
  v.object({ type: v.literal("used-combats"), combats: v.array(Id) }),
  // Only entries migrated from format 1 have `wholeShifts`, which cover every test in those shifts.
  v.object({ type: v.literal("clock"), worked: v.array(WorkedHours), wholeShifts: v.optional(v.array(v.string())) }),
  v.object({ type: v.literal("scale"), metres: Metres }),
  // A blast's hits are copied into the works' journals afterwards. `grenade` is the id of the grenade that the tokens
  // near a sump reacted to.
  v.object({
    type: v.literal("blast"),
    spot: StoredSpot,
    radius: Count,
    damage: Count,
    penetration: Count,
    caught: v.array(BlastVictim),
    grenade: v.optional(Id),
  }),
  v.object({ type: v.literal("undo-blast"), blast: Id }),
]);
export type SceneEntry = v.InferOutput<typeof SceneEntry>;

export const SCENE_JOURNAL = defineJournalKind<SceneEntry>("scene", SceneEntry);
