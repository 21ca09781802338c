// This file converts the cover of the fortification rules into 5e's degrees of cover.
import type { Protection } from "../../rules/works/protection.js";

/** Each grade of cover adds this bonus to AC and to Dexterity saving throws. */
export const COVER_BONUS = { none: 0, half: 2, threeQuarters: 5 };

export type Grade = keyof typeof COVER_BONUS;

export const COVERING = ["half", "threeQuarters"] as const;

export const THREE_QUARTERS_FROM = 12;

/**
 * Returns the grade of cover that a shelter gives. Ruling: cover below `THREE_QUARTERS_FROM`, or concealment alone, is
 * half cover.
 */
export function gradeOf(shelter: Pick<Protection, "cover" | "concealment"> | null): Grade {
  if (!shelter) return "none";
  if (shelter.cover >= THREE_QUARTERS_FROM) return "threeQuarters";
  return shelter.cover > 0 || shelter.concealment < 0 ? "half" : "none";
}
