// This file describes a preset's name and rules in words, filled in with the preset's own numbers.
import { figure, inTurn, t, tn, type Params } from "../../foundry/i18n.js";
import { hasWeights, TEMPLATES } from "../../rules/sitrep/numbers.js";
import { numbersOf, presetOf, type ChosenPreset, type Mode } from "../../rules/sitrep/presets.js";

export const presetName = ({ mode, name }: Pick<ChosenPreset, "mode" | "name">): string =>
  name ?? t(`Mode.${mode}.name`);

function figuresOf(chosen: ChosenPreset): Params {
  const { objectives, scorelessLimit } = presetOf(chosen);
  const { points = 1, bonus = 0, threshold = 0, rounds = 0, hp = 0 } = numbersOf(chosen);
  const formatPoints = (count: number): string => tn("Common.points", count);
  return {
    points: formatPoints(points),
    bonus: formatPoints(bonus),
    threshold: formatPoints(threshold),
    rounds,
    hp,
    size: objectives.size,
    scoreless: scorelessLimit ?? "",
  };
}

function weightsText(chosen: ChosenPreset): string[] {
  const numbers = numbersOf(chosen);
  const weights = Object.fromEntries(TEMPLATES.map((template) => [template, figure(numbers[template] ?? 1)]));
  return hasWeights(numbers) ? [t("Zone.weights", weights)] : [];
}

export const howToWin = (chosen: ChosenPreset): string[] => [
  t(`Mode.${chosen.mode}.hint`, figuresOf(chosen)),
  ...weightsText(chosen),
];

export const rulesText = (chosen: ChosenPreset): string =>
  inTurn([t(`Mode.${chosen.mode}.rules`, figuresOf(chosen)), ...weightsText(chosen)]);

/**
 * Returns a reminder of the core book's rule for reserves, which is known only at second hand. Returns false for
 * Valkyrion's sitreps, whose rules for reserves were not found.
 */
export function reservesText({ mode }: { mode: Mode }): string | false {
  const isCore = (id: Mode): id is Extract<Mode, `core-${string}`> => presetOf({ mode: id }).source === "core";
  return isCore(mode) && t("Waves.reminder", { rule: t(`Mode.${mode}.reserves`) });
}
