// This file converts the cover of the fortification rules into 5e's degrees of cover.
import { type CoverAndConcealment, type D20CoverGrade, gradeD20Cover } from "../cover-grades.js";

/** Each grade of cover adds this bonus to AC and to Dexterity saving throws. */
export const COVER_BONUS = { none: 0, half: 2, threeQuarters: 5 };

export type CoverGrade = keyof typeof COVER_BONUS;

export const GRADES_WITH_COVER = ["half", "threeQuarters"] as const;

const GRADES: Record<D20CoverGrade, CoverGrade> = {
  none: "none",
  concealment: "half",
  light: "half",
  heavy: "threeQuarters",
};

/** Returns the grade of cover that a shelter gives. Ruling: concealment alone is half cover. */
export const toCoverGrade = (shelter: CoverAndConcealment | null): CoverGrade => GRADES[gradeD20Cover(shelter)];
