// Games that roll a d20 have grades of cover in place of the cover figures of the fortification rules.
import { formatSigned, t } from "../foundry/i18n.js";
import type { Protection } from "../rules/works/protection.js";

export type CoverAndConcealment = Pick<Protection, "cover" | "concealment">;

export const MIN_HEAVY_COVER = 12;

/** Each game names these grades in its own way, and may give two of them the same bonus. */
export type D20CoverGrade = "none" | "concealment" | "light" | "heavy";

/** Ruling: cover of `MIN_HEAVY_COVER` or more is heavy, and any other cover is light. */
export function gradeD20Cover(shelter: CoverAndConcealment | null): D20CoverGrade {
  if (!shelter) return "none";
  if (shelter.cover > 0) return shelter.cover >= MIN_HEAVY_COVER ? "heavy" : "light";
  return shelter.concealment < 0 ? "concealment" : "none";
}

/** Returns the text for the badge of a grade of cover that gives this bonus. */
export const formatCoverBonus = (bonus: number): string => (bonus > 0 ? formatSigned(bonus) : t("System.noCoverShort"));
