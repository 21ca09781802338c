import * as v from "valibot";
import { COUNTINGS } from "../../rules/dice/model.js";
import { NUMBER_NAMES } from "../../rules/sitrep/numbers.js";
import { MODES } from "../../rules/sitrep/presets.js";
import { DURATIONS } from "../../rules/sitrep/setup.js";
import { type Side, SIDES } from "../../rules/sitrep/sides.js";
import { type Outcome, OUTCOMES } from "../../rules/sitrep/sitrep-state.js";
import { defineJournalKind } from "../journal.js";
import { AnswerEntry, CancelEntry, RerollEntry, Who } from "../requests.js";
import { Count, Id, keyedSchema, Label, NonNegative, Positive, Signed } from "../values.js";
import { WAVE_ENTRIES } from "./wave-entries.js";

const StoredNumbers = keyedSchema(v.picklist(NUMBER_NAMES), NonNegative);
export const StoredPreset = v.object({ name: Label, mode: v.picklist(MODES), numbers: StoredNumbers });

export const Briefing = v.object({
  mode: v.picklist(MODES),
  duration: v.picklist(DURATIONS),
  stakes: v.string(),
  // These two fields hold what the GM has chosen for the start, if anything. A null `combat` means the next combat to
  // begin.
  pcs: v.optional(Positive),
  combat: v.optional(v.nullable(Id)),
  // `preset` names one of the GM's own presets, which is copied when the sitrep starts.
  preset: v.optional(v.nullable(Label)),
  // These are the preset's numbers as the library last had them, for a world whose library lacks the preset.
  presetNumbers: v.optional(StoredNumbers),
  // If `trueZone` is null, the true zone is chosen at random.
  trueZone: v.optional(v.nullable(Id)),
  // If `hp` is null, the objective's Size decides its hit points.
  hp: v.optional(v.nullable(Positive)),
  // In Dig In's own sitreps, `rounds` replaces the preset's time limit.
  rounds: v.optional(v.nullable(Positive)),
  // Allied NPCs count in zones unless `allies` is false.
  allies: v.optional(v.boolean()),
});
export type Briefing = v.InferOutput<typeof Briefing>;

/** The GM records these events directly. */
export type GmEvent =
  | { type: "remove"; objective: string }
  | { type: "adjust"; points: number; side?: Side }
  /** With `fallen`, the reason for the end is that no PC is left standing. */
  | { type: "retreat"; fallen?: boolean }
  | { type: "end"; outcome: Outcome; fallen?: boolean }
  | { type: "damage"; objective: string; points: number }
  | { type: "set-control"; objective: string; held: boolean }
  | { type: "set-rate"; rate: number };

export const gmEventSchema = (
  points: v.GenericSchema<number>,
  rate: v.GenericSchema<number>,
): v.GenericSchema<GmEvent> =>
  v.variant("type", [
    v.object({ type: v.literal("remove"), objective: Id }),
    v.object({ type: v.literal("adjust"), points, side: v.optional(v.picklist(SIDES)) }),
    v.object({ type: v.literal("end"), outcome: v.picklist(OUTCOMES), fallen: v.optional(v.boolean()) }),
    v.object({ type: v.literal("damage"), objective: Id, points }),
    v.object({ type: v.literal("retreat"), fallen: v.optional(v.boolean()) }),
    v.object({ type: v.literal("set-control"), objective: Id, held: v.boolean() }),
    v.object({ type: v.literal("set-rate"), rate }),
  ]);

/** These events are a character's actions other than Interact. */
const CharacterEvent = v.variant("type", [
  v.object({ type: v.literal("survey"), objective: Id }),
  v.object({ type: v.literal("handle"), objective: Id, token: Id, side: v.picklist(SIDES) }),
  v.object({ type: v.literal("release"), objective: Id, token: Id }),
  v.object({
    type: v.literal("extract"),
    objective: Id,
    token: Id,
    character: v.string(),
    secures: v.boolean(),
    last: v.boolean(),
  }),
]);
export type CharacterEvent = v.InferOutput<typeof CharacterEvent>;

export const StoredHeadcounts = keyedSchema(Id, v.object({ pc: NonNegative, npc: NonNegative }));

/** This value records one token that counted in a zone. */
export const ZonePresence = v.object({ zone: Id, who: Who, side: v.picklist(SIDES), weight: NonNegative });
export type ZonePresence = v.InferOutput<typeof ZonePresence>;

/**
 * An attachment ties a sitrep to a combat, and the sitrep's round is the combat's round plus `offset`. A copy of the
 * scene has an id other than `scene`, so the copy does not follow the combat.
 */
const Attachment = v.object({ combat: Id, scene: Id, offset: v.pipe(v.number(), v.safeInteger()) });
export type Attachment = v.InferOutput<typeof Attachment>;

/** `drops` lists the hidden later events that the GM chose to discard in favour of this event. */
const TIMING_FIELDS = { round: Positive, drops: v.array(Id) };

/** This value records what the players knew of an objective. `name` is null if the name was hidden from them. */
const ObjectiveLook = v.object({ hidden: v.boolean(), name: v.nullable(v.string()) });
export type ObjectiveLook = v.InferOutput<typeof ObjectiveLook>;

const Objectives = v.pipe(
  v.array(v.object({ id: Id, name: v.string(), hidden: v.boolean(), isWork: v.optional(v.literal(true)) })),
  v.check((objectives) => new Set(objectives.map(({ id }) => id)).size === objectives.length),
);

/**
 * Waves are planned in rounds counted from 1. A start moves them this many rounds later, to the rounds of a combat that
 * is already under way, and a reset moves them back.
 */
const WaveShift = v.optional(Signed);

/**
 * This value records the scene as a sitrep started, so that its debrief tells only of what happened afterwards. It
 * lists the works that had been in a fight, each with its journal's `seq` and the keys of its fallen sections.
 */
const SceneAtStart = v.object({
  enemies: v.array(Id),
  fallenEnemies: v.array(Id),
  works: v.array(v.object({ opened: Id, seq: v.number(), fallen: v.array(v.string()) })),
});
export type SceneAtStart = v.InferOutput<typeof SceneAtStart>;

export const SitrepEntry = v.variant("type", [
  v.object({ type: v.literal("open"), number: v.pipe(v.number(), v.safeInteger(), v.minValue(1)), briefing: Briefing }),
  v.object({ type: v.literal("brief"), changes: v.partial(Briefing) }),
  // The start entry holds the whole setup, so that a briefing changed in another tab cannot make the run inconsistent.
  v.object({
    type: v.literal("start"),
    mode: Briefing.entries.mode,
    duration: Briefing.entries.duration,
    pcs: Positive,
    firstRound: Positive,
    objectives: Objectives,
    clock: v.nullable(Attachment),
    name: v.optional(Label),
    numbers: v.optional(StoredNumbers),
    trueZone: v.optional(Id),
    hp: v.optional(Positive),
    allies: v.optional(v.boolean()),
    atStart: v.optional(SceneAtStart),
    waveShift: WaveShift,
  }),
  v.object({ type: v.literal("attach"), clock: Attachment, round: Positive }),
  v.object({ type: v.literal("pause"), round: Positive }),
  v.object({
    type: v.literal("event"),
    ...TIMING_FIELDS,
    event: v.union([gmEventSchema(Signed, Count), v.object({ type: v.literal("waves-defeated") })]),
    look: v.optional(ObjectiveLook),
    // An automatic event was recorded by Dig In, from what it saw on the map.
    isAutomatic: v.optional(v.literal(true)),
  }),
  v.object({
    type: v.literal("interact"),
    ...TIMING_FIELDS,
    who: Who,
    side: v.picklist(SIDES),
    objective: Id,
    turn: v.nullable(v.string()),
    opponents: v.array(Id),
    overruled: v.boolean(),
    // The counting is stored with the contest, so that a later change of the setting cannot change the result.
    counting: v.picklist(COUNTINGS),
  }),
  v.object({ type: v.literal("deed"), ...TIMING_FIELDS, who: Who, event: CharacterEvent }),
  // This entry records presence for the rounds from `round` to `through`. A round that already has a record keeps it,
  // unless `corrects` is true.
  v.object({
    type: v.literal("presence"),
    round: Positive,
    through: Positive,
    zones: StoredHeadcounts,
    present: v.array(ZonePresence),
    corrects: v.boolean(),
  }),
  // This entry drops the round's record of presence.
  v.object({ type: v.literal("unrecord"), round: Positive }),
  ...WAVE_ENTRIES,
  v.object({ type: v.literal("opponents"), request: Id, opponents: v.array(Id) }),
  v.object({ type: v.literal("undo"), event: Id }),
  v.object({ type: v.literal("pcs"), pcs: Positive }),
  v.object({ type: v.literal("reset"), waveShift: WaveShift }),
  // The last PC has fallen, the GM has chosen to play on regardless, or a PC is back on their feet.
  v.object({ type: v.literal("fall"), round: Positive, state: v.picklist(["asked", "playingOn", "over"]) }),
  // `round` is the round in which the sitrep stops, because its combat may go on under the next sitrep.
  v.object({ type: v.literal("archive"), round: Positive }),
  AnswerEntry,
  RerollEntry,
  CancelEntry,
]);
export type SitrepEntry = v.InferOutput<typeof SitrepEntry>;

export const SITREP_JOURNAL = defineJournalKind<SitrepEntry>("sitrep", SitrepEntry);
