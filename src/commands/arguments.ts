// What commands take. Unlike stored values, these are held to today's rules and limits.
import * as v from "valibot";
import { needPlan } from "../rules/checked/plan.js";
import { DICE } from "../rules/dice/models.js";
import { LIMITS, MAX_BONUS, MAX_FIGURE, MOST_UNITS_A_CHARACTER } from "../rules/limits.js";
import { RuleError } from "../rules/rule-error.js";
import type { Plan } from "../rules/works/plan.js";
import { Briefing, gmEventSchema } from "../storage/sitrep/entries.js";
import { checkSchema, hitSchema, Id, Label, wholeBetween } from "../storage/values.js";
import { StoredPlan } from "../storage/works/plan.js";
import { refuse } from "./refusal.js";

export const Ids = v.pipe(v.array(Id), v.maxLength(LIMITS.count));
export const Name = v.pipe(Label, v.maxGraphemes(LIMITS.name), v.maxLength(LIMITS.name * MOST_UNITS_A_CHARACTER));
export const Figure = wholeBetween(-MAX_FIGURE, MAX_FIGURE);
export const Round = wholeBetween(1, LIMITS.round);
export const Direction = wholeBetween(0, 359);
export const Overrule = v.optional(v.boolean(), false);
export const Pcs = wholeBetween(1, LIMITS.pcs);

export const GivenCheck = checkSchema(DICE, MAX_FIGURE, MAX_BONUS);
export const GivenHit = hitSchema(wholeBetween(0, MAX_FIGURE));
export const GivenEvent = gmEventSchema(Figure, wholeBetween(0, LIMITS.pcs));

export const GivenBriefing = v.partial(
  v.object({
    ...Briefing.entries,
    stakes: v.pipe(v.string(), v.maxGraphemes(LIMITS.stakes), v.maxLength(LIMITS.stakes * MOST_UNITS_A_CHARACTER)),
    pcs: Pcs,
  }),
);

/** The rules go first, as they can name the field and its limit. */
function needAllowed(plan: Plan): Plan {
  try {
    return needPlan(plan);
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return refuse("bad-argument", { field: "plan" }, { code: `rules.${error.code}`, params: error.params });
  }
}

export const GivenPlan = v.pipe(
  v.custom<Plan>(() => true),
  v.transform((plan): unknown => needAllowed(plan)),
  StoredPlan,
);
