export const OUTCOMES = ["total-victory", "partial-victory", "defeat"] as const;

export type Outcome = (typeof OUTCOMES)[number];

export interface SitrepState {
  score: number;
  threshold: number;
  /** What this round would score if it ended now. */
  rate: number;
  /** In the setup's order. */
  held: string[];
  removed: string[];
  outcome: Outcome | null;
  /** The round in which, or at whose end, the outcome came. */
  endedIn: number | null;
  /** The rounds that have ended, with the score and what was held at each one's end. */
  rounds: { round: number; points: number; score: number; held: string[] }[];
  /** How many of the last rounds in a row scored nothing. */
  scoreless: number;
  /** The indexes of the events that count, in the order in which they did. */
  applied: number[];
}
