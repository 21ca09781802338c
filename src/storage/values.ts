import * as v from "valibot";
import { HIT_KINDS, LIMITS, LOCATIONS, quote, RuleError, type Check, type Hit, type Plan } from "../rules/index.js";

/** The largest modifier, total or bonus that a form or a command takes. */
export const MAX_FIGURE = 999;

export const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const Id = v.pipe(v.string(), v.regex(/^[A-Za-z0-9]{16}$/));
export const Ids = v.pipe(v.array(Id), v.maxLength(LIMITS.count));
export const Name = v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(LIMITS.name));
export const Stakes = v.pipe(v.string(), v.maxLength(LIMITS.stakes));
/** A position or a length, far past any map's edge but safe to add and multiply. */
export const Finite = v.pipe(v.number(), v.minValue(-1e7), v.maxValue(1e7));
export const Figure = whole(-MAX_FIGURE, MAX_FIGURE);
export const Amount = whole(0, MAX_FIGURE);
export const Round = whole(1, LIMITS.round);
export const Pcs = whole(1, LIMITS.pcs);
export const Point = v.object({ x: Finite, y: Finite });

export const MAX_BONUS = 20;
const bonus = whole(0, MAX_BONUS);

/** What was rolled. Its DoS are never stored or sent: they are counted from this. */
export const CheckSchema: v.GenericSchema<Check> = v.variant("dice", [
  v.object({ dice: v.literal("d100"), roll: whole(1, 100), target: Figure, bonus }),
  v.object({ dice: v.literal("lancer"), total: Figure, bonus }),
]);

export const HitSchema: v.GenericSchema<Hit> = v.object({
  kind: v.picklist(HIT_KINDS),
  damage: Amount,
  penetration: Amount,
  location: v.picklist(LOCATIONS),
});

export const ENTRANCES = ["door", "window", "opening"] as const;

/** How many of each type have wire. */
export const entrancesOf = ({ wire }: Plan["addons"] = {}): Record<string, number> =>
  typeof wire === "object" ? wire : {};

const Building = v.object({ cover: v.number(), capacity: v.number(), attic: v.optional(v.boolean()) });

/** Whether the rules take what `judge` gives them. */
export function rulesAllow(judge: () => unknown): boolean {
  try {
    judge();
    return true;
  } catch (error) {
    if (error instanceof RuleError) return false;
    throw error;
  }
}

/** The rules judge a plan; storage adds that entrance types, being keys, come from a list, and keeps nothing else. */
export const PlanSchema = v.pipe(
  v.custom<Plan>((input) => rulesAllow(() => quote(input as Plan))),
  v.rawTransform(({ dataset: { value }, addIssue }): Plan => {
    const { blueprint, addons, building } = value;
    if (!Object.keys(addons?.wire ?? {}).every((type) => v.is(v.picklist(ENTRANCES), type))) addIssue();
    return { blueprint, ...(addons && { addons }), ...(building && { building: v.parse(Building, building) }) };
  }),
);
