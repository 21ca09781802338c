// These entries of the scene's journal record volleys.
import * as v from "valibot";
import { ATTACK_OUTCOMES, DODGE_SKILLS } from "../rules/fighting/attack.js";
import { SeenBy, Who } from "./requests.js";
import { BreakableKey } from "./siege/entries.js";
import {
  Count,
  hitSchema,
  Id,
  Label,
  MOMENT_FIELDS,
  Signed,
  SitrepMoment,
  StoredCheck,
  StoredShelter,
  WORK_FIELDS,
  WorkSlot,
} from "./values.js";
import { StoredResult } from "./works/entries.js";

const StoredDice = v.object({ formula: v.string(), total: Signed, dice: v.array(Count) });

/** The dice of one part of a weapon's damage have that part's type. */
const DamageDice = v.object({ ...StoredDice.entries, type: v.optional(Label) });
export type DamageDice = v.InferOutput<typeof DamageDice>;

const SHOT_FIELDS = { who: Who, weapon: Label, damageDice: v.array(DamageDice) };

/** A shot is one attack on a token, even if it is made in melee. */
const Shot = v.object({
  ...SHOT_FIELDS,
  roll: StoredDice,
  goal: Signed,
  outcome: v.picklist(ATTACK_OUTCOMES),
  shelter: v.nullable(StoredShelter),
  /** This slot of a work gave the target its cover against the attacker. */
  slot: v.optional(WorkSlot),
  /** This is set if the shot missed only because of that work. */
  isTurned: v.optional(v.literal(true)),
  /** A miss can do damage too, if its weapon is reliable. */
  damage: v.optional(v.object({ hit: hitSchema(Count), result: StoredResult })),
});
export type Shot = v.InferOutput<typeof Shot>;

const VolleyTarget = v.object({ who: Who, seenBy: SeenBy, shots: v.array(Shot) });
export type VolleyTarget = v.InferOutput<typeof VolleyTarget>;

/** This value records the attacks on one section, barricade or spool. `lost` is what got through its armour. */
const VolleyOnSection = v.object({
  ...WORK_FIELDS,
  target: BreakableKey,
  isSecret: v.boolean(),
  blows: v.array(v.object({ ...SHOT_FIELDS, lost: Count })),
});
export type VolleyOnSection = v.InferOutput<typeof VolleyOnSection>;

/** An attacker makes no attack for one of these reasons. */
const IDLE_REASONS = ["down", "ducked", "unarmed", "noTarget", "fallen"] as const;
export type IdleReason = (typeof IDLE_REASONS)[number];

export const VOLLEY_ENTRIES = [
  // The wear and the blow are copied into the works' journals afterwards. `idle` has one reason for each attacker who
  // made no attack, and `hidesDice` is set if the GM's roll mode was not public.
  v.object({
    type: v.literal("volley"),
    targets: v.array(VolleyTarget),
    section: v.optional(VolleyOnSection),
    idle: v.array(v.picklist(IDLE_REASONS)),
    hidesDice: v.optional(v.literal(true)),
    during: v.optional(SitrepMoment),
    ...MOMENT_FIELDS,
  }),
  v.object({ type: v.literal("undo-volley"), volley: Id }),
  // Only a token's first reaction to a volley counts, unless a later one is its re-roll.
  v.object({
    type: v.literal("dodge"),
    volley: Id,
    who: Who,
    skill: v.picklist(DODGE_SKILLS),
    check: StoredCheck,
    isReroll: v.optional(v.literal(true)),
  }),
] as const;
