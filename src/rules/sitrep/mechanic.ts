import type { Interact, SitrepEvent } from "./events.js";
import type { Setup } from "./setup.js";
import type { Side } from "./sides.js";
import type { Gain, Outcome, SitrepState } from "./sitrep-state.js";

/** Why an Interact would change nothing. */
export type Pointless =
  | "sitrep-over"
  | "objective-removed"
  | "already-held"
  | "already-lost"
  | "rate-at-limit"
  | "already-scored"
  | "scored-this-round"
  | "cannot-score"
  | "no-rival"
  | "no-interact";

/** What a successful Interact is told as. */
export type Deed = "took" | "retook" | "lowered" | "raised" | "scored" | "wrested";

/** How objectives are fought over. The rounds, the threshold and the GM's word are the same for all, in play.ts. */
export interface Mechanic {
  /** What the interface draws on an objective: who holds it, the rate, who has scored it, who has hold of it, or who is in it. */
  shows: "control" | "rate" | "tally" | "haul" | "zones";
  /** The events that it knows, besides those that all do. */
  events: SitrepEvent["type"][];
  /** Missing where no Interact does anything. */
  deeds?: Record<Side, Deed>;
  /** What is not empty or 0 as it begins. */
  atStart?(setup: Setup): Partial<SitrepState>;
  /** Of Interacts, it is given only those that succeeded. */
  apply(setup: Setup, state: SitrepState, event: SitrepEvent): void;
  /** Scores the round. */
  endRound(setup: Setup, state: SitrepState): Gain;
  /** Without this, running out of time is a retreat. */
  atTimeUp?(setup: Setup, state: SitrepState): Outcome;
  /** Without this, a retreat is judged by the score. */
  onRetreat?(setup: Setup, state: SitrepState): Outcome;
  whyPointless?(setup: Setup, state: SitrepState, interact: Interact): Pointless | null;
}

/** For a mechanic whose rounds add their rate to the score. */
export function addRate(_setup: Setup, state: SitrepState): Gain {
  state.score += state.rate;
  return { points: state.rate, enemyPoints: 0 };
}

/** A list of objectives with one more, in the setup's order. */
export const withObjective = ({ objectives }: Setup, list: string[], added: string): string[] =>
  objectives.filter((id) => id === added || list.includes(id));

/** Since the last round ended, with the GM's adjustments. */
export function gainSoFar({ score, enemyScore, rounds }: SitrepState): Gain {
  const before = rounds.at(-1);
  return { points: score - (before?.score ?? 0), enemyPoints: enemyScore - (before?.enemyScore ?? 0) };
}
