import { t } from "../../foundry/i18n.js";
import { POINTS_PER_D20_STEP } from "../../rules/dice/d20.js";
import { formatCoverBonus, MIN_HEAVY_COVER } from "../cover-grades.js";
import { DEFAULT_WORDING, type Wording } from "../wording.js";
import { COVER_BONUS, toCoverGrade } from "./grades.js";

const describeCoverRule = (): string => t("System.Dnd5e.coverRule", { ...COVER_BONUS, from: MIN_HEAVY_COVER });

const getCoverModifier: Wording["saveModifierOf"] = (protection) =>
  COVER_BONUS[toCoverGrade(protection)] * POINTS_PER_D20_STEP;

export const DND5E_WORDING: Wording = {
  ...DEFAULT_WORDING,
  sections: ["Dnd5e", "Feet", "GradedCover", "Helpers"],
  gradeOf(protection) {
    const grade = toCoverGrade(protection);
    const bonus = COVER_BONUS[grade];
    return { name: t(`System.Dnd5e.cover.${grade}.name`, { bonus }), short: formatCoverBonus(bonus) };
  },
  saveModifierOf: getCoverModifier,
  attackPenaltyOf: getCoverModifier,
  space: { distance: 5, units: "ft" },
  sumpsWhenAdjacent: true,
  coverRule: describeCoverRule,
};
