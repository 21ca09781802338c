// This file builds `Marks`, the form in which cards and windows receive a score.
import { hasZones, isHaul } from "../../rules/sitrep/mechanics.js";
import { getPreset } from "../../rules/sitrep/presets.js";
import { computeWinningScore, findLastRound, type Setup } from "../../rules/sitrep/setup.js";
import type { ScoredRound } from "../../rules/sitrep/sitrep-state.js";
import { Ending, type Marks } from "../../storage/card-values.js";
import type { SeenInPlay } from "./sitrep.js";

type Scores = Pick<ScoredRound, "score" | "enemyScore" | "round">;

export function buildMarks(setup: Setup, { score, enemyScore, round }: Scores): Marks {
  const { measure, enemyScores } = getPreset(setup);
  const lastRound = findLastRound(setup);
  return {
    score,
    threshold: computeWinningScore(setup, setup.objectives.length),
    pcs: setup.pcs,
    ...(measure !== "threshold" && { measure }),
    ...(enemyScores && { enemyScore }),
    ...(lastRound !== null && { time: { first: setup.firstRound, now: Math.min(round, lastRound), last: lastRound } }),
  };
}

/** Returns whether the sitrep ended in the middle of a round, for which no zones are recorded. */
export const isCutShort = ({ run, state }: SeenInPlay): boolean =>
  hasZones(run.setup) && !!state.outcome && state.rounds.at(-1)?.round !== state.endedIn;

export function buildCurrentMarks(inPlay: SeenInPlay): Marks {
  const { run, state, round } = inPlay;
  const marks = buildMarks(run.setup, { ...state, round: state.endedIn ?? round });
  return isCutShort(inPlay) ? { ...marks, cutShort: true } : marks;
}

/**
 * Returns why the sitrep ended, where the outcome alone does not say. Running dry (two rounds in a row that score
 * nothing) is reported separately.
 */
export function findEnding({ run: { setup }, state }: SeenInPlay): Ending | undefined {
  if (!state.outcome) return undefined;
  if (state.rounds.at(-1)?.round === findLastRound(setup))
    return getPreset(setup).hasTrueZone && state.outcome === "defeat" ? "wrongZone" : "timeUp";
  if (state.threshold > 0 && state.enemyScore >= state.threshold) return "outscored";
  return isHaul(setup) && state.removed.length > 0 ? "destroyed" : undefined;
}
