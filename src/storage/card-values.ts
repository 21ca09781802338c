// Several chat cards share these stored values. Each card's own schema is in its file in src/cards.
import * as v from "valibot";
import { MEASURES } from "../rules/sitrep/presets.js";
import { Alias, DiceSeenBy } from "./requests.js";
import { Finite, Id, StoredCheck } from "./values.js";

/** This value identifies a token or an objective on a card. `name` is null if the card's readers may not know it. */
export const SeenName = v.object({
  token: v.nullable(Id),
  name: v.nullable(v.string()),
  alias: v.union([Alias, v.literal("objective")]),
});
export type SeenName = v.InferOutput<typeof SeenName>;

/** This value describes one roll on a card. `seenBy` says who may see the dice. */
export const RollFacts = v.object({
  who: SeenName,
  skill: v.string(),
  check: StoredCheck,
  seenBy: DiceSeenBy,
});
export type RollFacts = v.InferOutput<typeof RollFacts>;

/** This value holds how much of a material is left, and how much of that the planned works will use. */
export const Store = v.object({ material: v.string(), left: Finite, claimed: Finite });
export type Store = v.InferOutput<typeof Store>;

/**
 * This value holds a score and the figures needed to display it. `measure` is left out if the score is measured against
 * a threshold, and `time` is left out if there is no round limit.
 */
export const Marks = v.object({
  score: Finite,
  threshold: Finite,
  pcs: Finite,
  measure: v.optional(v.picklist(MEASURES)),
  cutShort: v.optional(v.boolean()),
  enemyScore: v.optional(Finite),
  /** This is set if the PCs start with a score, from which each enemy in the zone takes a point. */
  startingScore: v.optional(Finite),
  /** This is set if the score counts the objectives that are taken, of which there are this many. */
  objectives: v.optional(Finite),
  time: v.optional(v.object({ first: Finite, now: Finite, last: Finite })),
});
export type Marks = v.InferOutput<typeof Marks>;

const EVENT_ACTIONS = [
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
  "fallen",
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
  "destroyed",
  "wavesDefeated",
] as const;

/** These facts describe an event of a sitrep. `deed` says what happened, and `figure` is the event's points or rate. */
export const EventFacts = v.object({
  deed: v.picklist(EVENT_ACTIONS),
  round: Finite,
  who: v.optional(SeenName),
  objective: v.optional(SeenName),
  figure: v.optional(Finite),
});
export type EventFacts = v.InferOutput<typeof EventFacts>;

/**
 * A posted card is in one of these states.
 * - `open`: the card asks for something, and has the buttons for that.
 * - `shut`: the card only reports something.
 * - `lapsed`: the card was still open when its subject was removed.
 * - `withdrawn`: the event that the card reported was undone.
 */
export const CardState = v.picklist(["open", "shut", "lapsed", "withdrawn"]);
export type CardState = v.InferOutput<typeof CardState>;

/** This value holds the points that each side gained in one round. */
export const RoundPoints = v.object({ round: Finite, points: Finite, enemyPoints: v.optional(Finite) });
export type RoundPoints = v.InferOutput<typeof RoundPoints>;

/** An ending explains why a sitrep ended. */
export const Ending = v.picklist([
  "reached",
  "timeUp",
  "wrongZone",
  "outscored",
  "destroyed",
  "retreat",
  "end",
  "fallen",
  "objectiveOut",
  "allOut",
  "someOut",
  "objectiveLeft",
  "lasted",
  "wavesDefeated",
  "unprotected",
  "worksTaken",
]);
export type Ending = v.InferOutput<typeof Ending>;

/**
 * The story holds the totals that a debrief reports. For each work, `stopped` is the damage that it stopped, and
 * `turned` is the number of attacks that missed because of it.
 */
export const Story = v.object({
  waves: Finite,
  enemiesDown: Finite,
  sectionsLost: Finite,
  sectionsBroken: Finite,
  works: v.array(v.object({ name: v.string(), stopped: Finite, turned: Finite })),
});
export type Story = v.InferOutput<typeof Story>;
