import { fail, LIMITS, oneOf, record, signedWhole, whole, yesOrNo } from "../input.js";
import type { Setup } from "./setup.js";

export const SIDES = ["pc", "npc"] as const;
export type Side = (typeof SIDES)[number];

const TYPES = ["interact", "remove", "adjust", "retreat", "set-control", "set-rate"] as const;

export type SitrepEvent = { round: number } & (
  | { type: "interact"; side: Side; objective: string; success: boolean }
  | { type: "remove"; objective: string }
  | { type: "adjust"; points: number }
  | { type: "retreat" }
  /** The GM's word, in Fortify and in Holdout. */
  | { type: "set-control"; objective: string; held: boolean }
  | { type: "set-rate"; rate: number }
);

export function checkEvent({ mode, firstRound, objectives }: Setup, event: SitrepEvent): void {
  oneOf("type", record("event", event).type, TYPES);
  whole("round", event.round, firstRound, LIMITS.round);
  switch (event.type) {
    case "retreat":
      return;
    case "adjust":
      signedWhole("points", event.points);
      return;
    case "set-rate":
      if (mode !== "holdout") fail("other-mode");
      whole("rate", event.rate, 0, LIMITS.pcs);
      return;
    case "set-control":
      if (mode !== "fortify") fail("other-mode");
      yesOrNo("held", event.held);
      break;
    case "interact":
      oneOf("side", event.side, SIDES);
      yesOrNo("success", event.success);
  }
  if (!objectives.includes(event.objective)) fail("unknown-objective");
}
