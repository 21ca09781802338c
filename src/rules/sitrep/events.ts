export const SIDES = ["pc", "npc"] as const;
export type Side = (typeof SIDES)[number];

export const EVENT_TYPES = ["interact", "remove", "adjust", "retreat", "set-control", "set-rate"] as const;

export type SitrepEvent = { round: number } & (
  | { type: "interact"; side: Side; objective: string; success: boolean }
  | { type: "remove"; objective: string }
  | { type: "adjust"; points: number }
  | { type: "retreat" }
  /** The GM's corrections. Each mechanic has its own. */
  | { type: "set-control"; objective: string; held: boolean }
  | { type: "set-rate"; rate: number }
);

export interface Interact {
  side: Side;
  objective: string;
}
