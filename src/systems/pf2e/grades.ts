// This file converts the cover of the fortification rules into Pathfinder's degrees of cover.
import { type CoverAndConcealment, type D20CoverGrade, gradeD20Cover } from "../cover-grades.js";

/** Each degree of cover gives this circumstance bonus. */
export const PF2E_COVER_BONUS = { none: 0, lesser: 1, standard: 2, greater: 4 };
export type Pf2eCover = keyof typeof PF2E_COVER_BONUS;

const DEGREES: Record<D20CoverGrade, Pf2eCover> = {
  none: "none",
  concealment: "lesser",
  light: "standard",
  heavy: "greater",
};

/** Returns the degree of cover that a shelter gives. Ruling: concealment alone is lesser cover. */
export const toPf2eCover = (shelter: CoverAndConcealment | null): Pf2eCover => DEGREES[gradeD20Cover(shelter)];
