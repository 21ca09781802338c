import { formatList, type Params, t } from "../../foundry/i18n.js";
import { LANCER_SKILLS, LANCER_TARGET, POINTS_PER_ACCURACY } from "../../rules/dice/lancer.js";
import { type Skill, SKILLS } from "../../rules/dice/skills.js";
import { toLancerCover } from "../../rules/works/protection.js";
import type { Wording } from "../wording.js";

export const STAT_IDS = ["hull", "agility", "systems", "engineering", "grit"] as const;

const buildSkillNameParams = (skill: Skill): Params => ({
  skill: t(`Skill.${skill}`),
  mechSkill: t(`System.Lancer.${LANCER_SKILLS[skill]}`),
});

/** Each grade of cover adds this much Difficulty to a ranged attack. */
export const COVER_DIFFICULTY = { none: 0, soft: 1, hard: 2 };

const getCoverModifier: Wording["attackPenaltyOf"] = (protection) =>
  COVER_DIFFICULTY[toLancerCover(protection)] * POINTS_PER_ACCURACY;

export const LANCER_WORDING: Wording = {
  sections: ["Lancer", "PlainTerms", "GradedCover", "Helpers"],
  hasReserves: true,
  gradeOf(protection) {
    const grade = toLancerCover(protection);
    return { name: t(`System.Lancer.cover.${grade}.name`), short: t(`System.Lancer.cover.${grade}.short`) };
  },
  attackPenaltyOf: getCoverModifier,
  // Ruling: a blast makes no attack roll, so the Difficulty that cover would add to one becomes Accuracy on the save.
  saveModifierOf: getCoverModifier,
  halve: (damage) => Math.ceil(damage / 2),
  hasArmourPiercing: true,
  sumpsWhenAdjacent: true,
  skillLabel: (skill) => t("System.Lancer.standsFor", buildSkillNameParams(skill)),
  ownSkillLabel(id) {
    const stat = STAT_IDS.find((other) => other === id);
    return stat && t(`System.Lancer.${stat}`);
  },
  figures: () => ({
    target: LANCER_TARGET,
    skills: formatList(SKILLS.map((skill) => t("System.Lancer.rolledFor", buildSkillNameParams(skill)))),
  }),
  coverRule: () => t("System.Lancer.coverRule"),
};
