// These schemas validate the arguments of commands. Unlike stored values, arguments must satisfy the current rules and
// limits.
import * as v from "valibot";
import { isRecord } from "../rules/checked/input.js";
import { needPlan } from "../rules/checked/plan.js";
import { DICE } from "../rules/dice/models.js";
import { LIMITS, MAX_BONUS, MAX_FIGURE, MOST_UNITS_A_CHARACTER } from "../rules/limits.js";
import { RuleError } from "../rules/rule-error.js";
import { BLUEPRINT_IDS } from "../rules/works/blueprints.js";
import type { Plan } from "../rules/works/plan.js";
import { ownBlueprint } from "../state/library/library.js";
import { Briefing, gmEventSchema } from "../storage/sitrep/entries.js";
import { checkSchema, hitSchema, Id, Label, wholeBetween } from "../storage/values.js";
import { Steps, StoredPlan } from "../storage/works/plan.js";
import { refuse } from "./refusal.js";

export const Ids = v.pipe(v.array(Id), v.maxLength(LIMITS.count));
export const Name = v.pipe(Label, v.maxGraphemes(LIMITS.name), v.maxLength(LIMITS.name * MOST_UNITS_A_CHARACTER));
export const Figure = wholeBetween(-MAX_FIGURE, MAX_FIGURE);
export const Amount = wholeBetween(0, MAX_FIGURE);
export const Round = wholeBetween(1, LIMITS.round);
export const Direction = wholeBetween(0, 359);
export const Overrule = v.optional(v.boolean(), false);
export const Pcs = wholeBetween(1, LIMITS.pcs);

export const GivenCheck = checkSchema(DICE, MAX_FIGURE, MAX_BONUS);
export const GivenHit = hitSchema(Amount);
export const GivenEvent = gmEventSchema(Figure, wholeBetween(0, LIMITS.pcs));

export const GivenBriefing = v.partial(
  v.object({
    ...Briefing.entries,
    stakes: v.pipe(v.string(), v.maxGraphemes(LIMITS.stakes), v.maxLength(LIMITS.stakes * MOST_UNITS_A_CHARACTER)),
    pcs: Pcs,
    preset: v.nullable(Name),
  }),
);

/**
 * Returns the plan if the rules allow it, and refuses otherwise. The rules run before the schema, because their errors
 * can name the field and its limit.
 */
function needAllowed(plan: Plan): Plan {
  try {
    return needPlan(plan);
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return refuse("bad-argument", { field: "plan" }, { code: `rules.${error.code}`, params: error.params });
  }
}

/**
 * Replaces the name of a blueprint from the GM's library with a copy of that blueprint. Any other plan is returned
 * unchanged.
 */
function withOwnBlueprint(plan: Plan): Plan {
  const input: unknown = plan;
  const name = isRecord(input) && input.blueprint;
  if (typeof name !== "string" || BLUEPRINT_IDS.some((id) => id === name)) return plan;
  return { ...plan, blueprint: ownBlueprint(name) ?? plan.blueprint };
}

export const GivenSteps = v.optional(v.pipe(Steps, v.minLength(1), v.maxLength(LIMITS.length - 1)));

export const GivenPlan = v.pipe(
  v.custom<Plan>(() => true),
  v.transform((plan): unknown => needAllowed(withOwnBlueprint(plan))),
  StoredPlan,
);
