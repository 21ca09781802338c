import * as v from "valibot";
import { LIMITS, POSITIONS, SIDES, SKILLS } from "../../rules/index.js";
import { AnswerEntry, CancelEntry, Who } from "../requests.js";
import { Amount, CheckSchema, Figure, Finite, HitSchema, Id, Ids, Name, PlanSchema, Point, whole } from "../values.js";

export const Opening = v.object({
  plan: PlanSchema,
  name: Name,
  side: v.picklist(SIDES),
  hidden: v.boolean(),
  finished: v.boolean(),
});

export const Switches = v.object({
  name: Name,
  side: v.picklist(SIDES),
  hidden: v.boolean(),
  tools: v.boolean(),
  repeats: v.boolean(),
  art: v.boolean(),
});
export type Switches = v.InferOutput<typeof Switches>;

/** The ways in which a house uses another document of its scene. */
export const LINKS = ["storey", "stair", "hole", "escape"] as const;
export type Link = (typeof LINKS)[number];

export const HAZARDS = ["trap", "wire"] as const;
export const BREACH_SKILLS = ["athletics", "demolition"] as const;

/** What was rolled in place of a test's skill. */
export const Trigger = v.object({ id: Name, label: Name });

const job = whole(0, LIMITS.entriesPerLog);
const place = whole(0, LIMITS.capacity - 1);

export const WorkEntry = v.variant("type", [
  v.object({ type: v.literal("open"), ...Opening.entries }),
  v.object({ type: v.literal("edit"), switches: v.partial(Switches) }),
  v.object({ type: v.literal("plan"), plan: PlanSchema }),
  v.object({
    type: v.literal("test"),
    job,
    builder: v.string(),
    actor: v.nullable(Id),
    who: Who,
    skill: v.picklist(SKILLS),
    trigger: v.optional(Trigger),
    comrade: v.boolean(),
    other: Figure,
    check: CheckSchema,
  }),
  v.object({ type: v.literal("amend"), test: Id, check: CheckSchema }),
  v.object({ type: v.literal("strike"), test: Id }),
  v.object({ type: v.literal("strike"), hit: Id }),
  // `plan` is what the pool paid for, whatever another tab changed meanwhile.
  v.object({ type: v.literal("finish"), job, plan: PlanSchema }),
  v.object({ type: v.literal("abandon"), job }),
  v.object({ type: v.literal("demolish") }),
  v.object({ type: v.literal("repair") }),
  v.object({ type: v.literal("position"), token: Id, position: v.picklist(POSITIONS) }),
  v.object({
    type: v.literal("hit"),
    who: Who,
    place,
    hit: HitSchema,
    result: v.object({ stopped: Amount, damage: Amount, penetration: Amount, wear: Amount, ablated: v.boolean() }),
  }),
  // `home` is the Region that made the link, so that a pasted copy does not claim the original's walls.
  v.object({ type: v.literal("link"), home: Id, link: v.picklist(LINKS), target: Id, on: v.boolean() }),
  v.object({ type: v.literal("ladder"), up: v.boolean() }),
  v.object({
    type: v.literal("breach"),
    who: Who,
    wall: v.nullable(Id),
    skill: v.picklist(BREACH_SKILLS),
    check: CheckSchema,
  }),
  // From 0 to 1, `u` and `v` are fractions of its storey's bounds, so that it moves and stretches with them; beyond, spaces.
  v.object({ type: v.literal("hazard"), kind: v.picklist(HAZARDS), u: Finite, v: Finite, storey: v.nullable(Id) }),
  v.object({ type: v.literal("lift"), hazard: Id }),
  v.object({ type: v.literal("call"), builders: v.array(v.object({ token: Id, builder: v.string() })) }),
  v.object({ type: v.literal("grenade"), tokens: Ids, at: v.optional(Point) }),
  v.object({ type: v.literal("decline"), request: Id, tokens: Ids }),
  v.object({ type: v.literal("trap"), hazard: Id, token: Id }),
  AnswerEntry,
  CancelEntry,
]);
export type WorkEntry = v.InferOutput<typeof WorkEntry>;
