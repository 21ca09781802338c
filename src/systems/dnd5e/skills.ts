import type { Skill } from "../../rules/dice/skills.js";

/** Ruling: these 5e skills, given by the system's ids, stand in for the skills of Dig In's rules. */
export const DND5E_SKILLS: Record<Skill, string> = {
  athletics: "ath",
  "lore-tactica": "sur",
  "lore-war": "his",
  technomat: "inv",
  awareness: "prc",
  dodge: "acr",
  parry: "slt",
  demolition: "arc",
};

/** Returns the system's id for one of Dig In's skills. An id that is already the system's is returned unchanged. */
export const toDnd5eSkillId = (skill: string): string => (skill in DND5E_SKILLS ? DND5E_SKILLS[skill as Skill] : skill);
