import { clamp } from "../../arithmetic.js";
import { addRateToScore, type Mechanic } from "../mechanic.js";
import type { Setup } from "../setup.js";
import type { SitrepState } from "../sitrep-state.js";

function setRate({ pcs }: Setup, state: SitrepState, rate: number): void {
  if (state.held.length > 0) state.rate = clamp(rate, 0, pcs);
}

/**
 * One objective scores every round, at a rate between 0 and the number of PCs. A PC's Interact raises the rate by 1,
 * and an enemy's lowers it by 1.
 */
export const RATE_MECHANIC: Mechanic = {
  shows: "rate",
  events: ["adjust", "set-rate"],
  interactVerbs: { pc: "raised", npc: "lowered" },

  atStart: ({ objectives, pcs }) => ({ held: [...objectives], rate: pcs }),

  apply(setup, state, event) {
    if (event.type === "interact") setRate(setup, state, state.rate + (event.side === "pc" ? 1 : -1));
    if (event.type === "set-rate") setRate(setup, state, event.rate);
    if (event.type === "remove") {
      state.held = [];
      state.rate = 0;
    }
  },

  endRound: addRateToScore,
  whyPointless: ({ pcs }, { rate }, { side }) => (rate === (side === "pc" ? pcs : 0) ? "rate-at-limit" : null),
};
