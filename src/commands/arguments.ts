// These schemas validate the arguments of commands. Unlike stored values, arguments must satisfy the current rules and
// limits.
import * as v from "valibot";
import { Spot } from "../foundry/versions.js";
import { isRecord } from "../rules/checked/input.js";
import { requirePlan } from "../rules/checked/plan.js";
import { requireWeapon } from "../rules/checked/weapon.js";
import { DICE } from "../rules/dice/models.js";
import type { Weapon } from "../rules/fighting/weapon.js";
import { LIMITS, MAX_BONUS, MAX_FIGURE } from "../rules/limits.js";
import { MAX_UNITS_PER_CHARACTER } from "../rules/text.js";
import { RuleError } from "../rules/rule-error.js";
import { BLUEPRINT_IDS } from "../rules/works/blueprints.js";
import type { Plan } from "../rules/works/plan.js";
import { findOwnBlueprint, findReplacementBlueprint } from "../state/library/library.js";
import { findWeapon } from "../state/library/weapons.js";
import { Briefing, gmEventSchema } from "../storage/sitrep/entries.js";
import { checkSchema, hitSchema, Id, integerSchema, Label, Finite } from "../storage/values.js";
import { StoredWeapon } from "../storage/weapon.js";
import { Steps, StoredPlan } from "../storage/works/plan.js";
import { refuse, requireValidInput } from "./refusal.js";

export const Ids = v.pipe(v.array(Id), v.maxLength(LIMITS.count));
export const Name = v.pipe(Label, v.maxGraphemes(LIMITS.name), v.maxLength(LIMITS.name * MAX_UNITS_PER_CHARACTER));
export const Figure = integerSchema(-MAX_FIGURE, MAX_FIGURE);
export const Amount = integerSchema(0, MAX_FIGURE);
/** Damage is a number or a dice formula. The formula is checked as it is rolled. */
export const DamageArgument = v.lazy((input) => (typeof input === "string" ? v.string() : Amount));
export const Round = integerSchema(1, LIMITS.round);
export const Direction = integerSchema(0, 359);
export const Overrule = v.optional(v.boolean(), false);
export const Pcs = integerSchema(1, LIMITS.pcs);

export const CheckArgument = checkSchema(DICE, MAX_FIGURE, MAX_BONUS);
export const HitArgument = hitSchema(Amount);
export const EventArgument = gmEventSchema(Figure, integerSchema(0, LIMITS.pcs));

export const BriefingArgument = v.partial(
  v.object({
    ...v.omit(Briefing, ["presetNumbers"]).entries,
    stakes: v.pipe(v.string(), v.maxGraphemes(LIMITS.stakes), v.maxLength(LIMITS.stakes * MAX_UNITS_PER_CHARACTER)),
    pcs: Pcs,
    rounds: v.nullable(Round),
    preset: v.nullable(Name),
  }),
);

/**
 * Returns the plan if the rules allow it, and refuses otherwise. The rules run before the schema, because their errors
 * can name the field and its limit.
 */
function requireAllowedPlan(plan: Plan): Plan {
  try {
    return requirePlan(plan);
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return refuse("bad-argument", { field: "plan" }, { code: `rules.${error.code}`, params: error.params });
  }
}

/**
 * Replaces the name of a blueprint from the GM's library with a copy of that blueprint. Any other plan is returned
 * unchanged.
 */
function resolveLibraryBlueprint(plan: Plan): Plan {
  const input: unknown = plan;
  const name = isRecord(input) && input.blueprint;
  if (typeof name !== "string") return plan;
  const id = BLUEPRINT_IDS.find((other) => other === name);
  return { ...plan, blueprint: (id ? findReplacementBlueprint(id) : findOwnBlueprint(name)) ?? plan.blueprint };
}

export const StepsArgument = v.optional(v.pipe(Steps, v.minLength(1), v.maxLength(LIMITS.length - 1)));

export const UncheckedPlan = v.custom<Plan>(() => true);

export const PlanArgument = v.pipe(
  UncheckedPlan,
  v.transform((plan): unknown => requireAllowedPlan(resolveLibraryBlueprint(plan))),
  StoredPlan,
);

/**
 * Validates a new plan for an existing work. A work of a shipped blueprint keeps it, even if one of the GM's has taken
 * that blueprint's place since.
 */
export function requireChangedPlan(given: Plan, { blueprint }: Plan): Plan {
  const input: unknown = given;
  const isSameId = isRecord(input) && input.blueprint === blueprint;
  const plan = requireAllowedPlan(isSameId ? given : resolveLibraryBlueprint(given));
  return requireValidInput(v.object({ plan: StoredPlan }), { plan }).plan;
}

/** A weapon is given whole, by the name of one in the library, or by the id of a shipped one. */
export const WeaponArgument = v.pipe(
  v.custom<string | (Omit<Weapon, "penetration"> & { penetration?: number })>(() => true),
  v.transform((given): unknown =>
    typeof given === "string" ? (findWeapon(given) ?? refuse("no-entry", { name: given })) : given,
  ),
  StoredWeapon,
  v.transform(requireWeapon),
);

/** A place is a point. It needs an elevation or a level only where one storey lies over another. */
export const PlaceArgument = v.object({ ...Spot.entries, elevation: v.optional(Finite) });
