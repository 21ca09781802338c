import type { Interact } from "../events.js";
import { gainSoFar, withObjective, type Mechanic, type Pointless } from "../mechanic.js";
import { numbersOf, presetOf } from "../presets.js";
import type { Setup } from "../setup.js";
import { SCORE_OF, type SitrepState } from "../sitrep-state.js";

/** The table names the state field that lists the objectives which a side has scored and cannot yet score again. */
const USED = { pc: "held", npc: "enemyHeld" } as const;

function whyPointless(setup: Setup, state: SitrepState, { side, objective }: Interact): Pointless | null {
  const { enemyScores, yields } = presetOf(setup);
  if (side === "npc" && !enemyScores) return "cannot-score";
  if (!state[USED[side]].includes(objective)) return null;
  return yields === "once" ? "already-scored" : "scored-this-round";
}

/** An Interact scores at once, as often as the preset's `yields` allows. No side owns a marker. */
export const TALLY: Mechanic = {
  shows: "tally",
  events: ["adjust"],
  deeds: { pc: "scored", npc: "scored" },
  apply(setup, state, event) {
    if (event.type !== "interact") return;
    const { side, objective } = event;
    if (state.removed.includes(objective) || whyPointless(setup, state, event)) return;
    state[SCORE_OF[side]] += numbersOf(setup).points ?? 1;
    if (presetOf(setup).yields) state[USED[side]] = withObjective(setup, state[USED[side]], objective);
  },
  endRound(setup, state) {
    if (presetOf(setup).yields === "each-round") Object.assign(state, { held: [], enemyHeld: [] });
    return gainSoFar(state);
  },
  whyPointless,
};
