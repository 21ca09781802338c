// This file holds the schemas of the flags whose values are objects, other than journals.
import * as v from "valibot";
import { CardState } from "./card-values.js";
import { Finite, Id, PointSchema, Positive } from "./values.js";
import { Steps } from "./works/plan.js";

/**
 * The flags that are not journals have this format: `part`, `altered`, `card`, `made`, `zone` and `sample`.
 */
export const FLAG_FORMAT = 1;

/**
 * This value records how Dig In laid out a Region that it created. A Region that the GM drew has none. `capacity`
 * counts all the Region's spaces.
 */
export const RegionLayout = v.object({
  capacity: Positive,
  direction: Finite,
  start: PointSchema,
  width: v.optional(Positive),
  steps: v.optional(Steps),
});

export type RegionLayout = v.InferOutput<typeof RegionLayout>;

/**
 * An arrival records one occupant of a work. `place` is the occupant's slot, and `since` is the `seq` that the work's
 * journal had when the occupant arrived.
 */
export const Arrival = v.object({
  token: v.string(),
  place: v.nullable(v.number()),
  since: v.number(),
  entered: v.optional(v.number()),
});
export type Arrival = v.InferOutput<typeof Arrival>;

/** This value records an occupant's arrival, and where its token stood when the work was moved away. */
export const LeftBehind = v.object({ ...Arrival.entries, at: PointSchema });
export type LeftBehind = v.InferOutput<typeof LeftBehind>;

/** This value names the work that a Tile, a Region of wire or a wall belongs to. */
export const WorkPart = v.object({ format: v.literal(FLAG_FORMAT), work: v.string() });

const AlteredValue = v.union([v.number(), v.boolean()]);
export type AlteredValue = v.InferOutput<typeof AlteredValue>;

/**
 * A wall or a stair that a work has changed keeps its own original values, so that it can be restored without the work.
 */
export const AlteredFlag = v.object({
  format: v.literal(FLAG_FORMAT),
  work: v.string(),
  fields: v.array(v.object({ field: v.string(), from: AlteredValue, to: AlteredValue })),
});

/**
 * This value holds the round that the GM last saw, which is used if the combat is gone and nothing recorded its end.
 */
export const LastRound = v.object({ mark: v.string(), round: Positive });

/** Removes the suffix that a card's key had in format 1 while the card was for the GMs alone. */
export const stripAudienceSuffix = (key: string): string => key.replace(/-gm$/, "");

export const CardFlag = v.object({
  format: v.literal(FLAG_FORMAT),
  scene: v.string(),
  subject: v.string(),
  key: v.pipe(v.string(), v.transform(stripAudienceSuffix)),
  digest: v.string(),
  within: v.optional(v.string()),
  state: v.optional(CardState),
  // The facts are stored as JSON, because an update would merge an object with the one that it replaces.
  facts: v.optional(v.string()),
});
export type CardFlag = v.InferOutput<typeof CardFlag>;

/** This value records that a user was made an Observer of an actor. `before` is the level that they had until then. */
export const LentSight = v.object({ user: Id, actor: Id, before: v.number() });
export type LentSight = v.InferOutput<typeof LentSight>;

/** This value records that a token was raised from the elevation `ground` to the elevation `platform`. */
export const RaisedToken = v.object({ token: Id, ground: Finite, platform: Finite });
export type RaisedToken = v.InferOutput<typeof RaisedToken>;

/** The flag `readyMade` holds one of these ids. */
export const READY_MADE_IDS = ["farm", "cannon", "village"] as const;
export type ReadyMadeId = (typeof READY_MADE_IDS)[number];
