// This file creates the texts of questions about a running sitrep, so that a question closes once it no longer applies.
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";

type LiveText = (current: SeenInPlay) => string[] | null;

/**
 * Creates the text function for a dialog whose answer is valid in any round of the run. The text follows the score, and
 * becomes null once the run is over, which marks the question as moot.
 */
export function createTextForRun({ sitrep, run }: SeenInPlay, text: LiveText): () => string[] | null {
  return () => {
    const current = findSeenInPlay(sitrep.scene);
    return current?.run.id === run.id ? text(current) : null;
  };
}

/**
 * Works like `createTextForRun`, for a dialog whose answer must not apply to another round. The text becomes null as
 * soon as the round changes.
 */
export const createTextForRound = (initial: SeenInPlay, text: LiveText): (() => string[] | null) =>
  createTextForRun(initial, (current) => (current.round === initial.round ? text(current) : null));
