// These schemas validate an adapter's shape, and the values that each of its features returns.
import * as v from "valibot";
import { COUNTINGS } from "../rules/dice/model.js";
import { type Check, DICE, type Dice, getDiceModel } from "../rules/dice/models.js";
import { MODIFIER_LIMIT } from "../rules/dice/modifiers.js";
import { ATTACK_RULE_IDS } from "../rules/fighting/attack-rules.js";
import { MAX_BONUS, MAX_FIGURE } from "../rules/limits.js";
import { NPC_TEMPLATES } from "../rules/sitrep/numbers.js";
import { SIDES } from "../rules/sitrep/sides.js";
import { FigureId } from "../storage/sheet-steps.js";
import { checkSchema, Count, Finite, integerSchema } from "../storage/values.js";
import { WeaponSave } from "../storage/weapon.js";
import type { ItemWeapon, SheetAttack, SheetWeapon } from "./adapter-damage.js";
import { SWITCHABLE_FEATURES } from "./switch.js";

const NonEmptyText = v.pipe(v.string(), v.nonEmpty());
const OptionalMethod = v.optional(v.function());

/** A skill's id is used as a key in flags, so it must not contain a dot, which would create a nested object. */
export const SkillId = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));

const AssumptionSchema = v.union([
  v.function(),
  v.object({ features: v.array(v.picklist(SWITCHABLE_FEATURES)), holds: v.function() }),
]);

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
  dieRulesOf: OptionalMethod,
  bonusDosOf: OptionalMethod,
  dcOf: OptionalMethod,
  roll: OptionalMethod,
  rollAtOnce: OptionalMethod,
  characterKey: OptionalMethod,
  isPc: OptionalMethod,
  sideOf: OptionalMethod,
  isDestroyed: OptionalMethod,
  isBystander: OptionalMethod,
  isMounted: OptionalMethod,
  damage: v.optional(
    v.object({
      types: v.optional(v.array(NonEmptyText)),
      fieldsOf: v.function(),
      apply: v.function(),
      isOwnCard: OptionalMethod,
      poolOf: OptionalMethod,
      followUpOf: OptionalMethod,
      lastingFiguresOf: OptionalMethod,
      changesToUndo: OptionalMethod,
    }),
  ),
  saves: v.optional(
    v.object({
      kinds: v.pipe(v.array(SkillId), v.nonEmpty()),
      totalOf: v.function(),
      roll: OptionalMethod,
      shareOf: OptionalMethod,
    }),
  ),
  volleys: v.optional(
    v.object({ rule: v.picklist(ATTACK_RULE_IDS), attacksOf: v.function(), defenceOf: OptionalMethod }),
  ),
  readWeapon: OptionalMethod,
  weaponsOf: OptionalMethod,
  templatesOf: OptionalMethod,
  activation: OptionalMethod,
  objectiveFlags: v.optional(v.record(v.string(), v.record(v.string(), v.unknown()))),
  standInType: v.optional(NonEmptyText),
  standInData: v.optional(v.record(v.string(), v.unknown())),
  groundActions: v.optional(v.array(NonEmptyText)),
  absorbsDamage: v.optional(v.boolean()),
  coversSaves: v.optional(v.boolean()),
  install: OptionalMethod,
  assumptions: v.optional(v.record(v.string(), AssumptionSchema)),
});

/**
 * Returns the schema of a skill total for these dice. The range depends on the dice: a d100 total of 0 means that the
 * field was never filled in, whereas a bonus of 0 is ordinary.
 */
export function skillTotalSchema(dice: Dice): v.GenericSchema<number> {
  const { min, max } = getDiceModel(dice).sheetTotals;
  return integerSchema(min, max);
}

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

const D20Face = v.optional(integerSchema(1, 20));

export const ANSWER_SCHEMAS = {
  edgeOf: v.object({ advantage: v.optional(v.boolean()), disadvantage: v.optional(v.boolean()) }),
  dieRulesOf: v.object({
    minimum: D20Face,
    maximum: D20Face,
    rerollsOne: v.optional(v.picklist(["beforeKeeping", "afterKeeping"])),
  }),
  bonusDosOf: integerSchema(0, MAX_BONUS),
  dcOf: integerSchema(1, MAX_FIGURE),
  sideOf: v.nullable(v.picklist(SIDES)),
  countingOf: v.picklist(COUNTINGS),
  hasLeapUp: v.boolean(),
  standingModifier: integerSchema(-MODIFIER_LIMIT, MODIFIER_LIMIT),
  characterKey: NonEmptyText,
  isPc: v.boolean(),
  isDestroyed: v.boolean(),
  isBystander: v.boolean(),
  isMounted: v.boolean(),
  templatesOf: v.array(v.picklist(NPC_TEMPLATES)),
  activation: integerSchema(-999, 999),
};

export const DamageFields = v.array(
  v.object({ id: FigureId, path: v.pipe(v.string(), v.startsWith("system.")), max: v.optional(v.number()) }),
);

const WEAPON_FIELDS = {
  parts: v.array(v.object({ formula: v.string(), type: v.optional(NonEmptyText) })),
  penetration: v.optional(integerSchema(0, MAX_FIGURE)),
};

export const SheetWeapons: v.GenericSchema<unknown, SheetWeapon[]> = v.array(
  v.object({ name: v.string(), ...WEAPON_FIELDS }),
);

const OptionalLength = v.optional(
  v.union([v.object({ spaces: Count }), v.object({ metres: v.pipe(Finite, v.minValue(0)) })]),
);

export const ItemWeaponSchema: v.GenericSchema<unknown, ItemWeapon> = v.object({
  ...WEAPON_FIELDS,
  radius: OptionalLength,
  save: v.optional(WeaponSave),
});

const SheetFigure = integerSchema(-MAX_FIGURE, MAX_FIGURE);

export const SheetAttacks: v.GenericSchema<unknown, SheetAttack[]> = v.array(
  v.object({
    name: v.string(),
    ...WEAPON_FIELDS,
    toHit: SheetFigure,
    toHitFormula: v.optional(NonEmptyText),
    modifier: v.optional(SheetFigure),
    isMelee: v.boolean(),
    reach: OptionalLength,
    normalRange: OptionalLength,
    criticalFrom: v.optional(SheetFigure),
    ignoresCover: v.optional(v.boolean()),
    isSmart: v.optional(v.boolean()),
    reliable: v.optional(integerSchema(0, MAX_FIGURE)),
  }),
);

export const SheetDefence = v.nullish(v.object({ value: SheetFigure, ownCover: integerSchema(0, MAX_FIGURE) }));
