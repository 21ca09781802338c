// This is the wording for a game that rolls a d20 and has no wording of its own. It uses no one game's terms.
import { t } from "../foundry/i18n.js";
import { POINTS_PER_D20_STEP } from "../rules/dice/d20.js";
import { type D20CoverGrade, formatCoverBonus, gradeD20Cover, MIN_HEAVY_COVER } from "./cover-grades.js";
import { DEFAULT_WORDING, type Wording } from "./wording.js";

const COVER_BONUS: Record<D20CoverGrade, number> = { none: 0, concealment: 2, light: 2, heavy: 5 };

const getCoverModifier: Wording["saveModifierOf"] = (protection) =>
  COVER_BONUS[gradeD20Cover(protection)] * POINTS_PER_D20_STEP;

export const PLAIN_D20_WORDING: Wording = {
  ...DEFAULT_WORDING,
  sections: ["PlainD20", "PlainTerms", "GradedCover", "Helpers"],
  gradeOf(protection) {
    const grade = gradeD20Cover(protection);
    const bonus = COVER_BONUS[grade];
    return {
      name: t(`System.PlainD20.cover.${grade === "concealment" ? "light" : grade}`, { bonus }),
      short: formatCoverBonus(bonus),
    };
  },
  saveModifierOf: getCoverModifier,
  attackPenaltyOf: getCoverModifier,
  sumpsWhenAdjacent: true,
  coverRule: () => t("System.PlainD20.coverRule", { ...COVER_BONUS, from: MIN_HEAVY_COVER }),
};
