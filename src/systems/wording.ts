import { type Params, t } from "../foundry/i18n.js";
import type { Skill } from "../rules/dice/skills.js";
import type { CoverAndConcealment } from "./cover-grades.js";

/**
 * A wording is how a game system describes cover, actions and distances. All its text is plain and already
 * translated.
 */
export interface Wording {
  /** These sections under "Wording" in the language file override the texts with the same keys. The first one wins. */
  sections: string[];
  /**
   * Names the grade of cover, in systems where cover makes attacks harder and a hit only wears it. Without this method,
   * cover counts as armour and is shown as numbers.
   */
  gradeOf?(protection: CoverAndConcealment): { name: string; short: string };
  /** Returns what cover adds to a save against a blast, in d100 points. Cover that counts as armour adds nothing. */
  saveModifierOf?(protection: CoverAndConcealment): number;
  /** Returns how much harder cover makes a volley's attack, in d100 points. The default is the concealment. */
  attackPenaltyOf?(protection: CoverAndConcealment): number;
  /** Halves the damage after a save. The default rounds down. */
  halve?(damage: number): number;
  /** True means that a weapon either ignores all armour or none. A penetration above 0 then stands for the former. */
  hasArmourPiercing?: boolean;
  /** This is the length of one space, for systems that state distances in units rather than in spaces. */
  space?: { distance: number; units: string };
  /** True means that a grenade sump reaches the adjacent space, however long a space is. */
  sumpsWhenAdjacent: boolean;
  /** True means that the game has the rules for reserves that the waves page reminds the GM of. */
  hasReserves?: boolean;
  skillLabel(skill: Skill): string;
  /** Returns the name of one of the system's own skills, if Dig In has a translation for it. */
  ownSkillLabel?(id: string): string | undefined;
  /** Returns the values that the rules reference quotes in its text about these dice. */
  figures?(): Params;
  /** Returns the rule for grades of cover, which the builder and the rules reference both show. */
  coverRule?(): string;
}

/** The default wording uses the terms of the fortification rules themselves. */
export const DEFAULT_WORDING: Wording = {
  sections: [],
  sumpsWhenAdjacent: false,
  skillLabel: (skill) => t(`Skill.${skill}`),
};
