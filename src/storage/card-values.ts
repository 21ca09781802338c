// The stored values that several chat cards share. Each card's own schema is in its file in src/cards.
import * as v from "valibot";
import { MEASURES } from "../rules/sitrep/presets.js";
import { MATERIALS } from "../rules/works/blueprint.js";
import { Alias, SeenBy } from "./requests.js";
import { Finite, Id, StoredCheck } from "./values.js";

/** A token or an objective. `name` is null if the card's readers may not know it. */
export const Named = v.object({
  token: v.nullable(Id),
  name: v.nullable(v.string()),
  alias: v.union([Alias, v.literal("objective")]),
});
export type Named = v.InferOutput<typeof Named>;

/** `seenBy` says who sees the dice. */
export const Rolled = v.object({
  who: Named,
  skill: v.string(),
  check: StoredCheck,
  seenBy: SeenBy,
});
export type Rolled = v.InferOutput<typeof Rolled>;

export const Store = v.object({ material: v.picklist(MATERIALS), left: Finite, claimed: Finite });
export type Store = v.InferOutput<typeof Store>;

/** A score, with what is needed to tell it. `measure` is left out for a threshold, and `time` without a limit. */
export const Marks = v.object({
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
export const EventFacts = v.object({
  deed: v.picklist(DEEDS),
  round: Finite,
  who: v.optional(Named),
  objective: v.optional(Named),
  figure: v.optional(Finite),
});
export type EventFacts = v.InferOutput<typeof EventFacts>;

/**
 * - `open`: it asks for something, and has the buttons for that.
 * - `shut`: it only tells.
 * - `lapsed`: it was still open when what it told of was removed.
 * - `withdrawn`: what it told of was taken back.
 */
export const CardState = v.picklist(["open", "shut", "lapsed", "withdrawn"]);
export type CardState = v.InferOutput<typeof CardState>;

/** The points that each side gained in one round. */
export const RoundPoints = v.object({ round: Finite, points: Finite, enemyPoints: v.optional(Finite) });
export type RoundPoints = v.InferOutput<typeof RoundPoints>;

/** Why a sitrep ended, where the outcome alone does not say. */
export const Ending = v.picklist(["timeUp", "wrongZone", "outscored", "destroyed"]);
export type Ending = v.InferOutput<typeof Ending>;
