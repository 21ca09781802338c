// A fight deletes tokens and moves them, which no journal records. So when a sitrep starts, the scene keeps a snapshot
// of how it was prepared, for "Play it again" and for exports.
import * as v from "valibot";
import { LATEST_FORMAT } from "../migrations/formats.js";
import { Hours } from "../preparation/entries.js";
import { Briefing } from "../sitrep/entries.js";
import { WavePlan } from "../sitrep/wave-entries.js";
import { Count, Id, keyedSchema, StoredSpot } from "../values.js";
import { StoredWeapon } from "../weapon.js";
import { AnchoredHazard, LINKS } from "../works/entries.js";
import { Defence, WorkSetUp } from "./defence.js";

/** This is a Foundry document's own data, which Foundry validates when the document is created from it. */
const DocumentData = v.looseObject({ _id: Id, flags: v.optional(v.looseObject({})) });
export type DocumentData = v.InferOutput<typeof DocumentData>;

const PreparedWork = v.object({
  ...WorkSetUp.entries,
  hazards: v.array(v.object({ ...AnchoredHazard.entries, storey: v.nullable(Id), scattered: v.optional(v.boolean()) })),
  links: v.array(v.object({ link: v.picklist(LINKS), target: Id })),
});
export type PreparedWork = v.InferOutput<typeof PreparedWork>;

/** A battle plan is the part of a set-up that is stored in the scene's own journals. */
const BattlePlan = v.object({
  briefing: v.optional(Briefing),
  waves: v.array(WavePlan),
  hours: v.optional(Hours),
  stores: keyedSchema(v.string(), Count),
  /** These builders have their own hours in place of the squad's. */
  ownHours: v.array(v.object({ builder: v.string(), hours: Hours })),
  reminders: v.array(StoredWeapon),
});
export type BattlePlan = v.InferOutput<typeof BattlePlan>;

/** A set-up is a scene as it was prepared. Unlike a defence, it has the ids and pixels of that one scene. */
const SetUp = v.object({
  /** These Regions are the works and the zones. Their data lacks a work's journal. */
  regions: v.array(v.object({ data: DocumentData, work: v.optional(PreparedWork) })),
  /** These tokens are the objectives, and the GM's tokens that take a side. */
  tokens: v.array(DocumentData),
  playerTokens: v.array(v.object({ token: Id, at: StoredSpot })),
  battlePlan: BattlePlan,
});
export type SetUp = v.InferOutput<typeof SetUp>;

export const Snapshot = v.object({
  format: v.literal(LATEST_FORMAT),
  sitrep: Id,
  /** The scene's record had this `setUpCount` when the snapshot was taken. */
  setUpCount: v.number(),
  /** The set-up's pixels hold only while the scene has the size and the grid that this text describes. */
  sceneShape: v.string(),
  setUp: SetUp,
  defence: Defence,
});
export type Snapshot = v.InferOutput<typeof Snapshot>;
