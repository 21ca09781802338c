import { t, type Params } from "../foundry/i18n.js";
import type { Skill } from "../rules/dice/skills.js";
import type { Protection } from "../rules/works/protection.js";

type Given = Pick<Protection, "cover" | "concealment">;

/** How a family of game systems speaks of cover, actions and distances. All is plain text, ready to show. */
export interface Wording {
  /** Its part of `Wording` in the language file, whose sentences replace those with the same keys. */
  section?: string;
  /** Where cover is a grade that makes attacks harder. Without this it is armour, and shown as figures. */
  gradeOf?(given: Given): { name: string; short: string };
  /** A hit only wears the cover, so penetration and location play no part. */
  keepsDamage?: boolean;
  /** The length of one space, where distances are spoken of in units and not in spaces. */
  space?: { distance: number; units: string };
  /** A sump reaches the next space, however long a space is. */
  sumpsWhenAdjacent: boolean;
  skillLabel(skill: Skill): string;
  /** The name of one of the system's own skills, if Dig In has a word for it. */
  ownSkillLabel?(id: string): string | undefined;
  /** What the builder says of cover. */
  builderNote?(): string;
  /** What the rules of its dice quote. */
  figures?(): Params;
  /** What the reference adds to its chapter on cover. */
  coverRule?(): string;
}

/** As the fortification rules have it. */
export const USUAL_WORDING: Wording = {
  sumpsWhenAdjacent: false,
  skillLabel: (skill) => t(`Skill.${skill}`),
};
