// What an adapter must look like, and what each of its features must answer.
import * as v from "valibot";
import { COUNTINGS, type Check } from "../rules/index.js";

const between = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const Text = v.pipe(v.string(), v.nonEmpty());
const Feature = v.optional(v.function());

export const Adapter = v.object({
  id: Text,
  dice: v.optional(v.picklist(["d100", "lancer"])),
  counting: v.optional(v.picklist(COUNTINGS)),
  skillTotal: Feature,
  contestSkills: Feature,
  hasLeapUp: Feature,
  standingModifier: Feature,
  roll: Feature,
  characterKey: Feature,
  isPc: Feature,
  isDestroyed: Feature,
  isBystander: Feature,
  activation: Feature,
  objectiveFlags: v.optional(v.record(v.string(), v.record(v.string(), v.unknown()))),
  install: Feature,
  assumptions: v.optional(v.record(v.string(), v.function())),
});

/** A d100 total of 0 is a field that was never filled in; a Lancer bonus of 0 is ordinary. */
export const totalOf = (dice: Check["dice"]): v.GenericSchema<number> =>
  dice === "lancer" ? between(-99, 99) : between(1, 999);

/** The id of a skill is a key in flags, where a dot would nest. */
export const SkillId = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));

export const skillsOf = (dice: Check["dice"]): v.GenericSchema<{ id: string; label: string; total?: number }[]> =>
  v.pipe(
    v.array(v.object({ id: SkillId, trigger: v.optional(v.boolean()), label: Text, total: v.optional(totalOf(dice)) })),
    v.checkItems(({ id }, at, all) => all.findIndex((other) => other.id === id) === at),
  );

export const checkOf = (dice: Check["dice"]): v.GenericSchema<Check> =>
  dice === "lancer"
    ? v.object({ dice: v.literal(dice), total: between(-999, 999), bonus: between(0, 99) })
    : v.object({ dice: v.literal(dice), roll: between(1, 100), target: between(-999, 999), bonus: between(0, 99) });

export const ANSWERS = {
  hasLeapUp: v.boolean(),
  standingModifier: between(-60, 60),
  characterKey: Text,
  isPc: v.boolean(),
  isDestroyed: v.boolean(),
  isBystander: v.boolean(),
  activation: between(-999, 999),
};
