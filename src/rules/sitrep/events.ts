import type { Headcounts, Side } from "./sides.js";
import type { Outcome } from "./sitrep-state.js";

export const EVENT_TYPES = [
  "interact",
  "remove",
  "adjust",
  "retreat",
  "end",
  "set-control",
  "set-rate",
  "presence",
  "survey",
  "handle",
  "release",
  "extract",
  "damage",
  "waves-defeated",
] as const;

export type SitrepEvent = { round: number } & (
  | { type: "interact"; side: Side; objective: string; success: boolean }
  | { type: "remove"; objective: string }
  | { type: "adjust"; points: number; side?: Side }
  | { type: "retreat" }
  | { type: "end"; outcome: Outcome }
  | { type: "presence"; zones: Headcounts }
  | { type: "survey"; objective: string }
  | { type: "handle"; objective: string; token: string; side: Side }
  | { type: "release"; objective: string; token: string }
  /**
   * A PC leaves the map. `secures` is true if the objective leaves with them, and `last` is true if no working PC is
   * left behind.
   */
  | { type: "extract"; objective: string; token: string; character: string; secures: boolean; last: boolean }
  /** Negative points repair the objective. */
  | { type: "damage"; objective: string; points: number }
  /** Every wave has come, and no enemy is left standing. */
  | { type: "waves-defeated" }
  /** The last two events are the GM's corrections. Each belongs to one mechanic. */
  | { type: "set-control"; objective: string; held: boolean }
  | { type: "set-rate"; rate: number }
);

export interface Interact {
  side: Side;
  objective: string;
}
