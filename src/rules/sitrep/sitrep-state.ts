import type { Headcounts, Side } from "./sides.js";

export const OUTCOMES = ["total-victory", "partial-victory", "draw", "defeat"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** What a round scored. */
export interface Gain {
  points: number;
  enemyPoints: number;
}

/** A round that has ended, with the score and what was held at its end. The enemy's figures are there where it scores. */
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
  /** The score that ends it at once. 0 if none does. */
  threshold: number;
  /** What this round would add to the score if it ended now. */
  rate: number;
  /** The objectives that each side holds, or has scored and cannot score again yet. In the setup's order. */
  held: string[];
  enemyHeld: string[];
  removed: string[];
  outcome: Outcome | null;
  /** The round in which, or at whose end, the outcome came. */
  endedIn: number | null;
  rounds: ScoredRound[];
  /** How many of the last rounds in a row scored nothing. */
  scoreless: number;
  /** The indexes of the events that count, in the order in which they did. */
  applied: number[];
  /** By the latest record of presence. */
  zones: Headcounts;
  surveyed: string[];
  /** Who has hold of the objective. */
  handlers: { token: string; side: Side }[];
  /** The characters who have left the map, and whether the objective has. */
  extracted: string[];
  secured: boolean;
  /** Null where the objective has none. */
  hp: number | null;
}

export const SCORE_OF = { pc: "score", npc: "enemyScore" } as const;
