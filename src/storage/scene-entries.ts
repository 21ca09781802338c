import * as v from "valibot";
import { SHARES } from "../rules/fighting/saves.js";
import { defineJournalKind } from "./journal.js";
import { SeenBy, Who } from "./requests.js";
import { SheetsEntry } from "./sheet-steps.js";
import { BreakableKey, TEST_FIELDS } from "./siege/entries.js";
import {
  Count,
  Finite,
  hitSchema,
  Id,
  Label,
  MOMENT_FIELDS,
  SitrepMoment,
  StoredCheck,
  StoredShelter,
  StoredSpot,
  WORK_FIELDS,
  WorkSlot,
} from "./values.js";
import { VOLLEY_ENTRIES } from "./volleys.js";
import { StoredWeapon } from "./weapon.js";
import { StoredResult } from "./works/entries.js";

export const Metres = v.pipe(v.number(), v.gtValue(0), v.maxValue(10_000));

/** This value records the hours that one building test took. `id` joins the ids of the work and the test. */
const WorkedHours = v.object({ id: v.string(), builder: v.string(), hours: Finite });
export type WorkedHours = v.InferOutput<typeof WorkedHours>;

/**
 * This value records a save against a blast. It has no `check` if no save was rolled. `isAssumed` is set if nobody had
 * entered the token's total, so that an ordinary soldier's was used.
 */
const StoredSave = v.object({
  check: v.optional(StoredCheck),
  share: v.picklist(SHARES),
  isAssumed: v.optional(v.literal(true)),
});
export type StoredSave = v.InferOutput<typeof StoredSave>;

export const TRAP_KINDS = ["trap", "mine", "pit"] as const;
export type TrapKind = (typeof TRAP_KINDS)[number];

/** This value records the roll with which a token set off a trap or a mine. */
const SprungTrap = v.object({
  ...WORK_FIELDS,
  request: Id,
  kind: v.picklist(TRAP_KINDS),
  who: Who,
  skill: v.string(),
  check: StoredCheck,
});

/** This value records one token that a blast caught. `slot` is the slot of a work that took the blast for the token. */
const BlastVictim = v.object({
  who: Who,
  seenBy: SeenBy,
  shelter: v.nullable(StoredShelter),
  slot: v.optional(WorkSlot),
  hit: hitSchema(Count),
  result: StoredResult,
  /** A save is stored here if it was rolled as the blast landed. A player's own comes in a later entry. */
  save: v.optional(StoredSave),
});
export type BlastVictim = v.InferOutput<typeof BlastVictim>;

/** This value records one section, barricade or spool that a heavy weapon's blast hit, and the hit points it lost. */
const BlastBlow = v.object({ ...WORK_FIELDS, target: BreakableKey, lost: Count, isSecret: v.boolean() });
export type BlastBlow = v.InferOutput<typeof BlastBlow>;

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
    // A blast of format 2 has no weapon. Its damage was entered on the sheets by hand, so it cannot be applied.
    weapon: v.optional(StoredWeapon),
    // The blast landed this many spaces from where it was aimed.
    scattered: v.optional(Count),
    trap: v.optional(SprungTrap),
    blows: v.optional(v.array(BlastBlow)),
    // This is the id of the action that set the charge which went off.
    charge: v.optional(Id),
    during: v.optional(SitrepMoment),
    ...MOMENT_FIELDS,
  }),
  v.object({ type: v.literal("undo-blast"), blast: Id }),
  // The GM undid a blast's hit on one token. The work's journal says so too, but the blast can outlast the work.
  v.object({ type: v.literal("undo-victim"), blast: Id, token: Id }),
  // Only a token's first save counts, unless a later one is its re-roll.
  v.object({
    type: v.literal("saves"),
    blast: Id,
    tokens: v.array(Id),
    save: StoredSave,
    isReroll: v.optional(v.literal(true)),
  }),
  ...VOLLEY_ENTRIES,
  SheetsEntry,
  // A search is recorded even if it finds nothing. What it finds is copied into the works' journals afterwards.
  v.object({
    type: v.literal("search"),
    ...TEST_FIELDS,
    found: v.array(v.object({ ...WORK_FIELDS, hazard: Id })),
  }),
  v.object({ type: v.literal("undo-search"), search: Id }),
  // The scoreboard reminds the GM of this weapon every round, for as long as `on` is true.
  v.object({ type: v.literal("reminder"), weapon: StoredWeapon, on: v.boolean() }),
  // A defence was laid on the scene. The entry lists what that made, so that it can be undone.
  v.object({
    type: v.literal("defence"),
    name: Label,
    regions: v.array(Id),
    tokens: v.array(Id),
    reminders: v.array(StoredWeapon),
    // The journals of its works and its sitrep began with this many entries between them.
    entryCount: v.number(),
    // An entry that the defence added to the library is removed with it, unless its digest has changed since.
    library: v.array(v.object({ shelf: v.picklist(["blueprints", "weapons", "presets"]), name: Label, digest: Id })),
  }),
  // The latest defence was undone, or the scene was put back to how it was prepared.
  v.object({ type: v.literal("undo-defence") }),
  v.object({ type: v.literal("play-again") }),
]);
export type SceneEntry = v.InferOutput<typeof SceneEntry>;

export const SCENE_JOURNAL = defineJournalKind<SceneEntry>("scene", SceneEntry);
