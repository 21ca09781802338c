import * as v from "valibot";
import { HIT_KINDS, LIMITS, LOCATIONS, quote, type Check, type Hit, type Plan } from "../rules/index.js";

/** The largest modifier, total or bonus that a form or a command takes. */
export const MAX_FIGURE = 999;

export const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const Id = v.pipe(v.string(), v.regex(/^[A-Za-z0-9]{16}$/));
export const Ids = v.pipe(v.array(Id), v.maxLength(LIMITS.count));
export const Name = v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(LIMITS.name));
export const Stakes = v.pipe(v.string(), v.maxLength(LIMITS.stakes));
export const Finite = v.pipe(v.number(), v.finite());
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

/** The rules judge a plan; storage adds that entrance types, being keys, come from a list. */
export const PlanSchema = v.custom<Plan>((input) => {
  try {
    const plan = input as Plan;
    quote(plan);
    return Object.keys(plan.addons?.wire ?? {}).every((type) => v.is(v.picklist(ENTRANCES), type));
  } catch {
    return false;
  }
});
