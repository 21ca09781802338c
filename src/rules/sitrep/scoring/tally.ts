import type { Interact } from "../events.js";
import { computeGainThisRound, insertObjective, type Mechanic, type PointlessInteractReason } from "../mechanic.js";
import { getPreset, getPresetNumbers } from "../presets.js";
import type { Setup } from "../setup.js";
import { SCORE_FIELD_BY_SIDE, type SitrepState } from "../sitrep-state.js";

/** The table names the state field that lists the objectives which a side has scored and cannot yet score again. */
const SCORED_FIELD_BY_SIDE = { pc: "held", npc: "enemyHeld" } as const;

function whyNotScore(setup: Setup, state: SitrepState, { side, objective }: Interact): PointlessInteractReason | null {
  const { enemyScores, yields } = getPreset(setup);
  if (side === "npc" && !enemyScores) return "cannot-score";
  if (!state[SCORED_FIELD_BY_SIDE[side]].includes(objective)) return null;
  return yields === "once" ? "already-scored" : "scored-this-round";
}

/** An Interact scores at once, as often as the preset's `yields` allows. No side owns a marker. */
export const TALLY_MECHANIC: Mechanic = {
  shows: "tally",
  events: ["adjust"],
  interactVerbs: { pc: "scored", npc: "scored" },
  apply(setup, state, event) {
    if (event.type !== "interact") return;
    const { side, objective } = event;
    if (state.removed.includes(objective) || whyNotScore(setup, state, event)) return;
    state[SCORE_FIELD_BY_SIDE[side]] += getPresetNumbers(setup).points ?? 1;
    if (getPreset(setup).yields)
      state[SCORED_FIELD_BY_SIDE[side]] = insertObjective(setup, state[SCORED_FIELD_BY_SIDE[side]], objective);
  },
  endRound(setup, state) {
    if (getPreset(setup).yields === "each-round") Object.assign(state, { held: [], enemyHeld: [] });
    return computeGainThisRound(state);
  },
  whyPointless: whyNotScore,
};
