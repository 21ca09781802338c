import type { Interact, Side, SitrepEvent } from "./events.js";
import type { Setup } from "./setup.js";
import type { SitrepState } from "./state.js";

/** Why an Interact would change nothing. */
export type Pointless = "sitrep-over" | "objective-removed" | "already-held" | "already-lost" | "rate-at-limit";

/** What a successful Interact is told as. */
export type Deed = "took" | "retook" | "lowered" | "raised";

/** How objectives are fought over. The score, the rounds and the endings are the same for all, in play.ts. */
export interface Mechanic {
  /** What the interface draws on an objective, and lets the GM correct: who holds it, or the rate. */
  shows: "control" | "rate";
  /** The event by which the GM corrects that. */
  correction: SitrepEvent["type"];
  deeds: Record<Side, Deed>;
  /** What the first round would score. */
  firstRate(setup: Setup): number;
  /** Changes `held` and `rate` for an Interact that succeeded, a removal or a correction. */
  apply(setup: Setup, state: SitrepState, event: SitrepEvent): void;
  whyPointless(setup: Setup, state: SitrepState, interact: Interact): Pointless | null;
  isScoring(state: SitrepState, objective: string): boolean;
}
