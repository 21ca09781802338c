// This file converts the cover of the fortification rules into 5e's degrees of cover.
import type { Protection } from "../../rules/works/protection.js";

/** Each grade of cover adds this bonus to AC and to Dexterity saving throws. */
export const COVER_BONUS = { none: 0, half: 2, threeQuarters: 5 };

export type CoverGrade = keyof typeof COVER_BONUS;

export const GRADES_WITH_COVER = ["half", "threeQuarters"] as const;

export const MIN_THREE_QUARTERS_COVER = 12;

/**
 * Returns the grade of cover that a shelter gives. Ruling: cover below `MIN_THREE_QUARTERS_COVER`, or concealment
 * alone, is half cover.
 */
export function toCoverGrade(shelter: Pick<Protection, "cover" | "concealment"> | null): CoverGrade {
  if (!shelter) return "none";
  if (shelter.cover >= MIN_THREE_QUARTERS_COVER) return "threeQuarters";
  return shelter.cover > 0 || shelter.concealment < 0 ? "half" : "none";
}
