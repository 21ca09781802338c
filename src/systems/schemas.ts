// These schemas validate an adapter's shape, and the values that each of its features returns.
import * as v from "valibot";
import { COUNTINGS } from "../rules/dice/model.js";
import { type Check, DICE, type Dice, getDiceModel } from "../rules/dice/models.js";
import { MODIFIER_LIMIT } from "../rules/dice/modifiers.js";
import { MAX_FIGURE } from "../rules/limits.js";
import { NPC_TEMPLATES } from "../rules/sitrep/numbers.js";
import { checkSchema, integerSchema } from "../storage/values.js";

const NonEmptyText = v.pipe(v.string(), v.nonEmpty());
const OptionalMethod = v.optional(v.function());

export const AdapterSchema = v.object({
  id: NonEmptyText,
  dice: v.optional(v.picklist(DICE)),
  counting: v.optional(v.picklist(COUNTINGS)),
  countingOf: OptionalMethod,
  skillTotal: OptionalMethod,
  contestSkills: OptionalMethod,
  hasLeapUp: OptionalMethod,
  standingModifier: OptionalMethod,
  edgeOf: OptionalMethod,
  roll: OptionalMethod,
  rollAtOnce: OptionalMethod,
  characterKey: OptionalMethod,
  isPc: OptionalMethod,
  isDestroyed: OptionalMethod,
  isBystander: OptionalMethod,
  templatesOf: OptionalMethod,
  activation: OptionalMethod,
  objectiveFlags: v.optional(v.record(v.string(), v.record(v.string(), v.unknown()))),
  standInType: v.optional(NonEmptyText),
  groundActions: v.optional(v.array(NonEmptyText)),
  absorbsDamage: v.optional(v.boolean()),
  install: OptionalMethod,
  assumptions: v.optional(v.record(v.string(), v.function())),
});

/**
 * Returns the schema of a skill total for these dice. The range depends on the dice: a d100 total of 0 means that the
 * field was never filled in, whereas a bonus of 0 is ordinary.
 */
export function skillTotalSchema(dice: Dice): v.GenericSchema<number> {
  const { min, max } = getDiceModel(dice).sheetTotals;
  return integerSchema(min, max);
}

/** A skill's id is used as a key in flags, so it must not contain a dot, which would create a nested object. */
export const SkillId = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));

export const skillOptionsSchema = (dice: Dice): v.GenericSchema<{ id: string; label: string; total?: number }[]> =>
  v.pipe(
    v.array(
      v.object({
        id: SkillId,
        trigger: v.optional(v.boolean()),
        label: NonEmptyText,
        total: v.optional(skillTotalSchema(dice)),
      }),
    ),
    v.checkItems(({ id }, index, all) => all.findIndex((other) => other.id === id) === index),
  );

export const adapterCheckSchema = (dice: Dice): v.GenericSchema<Check> => checkSchema([dice], MAX_FIGURE, 99);

export const EdgeSchema = v.object({ advantage: v.optional(v.boolean()), disadvantage: v.optional(v.boolean()) });

export const ANSWER_SCHEMAS = {
  countingOf: v.picklist(COUNTINGS),
  hasLeapUp: v.boolean(),
  standingModifier: integerSchema(-MODIFIER_LIMIT, MODIFIER_LIMIT),
  characterKey: NonEmptyText,
  isPc: v.boolean(),
  isDestroyed: v.boolean(),
  isBystander: v.boolean(),
  templatesOf: v.array(v.picklist(NPC_TEMPLATES)),
  activation: integerSchema(-999, 999),
};
