import { t } from "../../foundry/i18n.js";
import { USUAL_WORDING, type Wording } from "../wording.js";
import { COVER_BONUS, gradeOf, THREE_QUARTERS_FROM } from "./grades.js";

const coverRule = (): string => t("System.Dnd5e.coverRule", { ...COVER_BONUS, from: THREE_QUARTERS_FROM });

export const DND5E_WORDING: Wording = {
  ...USUAL_WORDING,
  section: "Dnd5e",
  gradeOf(protection) {
    const grade = gradeOf(protection);
    const params = { bonus: COVER_BONUS[grade] };
    return {
      name: t(`System.Dnd5e.cover.${grade}.name`, params),
      short: t(`System.Dnd5e.cover.${grade}.short`, params),
    };
  },
  keepsDamage: true,
  space: { distance: 5, units: "ft" },
  sumpsWhenAdjacent: true,
  builderNote: coverRule,
  coverRule,
};
