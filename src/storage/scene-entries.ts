import * as v from "valibot";
import type { JournalKind } from "./journal.js";

export const Metres = v.pipe(v.number(), v.gtValue(0), v.maxValue(10_000));

/** What belongs to a scene rather than to one of its works or sitreps. */
export const SceneEntry = v.variant("type", [
  // Marks a command that made or changed a document with no journal, so that a repeat does not make it again.
  v.object({ type: v.literal("receipt") }),
  v.object({ type: v.literal("clock"), shifts: v.array(v.string()) }),
  v.object({ type: v.literal("scale"), metres: Metres }),
]);
export type SceneEntry = v.InferOutput<typeof SceneEntry>;

export const SCENE_JOURNAL: JournalKind<SceneEntry> = { name: "scene", schema: SceneEntry };
