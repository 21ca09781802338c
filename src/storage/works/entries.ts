import * as v from "valibot";
import { COUNTINGS } from "../../rules/dice/model.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { SIDES } from "../../rules/sitrep/sides.js";
import { POSITIONS } from "../../rules/works/protection.js";
import { defineJournalKind } from "../journal.js";
import { AnswerEntry, CancelEntry, RerollEntry, Who } from "../requests.js";
import { Explosion, SIEGE_ENTRIES, Source } from "../siege/entries.js";
import {
  Bearing,
  Count,
  Finite,
  hitSchema,
  Id,
  Label,
  MOMENT_FIELDS,
  PointSchema,
  Signed,
  StoredCheck,
  StoredSpot,
} from "../values.js";
import { StoredWeapon } from "../weapon.js";
import { StoredPlan } from "./plan.js";

export const WorkSwitches = v.object({
  name: Label,
  side: v.picklist(SIDES),
  hidden: v.boolean(),
  tools: v.boolean(),
  repeats: v.boolean(),
  art: v.boolean(),
  /** If this is true, the work makes Foundry walls. */
  walls: v.boolean(),
  /** An enclosure that makes walls leaves its entrance on the side that faces this bearing. */
  entrance: Bearing,
});
export type WorkSwitches = v.InferOutput<typeof WorkSwitches>;

/** A link is one of the ways in which a house uses another document of its scene. */
export const LINKS = ["storey", "stair", "hole", "escape"] as const;
export type Link = (typeof LINKS)[number];

export const HAZARDS = ["trap", "wire"] as const;
export const BREACH_SKILLS = ["athletics", "demolition"] as const;

/** `u` and `v` say where the hazard lies across and down its Region's bounds. See `toHazardAnchor`. */
export const AnchoredHazard = v.object({ kind: v.picklist(HAZARDS), u: Finite, v: Finite });
export type AnchoredHazard = v.InferOutput<typeof AnchoredHazard>;

/** A trigger names what was rolled in place of a test's skill. */
const Trigger = v.object({ id: Label, label: Label });

/** This value records the result of putting a hit through cover. */
export const StoredResult = v.object({
  stopped: Count,
  damage: Count,
  penetration: Count,
  wear: Count,
  ablated: v.boolean(),
});

/** A stop is the position of a token's corner when a trap halts its move. */
export const TrapStop = StoredSpot;
export type TrapStop = v.InferOutput<typeof TrapStop>;

/** A test or a finish that belongs to a preparation stores the id of that preparation's latest setting. */
const PreparationSettingId = v.optional(Id);

/**
 * This field is set if the world's setting allowed further shifts. It is stored so that changing the setting drops no
 * test.
 */
const MayTestAgain = v.optional(v.literal(true));

/** A player's change is part of play, and so is left out of a defence and undone by "Play it again". */
const ByPlayer = v.optional(v.literal(true));

export const WorkEntry = v.variant("type", [
  v.object({
    type: v.literal("open"),
    plan: StoredPlan,
    name: Label,
    side: v.picklist(SIDES),
    hidden: v.boolean(),
    finished: v.boolean(),
    repeatable: v.boolean(),
    repeats: v.optional(WorkSwitches.entries.repeats),
    // The work starts with these hazards. A `scattered` hazard is a mine whose position nobody chose.
    hazards: v.optional(v.array(v.object({ id: Id, ...AnchoredHazard.entries, scattered: v.optional(v.boolean()) }))),
    trapWeapon: v.optional(StoredWeapon),
    // A work from before format 3 lacks this field, and so makes no walls until the GM asks for them.
    walls: v.optional(v.boolean()),
    entrance: v.optional(WorkSwitches.entries.entrance),
  }),
  // The work's traps and mines go off as this weapon from now on.
  v.object({ type: v.literal("trap-weapon"), weapon: StoredWeapon }),
  v.object({ type: v.literal("edit"), switches: v.partial(WorkSwitches) }),
  // A plan entry with `corrects` also changes the figures of the building that already stands.
  v.object({ type: v.literal("plan"), plan: StoredPlan, corrects: v.optional(v.literal(true)), byPlayer: ByPlayer }),
  v.object({
    type: v.literal("test"),
    job: Count,
    builder: v.string(),
    actor: v.nullable(Id),
    who: Who,
    skill: v.picklist(SKILLS),
    trigger: v.optional(Trigger),
    comrade: v.boolean(),
    other: Signed,
    check: StoredCheck,
    // `nth` rises with each of the builder's tests on the scene, which identifies their latest test across all works.
    nth: v.optional(Finite),
    prepared: PreparationSettingId,
    again: MayTestAgain,
  }),
  v.object({ type: v.literal("amend"), test: Id, check: StoredCheck }),
  v.object({ type: v.literal("strike"), test: Id }),
  v.object({ type: v.literal("strike"), hit: Id }),
  v.object({ type: v.literal("strike"), request: Id }),
  v.object({ type: v.literal("restore"), test: Id, again: MayTestAgain }),
  // `plan` is the plan that the pool paid for, even if another tab changed the work's plan meanwhile.
  v.object({
    type: v.literal("finish"),
    job: Count,
    plan: StoredPlan,
    counting: v.optional(v.picklist(COUNTINGS)),
    outright: v.optional(v.boolean()),
    // The GM has settled for less, so `plan` is the job's plan cut down to its pool.
    settled: v.optional(v.literal(true)),
    prepared: PreparationSettingId,
  }),
  v.object({ type: v.literal("reopen"), job: Count }),
  v.object({ type: v.literal("abandon"), job: Count }),
  v.object({ type: v.literal("demolish") }),
  v.object({ type: v.literal("repair") }),
  v.object({ type: v.literal("position"), token: Id, position: v.picklist(POSITIONS) }),
  v.object({
    type: v.literal("hit"),
    who: Who,
    // `place` is the number of the slot that was hit.
    place: Count,
    hit: hitSchema(Count),
    result: StoredResult,
    // If the hit was part of a blast, this is the blast's id, and the blast's card reports the hit.
    blast: v.optional(Id),
    // A hit has a source if it was part of a volley, whose card reports it.
    source: v.optional(Source),
    // An unseen hit was on a hidden token. Its wear counts for hidden tokens alone until the token is revealed.
    unseen: v.optional(v.literal(true)),
  }),
  v.object({ type: v.literal("reveal-hits"), token: Id }),
  // `home` is the Region that made the link, so that a pasted copy does not claim the original's walls.
  v.object({ type: v.literal("link"), home: Id, link: v.picklist(LINKS), target: Id, on: v.boolean() }),
  v.object({ type: v.literal("ladder"), up: v.boolean() }),
  v.object({
    type: v.literal("breach"),
    who: Who,
    wall: v.nullable(Id),
    skill: v.picklist(BREACH_SKILLS),
    check: StoredCheck,
    ...MOMENT_FIELDS,
  }),
  // A hazard is anchored to its storey. `replaces` is the id of the scattered mine that it takes the place of.
  v.object({
    type: v.literal("hazard"),
    ...AnchoredHazard.entries,
    storey: v.nullable(Id),
    replaces: v.optional(Id),
    byPlayer: ByPlayer,
  }),
  // The Region is moved in the same write. This entry records where the work's hazards lie in the moved Region.
  v.object({ type: v.literal("move"), hazards: v.array(v.object({ id: Id, u: Finite, v: Finite })) }),
  v.object({ type: v.literal("lift"), hazard: Id, byPlayer: ByPlayer }),
  // A token has run into a spool of a hidden work's wire or, if `on` is false, that move was undone.
  v.object({ type: v.literal("notice-wire"), hazard: Id, on: v.boolean() }),
  v.object({ type: v.literal("call"), builders: v.array(v.object({ token: Id, builder: v.string() })) }),
  v.object({
    type: v.literal("grenade"),
    tokens: v.array(Id),
    at: v.optional(PointSchema),
    floor: v.optional(v.object({ storey: Id, elevation: Finite })),
    // `twin` is the id of the request that the same grenade opened in another work.
    twin: v.optional(Id),
    weapon: v.optional(StoredWeapon),
    ...MOMENT_FIELDS,
  }),
  v.object({ type: v.literal("decline"), request: Id, tokens: v.array(Id) }),
  // `after` is the id of the test for the trap that the same move met before this one, which may be another work's.
  v.object({ type: v.literal("trap"), hazard: Id, token: Id, stop: v.optional(TrapStop), after: v.optional(Id) }),
  // A roll that sets a trap off has an `explosion`.
  v.object({ ...AnswerEntry.entries, explosion: v.optional(Explosion) }),
  RerollEntry,
  CancelEntry,
  ...SIEGE_ENTRIES,
]);
export type WorkEntry = v.InferOutput<typeof WorkEntry>;

export const WORK_JOURNAL = defineJournalKind<WorkEntry>("work", WorkEntry);
