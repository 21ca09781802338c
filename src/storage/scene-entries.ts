import * as v from "valibot";
import { journalKind } from "./journal.js";
import { SeenBy, Who } from "./requests.js";
import { Count, Finite, hitSchema, Id, Signed, StoredSpot } from "./values.js";
import { StoredResult } from "./works/entries.js";

export const Metres = v.pipe(v.number(), v.gtValue(0), v.maxValue(10_000));

/** The hours that one building test took. `id` joins the ids of the work and the test. */
const Worked = v.object({ id: v.string(), builder: v.string(), hours: Finite });
export type Worked = v.InferOutput<typeof Worked>;

export const StoredShelter = v.object({ cover: Count, concealment: Signed });

/** One whom a blast caught. `slot` is what took the blast for them. */
const Caught = v.object({
  who: Who,
  seenBy: SeenBy,
  shelter: v.nullable(StoredShelter),
  slot: v.optional(v.object({ work: Id, opened: Id, place: Count })),
  hit: hitSchema(Count),
  result: StoredResult,
});
export type Caught = v.InferOutput<typeof Caught>;

/** What belongs to a scene rather than to one of its works or sitreps. */
export const SceneEntry = v.variant("type", [
  // Marks a command that made or changed a document with no journal, so that a repeat does not make it again.
  // That of a demolition keeps the hours that were `worked` there.
  v.object({ type: v.literal("receipt"), worked: v.optional(v.array(Worked)) }),
  // Only entries migrated from format 1 have `wholeShifts`, which cover every test in those shifts.
  v.object({ type: v.literal("clock"), worked: v.array(Worked), wholeShifts: v.optional(v.array(v.string())) }),
  v.object({ type: v.literal("scale"), metres: Metres }),
  // Its hits are copied into the works' journals afterwards. `grenade` is the one that those by a sump reacted to.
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
