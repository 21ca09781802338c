import { t } from "../../foundry/i18n.js";
import { POINTS_PER_D20_STEP } from "../../rules/dice/d20.js";
import { formatCoverBonus, MIN_HEAVY_COVER } from "../cover-grades.js";
import { DEFAULT_WORDING, type Wording } from "../wording.js";
import { PF2E_COVER_BONUS, toPf2eCover } from "./grades.js";

export const PF2E_WORDING: Wording = {
  ...DEFAULT_WORDING,
  sections: ["Pf2e", "Feet", "GradedCover", "Helpers"],
  gradeOf(protection) {
    const degree = toPf2eCover(protection);
    const bonus = PF2E_COVER_BONUS[degree];
    return { name: t(`System.Pf2e.cover.${degree}`, { bonus }), short: formatCoverBonus(bonus) };
  },
  saveModifierOf(protection) {
    const degree = toPf2eCover(protection);
    return degree === "lesser" ? 0 : PF2E_COVER_BONUS[degree] * POINTS_PER_D20_STEP;
  },
  attackPenaltyOf: (protection) => PF2E_COVER_BONUS[toPf2eCover(protection)] * POINTS_PER_D20_STEP,
  halve: (damage) => (damage === 1 ? 1 : Math.floor(damage / 2)),
  space: { distance: 5, units: "ft" },
  sumpsWhenAdjacent: true,
  coverRule: () => t("System.Pf2e.coverRule", { ...PF2E_COVER_BONUS, from: MIN_HEAVY_COVER }),
};
