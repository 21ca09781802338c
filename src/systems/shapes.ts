// These schemas validate an adapter's shape, and the values that each of its features returns.
import * as v from "valibot";
import { COUNTINGS } from "../rules/dice/model.js";
import { DICE, modelOf, type Check, type Dice } from "../rules/dice/models.js";
import { MODIFIER_LIMIT } from "../rules/dice/modifiers.js";
import { MAX_FIGURE } from "../rules/limits.js";
import { TEMPLATES } from "../rules/sitrep/numbers.js";
import { checkSchema, wholeBetween } from "../storage/values.js";

const Text = v.pipe(v.string(), v.nonEmpty());
const Feature = v.optional(v.function());

export const Adapter = v.object({
  id: Text,
  dice: v.optional(v.picklist(DICE)),
  counting: v.optional(v.picklist(COUNTINGS)),
  countingOf: Feature,
  skillTotal: Feature,
  contestSkills: Feature,
  hasLeapUp: Feature,
  standingModifier: Feature,
  edgeOf: Feature,
  roll: Feature,
  rollAtOnce: Feature,
  characterKey: Feature,
  isPc: Feature,
  isDestroyed: Feature,
  isBystander: Feature,
  templatesOf: Feature,
  activation: Feature,
  objectiveFlags: v.optional(v.record(v.string(), v.record(v.string(), v.unknown()))),
  standInType: v.optional(Text),
  groundActions: v.optional(v.array(Text)),
  install: Feature,
  assumptions: v.optional(v.record(v.string(), v.function())),
});

/**
 * Returns the schema of a skill total for these dice. The range depends on the dice: a d100 total of 0 means that the
 * field was never filled in, whereas a bonus of 0 is ordinary.
 */
export function totalOf(dice: Dice): v.GenericSchema<number> {
  const { min, max } = modelOf(dice).sheetTotals;
  return wholeBetween(min, max);
}

/** A skill's id is used as a key in flags, so it must not contain a dot, which would create a nested object. */
export const SkillId = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));

export const skillsOf = (dice: Dice): v.GenericSchema<{ id: string; label: string; total?: number }[]> =>
  v.pipe(
    v.array(v.object({ id: SkillId, trigger: v.optional(v.boolean()), label: Text, total: v.optional(totalOf(dice)) })),
    v.checkItems(({ id }, index, all) => all.findIndex((other) => other.id === id) === index),
  );

export const checkOf = (dice: Dice): v.GenericSchema<Check> => checkSchema([dice], MAX_FIGURE, 99);

export const EdgeAnswer = v.object({ advantage: v.optional(v.boolean()), disadvantage: v.optional(v.boolean()) });

export const ANSWERS = {
  countingOf: v.picklist(COUNTINGS),
  hasLeapUp: v.boolean(),
  standingModifier: wholeBetween(-MODIFIER_LIMIT, MODIFIER_LIMIT),
  characterKey: Text,
  isPc: v.boolean(),
  isDestroyed: v.boolean(),
  isBystander: v.boolean(),
  templatesOf: v.array(v.picklist(TEMPLATES)),
  activation: wholeBetween(-999, 999),
};
