// This file describes a preset's name and rules in words, filled in with the preset's own numbers.
import { formatNumber, joinSentences, type Params, t, tn } from "../../foundry/i18n.js";
import { hasWeights, NPC_TEMPLATES } from "../../rules/sitrep/numbers.js";
import { type ChosenPreset, getPreset, getPresetNumbers, type Mode } from "../../rules/sitrep/presets.js";
import { system } from "../../systems/system.js";

export const getPresetName = ({ mode, name }: Pick<ChosenPreset, "mode" | "name">): string =>
  name ?? t(`Mode.${mode}.name`);

function buildPresetParams(chosen: ChosenPreset): Params {
  const { objectives, scorelessLimit } = getPreset(chosen);
  const { points = 1, bonus = 0, threshold = 0, rounds = 0, hp = 0 } = getPresetNumbers(chosen);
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

function describeWeights(chosen: ChosenPreset): string[] {
  const numbers = getPresetNumbers(chosen);
  const weights = Object.fromEntries(NPC_TEMPLATES.map((template) => [template, formatNumber(numbers[template] ?? 1)]));
  return hasWeights(numbers) && system.hasNpcTemplates() ? [t("Zone.weights", weights)] : [];
}

export const describeHowToWin = (chosen: ChosenPreset): string[] => [
  t(`Mode.${chosen.mode}.hint`, buildPresetParams(chosen)),
  ...describeWeights(chosen),
];

export const describePresetRules = (chosen: ChosenPreset): string =>
  joinSentences([t(`Mode.${chosen.mode}.rules`, buildPresetParams(chosen)), ...describeWeights(chosen)]);

/**
 * Returns a reminder of the core book's rule for reserves, which is known only at second hand. Returns false in
 * other games, and for Valkyrion's sitreps, whose rules for reserves were not found.
 */
export function describeReserves({ mode }: { mode: Mode }): string | false {
  const isCore = (id: Mode): id is Extract<Mode, `core-${string}`> => getPreset({ mode: id }).source === "core";
  return !!system.wording().hasReserves && isCore(mode) && t("Waves.reminder", { rule: t(`Mode.${mode}.reserves`) });
}
