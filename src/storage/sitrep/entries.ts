import * as v from "valibot";
import { COUNTINGS, DURATIONS, LIMITS, MODES, outlook, SIDES } from "../../rules/index.js";
import { AnswerEntry, CancelEntry, Who } from "../requests.js";
import { Figure, Id, Ids, Pcs, Round, rulesAllow, Stakes, whole } from "../values.js";

export const Briefing = v.object({ mode: v.picklist(MODES), duration: v.picklist(DURATIONS), stakes: Stakes });
export type Briefing = v.InferOutput<typeof Briefing>;

/** The events that the GM records directly. */
export const GmEvent = v.variant("type", [
  v.object({ type: v.literal("remove"), objective: Id }),
  v.object({ type: v.literal("adjust"), points: Figure }),
  v.object({ type: v.literal("retreat") }),
  v.object({ type: v.literal("set-control"), objective: Id, held: v.boolean() }),
  v.object({ type: v.literal("set-rate"), rate: whole(0, LIMITS.pcs) }),
]);
export type GmEvent = v.InferOutput<typeof GmEvent>;

/** The sitrep's round is this combat's plus `offset`. A copy of the scene is not `scene`, and so does not follow it. */
const Clock = v.object({ combat: Id, scene: Id, offset: v.pipe(v.number(), v.safeInteger()) });
export type Clock = v.InferOutput<typeof Clock>;

/** `drops` are the hidden later events that the GM chose to give up for this one. */
const timing = { round: Round, drops: v.array(Id) };

/** It holds the whole setup, so that a briefing changed in another tab cannot make nonsense of it. */
const Start = v.pipe(
  v.object({
    type: v.literal("start"),
    mode: Briefing.entries.mode,
    duration: Briefing.entries.duration,
    pcs: Pcs,
    firstRound: Round,
    objectives: v.array(v.object({ id: Id, name: v.string(), hidden: v.boolean() })),
    clock: v.nullable(Clock),
  }),
  v.check((start) => rulesAllow(() => outlook({ ...start, objectives: start.objectives.map(({ id }) => id) }))),
);

export const SitrepEntry = v.variant("type", [
  v.object({ type: v.literal("open"), number: v.pipe(v.number(), v.safeInteger(), v.minValue(1)), briefing: Briefing }),
  v.object({ type: v.literal("brief"), changes: v.partial(Briefing) }),
  Start,
  v.object({ type: v.literal("attach"), clock: Clock, round: Round }),
  v.object({ type: v.literal("pause"), round: Round }),
  v.object({ type: v.literal("event"), ...timing, event: GmEvent }),
  v.object({
    type: v.literal("interact"),
    ...timing,
    who: Who,
    side: v.picklist(SIDES),
    objective: Id,
    turn: v.nullable(v.string()),
    opponents: Ids,
    overruled: v.boolean(),
    // Kept with the contest, so that a later change of the setting cannot turn its result.
    counting: v.picklist(COUNTINGS),
  }),
  v.object({ type: v.literal("opponents"), request: Id, opponents: Ids }),
  v.object({ type: v.literal("undo"), event: Id }),
  v.object({ type: v.literal("pcs"), pcs: Pcs }),
  v.object({ type: v.literal("reset") }),
  // `round` is where it stops, as its combat may go on under the next sitrep.
  v.object({ type: v.literal("archive"), round: Round }),
  AnswerEntry,
  CancelEntry,
]);
export type SitrepEntry = v.InferOutput<typeof SitrepEntry>;
