export const SKILLS = [
  "athletics",
  "lore-tactica",
  "lore-war",
  "technomat",
  "awareness",
  "dodge",
  "parry",
  "demolition",
] as const;
export type Skill = (typeof SKILLS)[number];

/** Ruling: the mech skill that stands for each. */
export const LANCER_SKILLS: Record<Skill, "hull" | "agility" | "systems" | "engineering"> = {
  athletics: "hull",
  "lore-tactica": "systems",
  "lore-war": "systems",
  technomat: "engineering",
  awareness: "systems",
  dodge: "agility",
  parry: "hull",
  demolition: "engineering",
};
