import { t } from "../../foundry/i18n.js";
import { DEFAULT_WORDING, type Wording } from "../wording.js";
import { COVER_BONUS, MIN_THREE_QUARTERS_COVER, toCoverGrade } from "./grades.js";

const describeCoverRule = (): string => t("System.Dnd5e.coverRule", { ...COVER_BONUS, from: MIN_THREE_QUARTERS_COVER });

export const DND5E_WORDING: Wording = {
  ...DEFAULT_WORDING,
  sections: ["Dnd5e", "GradedCover", "Helpers"],
  gradeOf(protection) {
    const grade = toCoverGrade(protection);
    const params = { bonus: COVER_BONUS[grade] };
    return {
      name: t(`System.Dnd5e.cover.${grade}.name`, params),
      short: t(`System.Dnd5e.cover.${grade}.short`, params),
    };
  },
  space: { distance: 5, units: "ft" },
  sumpsWhenAdjacent: true,
  coverRule: describeCoverRule,
};
