// This file formats totals, modifiers and checks in the wording of their dice, and parses them as users type them.
import { signed, t, tn } from "../../foundry/i18n.js";
import type { Terms } from "../../rules/dice/model.js";
import { modelOf, type Check, type Dice } from "../../rules/dice/models.js";
import { wholeSteps } from "../../rules/dice/modifiers.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import type { SkillOption } from "../../systems/adapter.js";
import { system } from "../../systems/system.js";
import { parsePercentile, parseWhole, parseWholeOrZero } from "../framework/typed.js";

export function parseTotal(text: string): number {
  const { min, max } = modelOf(system.dice()).typedTotals;
  return parseWhole(text, min, max);
}

/** Parses the result of a die that was rolled at the table. */
export function parseDie(dice: Dice, text: string): number {
  const { figures, die } = modelOf(dice);
  const { min, max } = figures[die] ?? { min: -MAX_FIGURE, max: MAX_FIGURE };
  return max === 100 ? parsePercentile(text) : parseWhole(text, min, max);
}

/** Parses a modifier that is typed in the dice's own steps. Returns it in d100 points, which is how it is stored. */
export function parseModifier(text: string): number {
  const { mostSteps, pointsPerStep } = modelOf(system.dice());
  return parseWholeOrZero(text, -mostSteps, mostSteps) * pointsPerStep;
}

export const stepsOf = (modifier: number): number => wholeSteps(modifier, modelOf(system.dice()).pointsPerStep);

export function modifierText(modifier: number): string {
  const steps = stepsOf(modifier);
  return tn(`Dice.${system.dice()}.${steps < 0 ? "minus" : "plus"}`, Math.abs(steps));
}

export const totalText = (total: number): string => t(`Dice.${system.dice()}.total`, { total, bonus: signed(total) });

/** Describes the roll that is about to be made. The DC is left out in a contest, where it does not count. */
export function targetText({ total, modifier, dc }: Terms, contested = false): string {
  const steps = stepsOf(modifier);
  const params = {
    target: total + modifier,
    bonus: signed(total),
    sum: signed(total + steps),
    modifier: modifierText(modifier),
  };
  const roll = t(`Dice.${system.dice()}.${steps === 0 ? "plainTarget" : "target"}`, params);
  return dc === undefined || contested ? roll : t("Roll.againstDc", { roll, dc });
}

export const checkText = (check: Check): string => t(`Dice.${check.dice}.result`, { ...check });

/**
 * Returns the string to store for a skill. This is the skill's id if Dig In can translate it, so that each user reads
 * it in their own language, and otherwise its label.
 */
export const storedSkill = ({ id, label }: SkillOption): string =>
  skillText(id) === id ? label.slice(0, LIMITS.name) : id;

export function skillText(stored: string): string {
  const skill = SKILLS.find((id) => id === stored);
  if (skill) return t(`Skill.${skill}`);
  return stored === "other" ? t("System.otherSkill") : (system.wording().ownSkillLabel?.(stored) ?? stored);
}
