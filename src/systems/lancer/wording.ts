import { t } from "../../foundry/i18n.js";
import { LANCER_SKILLS } from "../../rules/dice/lancer.js";
import { lancerCover } from "../../rules/works/protection.js";
import type { Wording } from "../wording.js";

export const STAT_IDS = ["hull", "agility", "systems", "engineering", "grit"] as const;

export const LANCER_WORDING: Wording = {
  section: "Lancer",
  gradeOf(given) {
    const grade = lancerCover(given);
    return { name: t(`System.Lancer.cover.${grade}.name`), short: t(`System.Lancer.cover.${grade}.short`) };
  },

  sumpsWhenAdjacent: true,
  skillLabel: (skill) =>
    t("System.Lancer.standsFor", { skill: t(`Skill.${skill}`), mechSkill: t(`System.Lancer.${LANCER_SKILLS[skill]}`) }),
  ownSkillLabel(id) {
    const stat = STAT_IDS.find((other) => other === id);
    return stat && t(`System.Lancer.${stat}`);
  },

  builderNote: () => t("System.Lancer.builderNote"),

  coverRule: () => t("System.Lancer.coverRule"),
};
