// This file builds `Marks`, the form in which cards and windows receive a score.
import { hasZones, isAssault, isHaul, isLastStand } from "../../rules/sitrep/mechanics.js";
import { getPreset, getPresetNumbers } from "../../rules/sitrep/presets.js";
import { computeWinningScore, findLastRound, type Setup } from "../../rules/sitrep/setup.js";
import type { ScoredRound } from "../../rules/sitrep/sitrep-state.js";
import type { Ending, Marks } from "../../storage/card-values.js";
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
    ...(measure === "left" && { startingScore: getPresetNumbers(setup).points }),
    ...(measure === "works" && { objectives: setup.objectives.length }),
    ...(enemyScores && { enemyScore }),
    ...(lastRound !== null && { time: { first: setup.firstRound, now: Math.min(round, lastRound), last: lastRound } }),
  };
}

const hasEndedMidRound = ({ state }: SeenInPlay): boolean =>
  !!state.outcome && state.rounds.at(-1)?.round !== state.endedIn;

/** Returns whether the sitrep ended in the middle of a round, for which no zones are recorded. */
export const isCutShort = (inPlay: SeenInPlay): boolean => hasZones(inPlay.run.setup) && hasEndedMidRound(inPlay);

export function buildCurrentMarks(inPlay: SeenInPlay): Marks {
  const { run, state, round } = inPlay;
  const marks = buildMarks(run.setup, { ...state, round: state.endedIn ?? round });
  // The score of an assault holds in the middle of a round too, because it counts what has been destroyed.
  const needsWholeRounds = isLastStand(run.setup) || (hasZones(run.setup) && !isAssault(run.setup));
  return needsWholeRounds && hasEndedMidRound(inPlay) ? { ...marks, cutShort: true } : marks;
}

/** Returns the reason for an outcome that an extraction decided. */
function getExtractionEnding({ run: { setup }, state: { outcome } }: SeenInPlay): Ending {
  if (outcome === "total-victory") return getPreset(setup).source === "core" ? "objectiveOut" : "allOut";
  return outcome === "defeat" ? "objectiveLeft" : "someOut";
}

/**
 * Returns why the sitrep ended. Returns undefined if it has not, or if it ran dry (two rounds in a row scored nothing),
 * which is reported separately.
 */
export function findEnding(inPlay: SeenInPlay): Ending | undefined {
  const { run, state } = inPlay;
  const { setup } = run;
  if (!state.outcome) return undefined;
  const endedWithRound = state.rounds.at(-1)?.round === state.endedIn;
  const lastEvent = endedWithRound ? undefined : run.events[state.applied.findLast((index) => run.events[index]) ?? -1];
  if (lastEvent?.fallen) return "fallen";
  if (lastEvent?.type === "retreat" || lastEvent?.type === "end") return lastEvent.type;
  if (lastEvent?.type === "waves-defeated") return "wavesDefeated";
  if (isLastStand(setup)) return state.outcome === "defeat" ? "unprotected" : "lasted";
  if (isAssault(setup) && state.outcome === "total-victory") return "worksTaken";
  if (lastEvent?.type === "extract") return getExtractionEnding(inPlay);
  if (state.threshold > 0 && state.score >= state.threshold) return "reached";
  if (state.threshold > 0 && state.enemyScore >= state.threshold) return "outscored";
  if (isHaul(setup) && state.removed.length > 0) return "destroyed";
  if (state.endedIn !== findLastRound(setup)) return undefined;
  return getPreset(setup).hasTrueZone && state.outcome === "defeat" ? "wrongZone" : "timeUp";
}
