// What a chat card tells. Each client draws the card from this, for its own user and in their language.
import * as v from "valibot";
import { MEASURES, MODES } from "../rules/sitrep/presets.js";
import { OUTCOMES } from "../rules/sitrep/sitrep-state.js";
import { MATERIALS } from "../rules/works/blueprint.js";
import { StoredMaterials } from "./preparation/entries.js";
import { Alias, SeenBy } from "./requests.js";
import { StoredShelter } from "./scene-entries.js";
import { StoredPreset } from "./sitrep/entries.js";
import { Count, Finite, hitSchema, Id, StoredCheck } from "./values.js";
import { StoredResult } from "./works/entries.js";
import { StoredPlan } from "./works/plan.js";

/** A token or an objective. `name` is null if the card's readers may not know it. */
const Named = v.object({
  token: v.nullable(Id),
  name: v.nullable(v.string()),
  alias: v.union([Alias, v.literal("objective")]),
});
export type Named = v.InferOutput<typeof Named>;

/** `seenBy` says who sees the dice. */
const Rolled = v.object({
  who: Named,
  skill: v.string(),
  check: StoredCheck,
  seenBy: SeenBy,
});
export type Rolled = v.InferOutput<typeof Rolled>;

const Builder = v.object({
  who: Named,
  seenBy: SeenBy,
  dos: Finite,
  tests: v.array(v.object({ check: StoredCheck, earlier: v.array(StoredCheck) })),
  /** How many tests came before those. */
  unshown: v.optional(Finite),
});

const WorkFacts = v.object({
  kind: v.literal("work"),
  name: v.string(),
  plan: StoredPlan,
  condition: v.picklist(["site", "finished", "worn"]),
  upgrading: v.boolean(),
  pool: Finite,
  cost: v.object({
    dos: Finite,
    hours: Finite,
    materials: StoredMaterials,
  }),
  builders: v.array(Builder),
  /** Those of the jobs before this one. */
  earlier: v.array(Builder),
  canFinish: v.boolean(),
  unplaced: v.object({ trap: Finite, wire: Finite }),
  waiting: v.array(Named),
});
export type WorkFacts = v.InferOutput<typeof WorkFacts>;

const Store = v.object({ material: v.picklist(MATERIALS), left: Finite, claimed: Finite });
export type Store = v.InferOutput<typeof Store>;

const PreparationFacts = v.object({
  kind: v.literal("preparation"),
  hours: v.nullable(Finite),
  attacked: v.boolean(),
  stores: v.array(Store),
  builders: v.array(v.object({ who: Named, left: Finite })),
  works: v.array(v.object({ id: Id, ...WorkFacts.entries })),
  proposals: v.array(v.object({ id: Id, user: Id, name: v.string(), plan: StoredPlan })),
});

/** A score, with what is needed to tell it. `measure` is left out for a threshold, and `time` without a limit. */
const Marks = v.object({
  score: Finite,
  threshold: Finite,
  pcs: Finite,
  measure: v.optional(v.picklist(MEASURES)),
  cutShort: v.optional(v.boolean()),
  enemyScore: v.optional(Finite),
  time: v.optional(v.object({ first: Finite, now: Finite, last: Finite })),
});
export type Marks = v.InferOutput<typeof Marks>;

const DEEDS = [
  "took",
  "retook",
  "lowered",
  "raised",
  "failed",
  "setHeld",
  "setLost",
  "setRate",
  "adjust",
  "remove",
  "retreat",
  "scored",
  "wrested",
  "adjustEnemy",
  "end",
  "foundTrue",
  "foundFalse",
  "handle",
  "release",
  "extract",
  "secure",
  "damage",
  "repair",
] as const;

/** An event of a sitrep. `figure` is its points or its rate. */
const Told = v.object({
  deed: v.picklist(DEEDS),
  round: Finite,
  who: v.optional(Named),
  objective: v.optional(Named),
  figure: v.optional(Finite),
});
export type Told = v.InferOutput<typeof Told>;

/** Until one of them has rolled, all who could. */
const ContestSide = v.object({ waiting: v.array(Named), roll: v.optional(Rolled), dos: Finite, won: v.boolean() });
export type ContestSide = v.InferOutput<typeof ContestSide>;

export const Facts = v.variant("kind", [
  WorkFacts,
  PreparationFacts,
  v.object({ kind: v.literal("clock"), hours: Finite }),
  v.object({ kind: v.literal("hit"), who: Named, hit: hitSchema(Count), result: StoredResult }),
  v.object({ kind: v.literal("breach"), roll: Rolled }),
  v.object({ kind: v.literal("trap"), who: Named, roll: v.optional(Rolled), mine: v.optional(v.boolean()) }),
  v.object({
    kind: v.literal("blast"),
    id: Id,
    damage: Finite,
    penetration: Finite,
    caught: v.array(v.object({ who: Named, shelter: v.nullable(StoredShelter), result: StoredResult })),
  }),
  v.object({ kind: v.literal("grenade"), rolls: v.array(Rolled), waiting: v.array(Named) }),
  v.object({
    kind: v.literal("opening"),
    mode: v.picklist(MODES),
    own: v.optional(StoredPreset),
    stakes: v.string(),
    marks: Marks,
    hp: v.optional(Finite),
  }),
  v.object({ kind: v.literal("wave"), id: Id, round: Finite, count: Finite }),
  v.object({ kind: v.literal("event"), event: Told }),
  // `result` is missing until it is settled.
  v.object({
    kind: v.literal("interact"),
    who: Named,
    objective: Named,
    result: v.optional(Told),
    sides: v.array(ContestSide),
  }),
  v.object({
    kind: v.literal("round"),
    round: Finite,
    points: Finite,
    marks: Marks,
    enemyPoints: v.optional(Finite),
    held: v.array(Named),
    lastChance: v.boolean(),
  }),
  v.object({
    kind: v.literal("closing"),
    outcome: v.picklist(OUTCOMES),
    ranDry: v.boolean(),
    stakes: v.string(),
    marks: Marks,
    rounds: v.array(v.object({ round: Finite, points: Finite, enemyPoints: v.optional(Finite) })),
    events: v.array(Told),
    preset: v.optional(v.object({ mode: v.picklist(MODES), name: v.optional(v.string()) })),
    ending: v.optional(v.picklist(["timeUp", "wrongZone", "outscored", "destroyed"])),
    // For how many rounds' ends each of the PCs' side stood in a zone.
    stands: v.optional(v.array(v.object({ who: Named, zone: Named, rounds: Finite }))),
  }),
]);
export type Facts = v.InferOutput<typeof Facts>;

export type FactsOf<Kind> = Extract<Facts, { kind: Kind }>;

/**
 * - `open`: it asks for something, and has the buttons for that.
 * - `shut`: it only tells.
 * - `lapsed`: it was still open when what it told of was removed.
 * - `withdrawn`: what it told of was taken back.
 */
export const CardState = v.picklist(["open", "shut", "lapsed", "withdrawn"]);
export type CardState = v.InferOutput<typeof CardState>;
