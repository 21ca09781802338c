import * as v from "valibot";
import { journalKind } from "./journal.js";
import { SeenBy, Who } from "./requests.js";
import { Count, Finite, hitSchema, Id, Signed, StoredSpot } from "./values.js";
import { StoredResult } from "./works/entries.js";

export const Metres = v.pipe(v.number(), v.gtValue(0), v.maxValue(10_000));

/** This value records the hours that one building test took. `id` joins the ids of the work and the test. */
const Worked = v.object({ id: v.string(), builder: v.string(), hours: Finite });
export type Worked = v.InferOutput<typeof Worked>;

export const StoredShelter = v.object({ cover: Count, concealment: Signed });

/** This value records one token that a blast caught. `slot` is the slot of a work that took the blast for the token. */
const Caught = v.object({
  who: Who,
  seenBy: SeenBy,
  shelter: v.nullable(StoredShelter),
  slot: v.optional(v.object({ work: Id, opened: Id, place: Count })),
  hit: hitSchema(Count),
  result: StoredResult,
});
export type Caught = v.InferOutput<typeof Caught>;

/** These entries record what belongs to a scene rather than to one of its works or sitreps. */
export const SceneEntry = v.variant("type", [
  // A receipt marks a command that created or changed a document with no journal, so that a repeat of the command does
  // nothing. The receipt of a demolition also stores the hours that were `worked` on the demolished work.
  v.object({ type: v.literal("receipt"), worked: v.optional(v.array(Worked)) }),
  // Only entries migrated from format 1 have `wholeShifts`, which cover every test in those shifts.
  v.object({ type: v.literal("clock"), worked: v.array(Worked), wholeShifts: v.optional(v.array(v.string())) }),
  v.object({ type: v.literal("scale"), metres: Metres }),
  // A blast's hits are copied into the works' journals afterwards. `grenade` is the id of the grenade that the tokens
  // near a sump reacted to.
  v.object({
    type: v.literal("blast"),
    spot: StoredSpot,
    radius: Count,
    damage: Count,
    penetration: Count,
    caught: v.array(Caught),
    grenade: v.optional(Id),
  }),
  v.object({ type: v.literal("undo-blast"), blast: Id }),
]);
export type SceneEntry = v.InferOutput<typeof SceneEntry>;

export const SCENE_JOURNAL = journalKind<SceneEntry>("scene", SceneEntry);
