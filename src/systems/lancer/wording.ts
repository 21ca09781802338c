import { list, t, type Params } from "../../foundry/i18n.js";
import { LANCER_SKILLS, LANCER_TARGET } from "../../rules/dice/lancer.js";
import { SKILLS, type Skill } from "../../rules/dice/skills.js";
import { lancerCover } from "../../rules/works/protection.js";
import type { Wording } from "../wording.js";

export const STAT_IDS = ["hull", "agility", "systems", "engineering", "grit"] as const;

const names = (skill: Skill): Params => ({
  skill: t(`Skill.${skill}`),
  mechSkill: t(`System.Lancer.${LANCER_SKILLS[skill]}`),
});

export const LANCER_WORDING: Wording = {
  section: "Lancer",
  gradeOf(protection) {
    const grade = lancerCover(protection);
    return { name: t(`System.Lancer.cover.${grade}.name`), short: t(`System.Lancer.cover.${grade}.short`) };
  },
  sumpsWhenAdjacent: true,
  skillLabel: (skill) => t("System.Lancer.standsFor", names(skill)),
  ownSkillLabel(id) {
    const stat = STAT_IDS.find((other) => other === id);
    return stat && t(`System.Lancer.${stat}`);
  },
  builderNote: () => t("System.Lancer.builderNote"),
  figures: () => ({
    target: LANCER_TARGET,
    skills: list(SKILLS.map((skill) => t("System.Lancer.rolledFor", names(skill)))),
  }),
  coverRule: () => t("System.Lancer.coverRule"),
};
