// These entries of a sitrep's journal plan its waves, and record their arrival.
import * as v from "valibot";
import { Id, integerSchema, Label, Positive, StoredSpot } from "../values.js";

/**
 * A reference holds all that can identify an actor in another world. `source` is the UUID of the compendium's actor
 * that it was imported from. A blank actor has a name alone.
 */
export const ActorReference = v.object({ name: Label, uuid: v.optional(Label), source: v.optional(Label) });
export type ActorReference = v.InferOutput<typeof ActorReference>;

/** `actor` is a UUID. The name and the source find the actor again once the scene is in another world. */
export const WaveActor = v.object({
  actor: v.string(),
  name: v.string(),
  source: v.optional(v.string()),
  count: Label,
  perPc: v.boolean(),
});
export type WaveActor = v.InferOutput<typeof WaveActor>;

export const Percentage = integerSchema(1, 100);

export const WavePlan = v.object({
  name: v.optional(Label),
  round: Positive,
  /** Without a zone, placed tokens appear where they stand, and the others at the edge of the map. */
  zone: v.nullable(Id),
  /** These tokens are on the scene already, and wait hidden. */
  tokens: v.array(Id),
  /** Tokens of these actors are made when the wave arrives. */
  actors: v.optional(v.array(WaveActor)),
  /** The wave's actors come again every so many rounds. Its placed tokens arrive only once. */
  every: v.optional(Positive),
  /** The wave is due once the one before it has lost this percentage of its tokens, whatever the round. */
  afterLoss: v.optional(Percentage),
});
export type WavePlan = v.InferOutput<typeof WavePlan>;

/** This value records where a wave's placed tokens stood before they arrived. */
const WaitingPlaces = v.array(v.object({ token: Id, at: StoredSpot }));

export const WAVE_ENTRIES = [
  // A plan with no tokens and no actors deletes the wave.
  v.object({ type: v.literal("wave"), wave: Id, ...WavePlan.entries }),
  // This entry is stored before any token is moved or made, so that an interrupted arrival is completed and not
  // repeated. `made` lists the tokens to make.
  v.object({
    type: v.literal("set-out"),
    wave: Id,
    from: WaitingPlaces,
    made: v.optional(v.array(v.object({ token: Id, actor: v.string() }))),
  }),
  // `allies` lists the wave's tokens that were on the PCs' side as they arrived.
  v.object({
    type: v.literal("arrive"),
    wave: Id,
    from: WaitingPlaces,
    round: v.optional(Positive),
    allies: v.optional(v.array(Id)),
  }),
  v.object({ type: v.literal("recall"), wave: Id }),
] as const;
