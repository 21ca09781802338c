import type { Headcounts, Side } from "./sides.js";

export const OUTCOMES = ["total-victory", "partial-victory", "draw", "defeat"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** A gain is the points that each side scored in one round. */
export interface Gain {
  points: number;
  enemyPoints: number;
}

/**
 * A scored round is one that has ended. It records the score and the objectives held at its end. The enemy's figures
 * are present only in presets where the enemy scores.
 */
export interface ScoredRound {
  round: number;
  points: number;
  score: number;
  held: string[];
  enemyPoints?: number;
  enemyScore?: number;
}

export interface SitrepState {
  score: number;
  enemyScore: number;
  /** Reaching this score ends the sitrep at once. The threshold is 0 if no score does. */
  threshold: number;
  /** The current round would add this many points to the score if it ended now. */
  rate: number;
  /**
   * `held` and `enemyHeld` list the objectives that each side holds, or has scored and cannot score again yet. Both are
   * in the setup's order.
   */
  held: string[];
  enemyHeld: string[];
  removed: string[];
  outcome: Outcome | null;
  /** The outcome was decided during this round, or at its end. */
  endedIn: number | null;
  rounds: ScoredRound[];
  /** This many of the latest rounds in a row scored nothing. */
  scoreless: number;
  /** The list holds the indexes of the events that count, in the order in which they were applied. */
  applied: number[];
  /** The headcounts come from the latest presence event. */
  zones: Headcounts;
  surveyed: string[];
  /** The handlers are the tokens that have hold of the objective. */
  handlers: { token: string; side: Side }[];
  /** `extracted` lists the characters who have left the map, and `secured` is true once the objective has left it. */
  extracted: string[];
  secured: boolean;
  /** The hit points are null if the objective has none. */
  hp: number | null;
}

export const SCORE_FIELD_BY_SIDE = { pc: "score", npc: "enemyScore" } as const;
