// This file computes a sitrep's state by replaying its events round by round.
import { groupBy } from "../group-by.js";
import type { Interact, SitrepEvent } from "./events.js";
import { insertObjective, type PointlessInteractReason } from "./mechanic.js";
import { getMechanic } from "./mechanics.js";
import { getPreset } from "./presets.js";
import { computeWinningScore, findLastRound, judgeRetreatByScore, type Setup } from "./setup.js";
import type { Headcounts } from "./sides.js";
import { type Gain, type Outcome, SCORE_FIELD_BY_SIDE, type SitrepState } from "./sitrep-state.js";

export interface Outlook {
  /**
   * The PCs win at the end of this round if they never lose an objective or any rate. It is null if they cannot win
   * that way.
   */
  earliestWin: number | null;
  /** This is true if a score can be enough for a partial victory without being enough for a total victory. */
  partialReachable: boolean;
}

export function computeOutlook(setup: Setup): Outlook {
  const { rate, threshold } = buildInitialState(setup);
  const earliest = setup.firstRound - 1 + Math.ceil(threshold / rate);
  return {
    earliestWin: rate > 0 && earliest <= (findLastRound(setup) ?? Infinity) ? earliest : null,
    partialReachable: threshold > setup.pcs,
  };
}

/** Returns whether so many rounds in a row have scored nothing that the sitrep ends. */
export const hasReachedScorelessLimit = (setup: Setup, { scoreless }: SitrepState): boolean =>
  scoreless === getPreset(setup).scorelessLimit;

/** Returns whether one more round that scores nothing would end the sitrep. */
export const isNearScorelessLimit = (setup: Setup, { scoreless }: SitrepState): boolean =>
  scoreless + 1 === getPreset(setup).scorelessLimit;

export const getRetreatOutcome = (setup: Setup, state: SitrepState): Outcome =>
  getMechanic(setup).onRetreat?.(setup, state) ?? judgeRetreatByScore(setup, state.score);

const getTimeUpOutcome = (setup: Setup, state: SitrepState): Outcome =>
  getMechanic(setup).atTimeUp?.(setup, state) ?? getRetreatOutcome(setup, state);

function findThresholdOutcome(setup: Setup, state: SitrepState): Outcome | null {
  const { score, enemyScore, threshold } = state;
  if (threshold === 0) return null;
  if (score >= threshold) return "total-victory";
  return enemyScore >= threshold ? getRetreatOutcome(setup, state) : null;
}

function applyEvent(setup: Setup, state: SitrepState, event: SitrepEvent): void {
  if (event.type === "interact" && !event.success) return;
  if (event.type === "adjust") {
    const score = SCORE_FIELD_BY_SIDE[event.side ?? "pc"];
    state[score] = Math.max(0, state[score] + event.points);
  }
  if (event.type === "retreat") state.outcome = getRetreatOutcome(setup, state);
  if (event.type === "end") state.outcome = event.outcome;
  // An objective that has been extracted is safe, whatever happens to its token.
  if (event.type === "remove" && !state.secured) state.removed = insertObjective(setup, state.removed, event.objective);
  getMechanic(setup).apply(setup, state, event);
  state.outcome ??= findThresholdOutcome(setup, state);
}

function endRound(setup: Setup, state: SitrepState, round: number): void {
  const held = [...state.held];
  const { points, enemyPoints } = getMechanic(setup).endRound(setup, state);
  const { score, enemyScore } = state;
  state.rounds.push({ round, points, score, held, ...(getPreset(setup).enemyScores && { enemyPoints, enemyScore }) });
  state.scoreless = points === 0 ? state.scoreless + 1 : 0;
  state.outcome ??= findThresholdOutcome(setup, state);
  if (hasReachedScorelessLimit(setup, state)) state.outcome ??= getRetreatOutcome(setup, state);
  if (round === findLastRound(setup)) state.outcome ??= getTimeUpOutcome(setup, state);
}

function buildInitialState(setup: Setup): SitrepState {
  return {
    score: 0,
    enemyScore: 0,
    threshold: computeWinningScore(setup, setup.objectives.length),
    rate: 0,
    held: [],
    enemyHeld: [],
    removed: [],
    outcome: null,
    endedIn: null,
    rounds: [],
    scoreless: 0,
    applied: [],
    zones: {},
    surveyed: [],
    handlers: [],
    extracted: [],
    secured: false,
    hp: null,
    ...getMechanic(setup).atStart?.(setup),
  };
}

/**
 * Returns the sitrep's state while `round` is in play and all earlier rounds have ended. Events of later rounds are
 * ignored.
 */
export function computeSitrepState(setup: Setup, events: readonly SitrepEvent[], round: number): SitrepState {
  const eventsByRound = groupBy(events.entries(), ([, event]) => event.round);
  const state = buildInitialState(setup);
  for (let replayedRound = setup.firstRound; replayedRound <= round; replayedRound++) {
    for (const [index, event] of eventsByRound.get(replayedRound) ?? []) {
      if (state.outcome) break;
      applyEvent(setup, state, event);
      state.applied.push(index);
    }
    if (replayedRound < round && !state.outcome) endRound(setup, state, replayedRound);
    if (state.outcome) return { ...state, endedIn: replayedRound };
  }
  return state;
}

/**
 * Returns what a round over zones would score if it ended with these headcounts. `verdict` is the outcome that the
 * sitrep would have if that round were the last.
 */
export function previewRoundEnd(setup: Setup, state: SitrepState, zones: Headcounts): Gain & { verdict: Outcome } {
  const after = { ...state };
  const mechanic = getMechanic(setup);
  mechanic.apply(setup, after, { type: "presence", round: setup.firstRound, zones });
  return { ...mechanic.endRound(setup, after), verdict: getTimeUpOutcome(setup, after) };
}

/** Returns why an Interact would change nothing, or null if it would have an effect. */
export function findInteractRefusal(
  setup: Setup,
  state: SitrepState,
  interact: Interact,
): PointlessInteractReason | null {
  const mechanic = getMechanic(setup);
  if (state.outcome) return "sitrep-over";
  if (state.removed.includes(interact.objective)) return "objective-removed";
  return mechanic.whyPointless ? mechanic.whyPointless(setup, state, interact) : "no-interact";
}
