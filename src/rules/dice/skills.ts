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
