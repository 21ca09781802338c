import type { Interact, SitrepEvent } from "./events.js";
import type { Setup } from "./setup.js";
import type { Side } from "./sides.js";
import type { Gain, Outcome, SitrepState } from "./sitrep-state.js";

/** Each code names a reason why an Interact would change nothing. */
export type PointlessInteractReason =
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

/** Each value is a verb with which a successful Interact is reported to users. */
type InteractVerb = "took" | "retook" | "lowered" | "raised" | "scored" | "wrested";

/**
 * A mechanic defines how objectives are fought over. Rounds, the threshold and the GM's decisions work the same way for
 * every mechanic, and are handled in play.ts.
 */
export interface Mechanic {
  /**
   * `shows` selects what the interface draws on an objective: who holds it (`control`), its rate (`rate`), who has
   * scored it (`tally`), who has hold of it (`haul`), who is inside it (`zones`), or that it still stands
   * (`protected`).
   */
  shows: "control" | "rate" | "tally" | "haul" | "zones" | "protected";
  /** The mechanic accepts these event types, in addition to those that every mechanic accepts. */
  events: SitrepEvent["type"][];
  /** The table holds the verb for each side's successful Interact. It is missing if Interacts have no effect. */
  interactVerbs?: Record<Side, InteractVerb>;
  /** Returns the fields of the initial state that are not empty or 0. */
  atStart?(setup: Setup): Partial<SitrepState>;
  /** Applies an event by changing `state` in place. Failed Interacts are never passed to this method. */
  apply(setup: Setup, state: SitrepState, event: SitrepEvent): void;
  /** Scores the round by changing `state` in place, which may decide the outcome. Returns the points that it gained. */
  endRound(setup: Setup, state: SitrepState): Gain;
  /** Returns the outcome when time is up. If this method is missing, running out of time counts as a retreat. */
  atTimeUp?(setup: Setup, state: SitrepState): Outcome;
  /** Returns the outcome of a retreat. If this method is missing, a retreat is judged by the score. */
  onRetreat?(setup: Setup, state: SitrepState): Outcome;
  /** Returns why an Interact would change nothing, or null if it would have an effect. */
  whyPointless?(setup: Setup, state: SitrepState, interact: Interact): PointlessInteractReason | null;
}

/** Serves as `endRound` for a mechanic in which each round adds its rate to the score. */
export function addRateToScore(_setup: Setup, state: SitrepState): Gain {
  state.score += state.rate;
  return { points: state.rate, enemyPoints: 0 };
}

/** Returns a copy of the list with one objective added, in the setup's order. */
export const insertObjective = ({ objectives }: Setup, list: string[], added: string): string[] =>
  objectives.filter((id) => id === added || list.includes(id));

/** Returns the points gained since the last round ended, including the GM's adjustments. */
export function computeGainThisRound({ score, enemyScore, rounds }: SitrepState): Gain {
  const previousRound = rounds.at(-1);
  return { points: score - (previousRound?.score ?? 0), enemyPoints: enemyScore - (previousRound?.enemyScore ?? 0) };
}
