import type { Skill } from "../../rules/dice/skills.js";

/** Ruling: the skill that stands for each of ours, by the system's id. */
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

/** Takes one of our skills, or an id of the system's own. */
export const idInSystem = (skill: string): string => (skill in DND5E_SKILLS ? DND5E_SKILLS[skill as Skill] : skill);
