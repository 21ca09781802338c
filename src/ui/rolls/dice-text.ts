// This file formats totals, modifiers and checks in the wording of their dice, and parses them as users type them.
import { formatSigned, t, tn } from "../../foundry/i18n.js";
import type { TestTerms } from "../../rules/dice/model.js";
import { type Check, type Dice, getDiceModel } from "../../rules/dice/models.js";
import { toWholeSteps } from "../../rules/dice/modifiers.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import type { SkillOption } from "../../systems/adapter.js";
import { system } from "../../systems/system.js";
import { parsePercentile, parseWhole, parseWholeOrZero } from "../framework/parse-fields.js";

export function parseTotal(text: string, dice = system.dice()): number {
  const { min, max } = getDiceModel(dice).typedTotals;
  return parseWhole(text, min, max);
}

/** Parses the result of a die that was rolled at the table. */
export function parseDie(dice: Dice, text: string): number {
  const { figures, die } = getDiceModel(dice);
  const { min, max } = figures[die] ?? { min: -MAX_FIGURE, max: MAX_FIGURE };
  return max === 100 ? parsePercentile(text) : parseWhole(text, min, max);
}

/** Parses a modifier that is typed in the dice's own steps. Returns it in d100 points, which is how it is stored. */
export function parseModifier(text: string, dice = system.dice()): number {
  const { mostSteps, pointsPerStep } = getDiceModel(dice);
  return parseWholeOrZero(text, -mostSteps, mostSteps) * pointsPerStep;
}

export const toModifierSteps = (modifier: number, dice = system.dice()): number =>
  toWholeSteps(modifier, getDiceModel(dice).pointsPerStep);

export function formatModifier(modifier: number): string {
  const steps = toModifierSteps(modifier);
  return tn(`Dice.${system.dice()}.${steps < 0 ? "minus" : "plus"}`, Math.abs(steps));
}

export const formatTotal = (total: number): string =>
  t(`Dice.${system.dice()}.total`, { total, bonus: formatSigned(total) });

/** Describes the roll that is about to be made. The DC is left out in a contest, where it does not count. */
export function formatRollTarget({ total, modifier, dc }: TestTerms, contested = false): string {
  const steps = toModifierSteps(modifier);
  const params = {
    target: total + modifier,
    bonus: formatSigned(total),
    sum: formatSigned(total + steps),
    modifier: formatModifier(modifier),
  };
  const roll = t(`Dice.${system.dice()}.${steps === 0 ? "plainTarget" : "target"}`, params);
  return dc === undefined || contested ? roll : t("Roll.againstDc", { roll, dc });
}

export const formatCheck = (check: Check): string => t(`Dice.${check.dice}.result`, { ...check });

/**
 * Returns the string to store for a skill. This is the skill's id if Dig In can translate it, so that each user reads
 * it in their own language, and otherwise its label.
 */
export const toStoredSkill = ({ id, label }: SkillOption): string =>
  formatSkill(id) === id ? label.slice(0, LIMITS.name) : id;

export function formatSkill(stored: string): string {
  const skill = SKILLS.find((id) => id === stored);
  if (skill) return t(`Skill.${skill}`);
  return stored === "other" ? t("System.otherSkill") : (system.wording().ownSkillLabel?.(stored) ?? stored);
}
