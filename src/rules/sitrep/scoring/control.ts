import type { Mechanic } from "../mechanic.js";
import { getPresetNumbers } from "../presets.js";
import type { Setup } from "../setup.js";
import { updateHeldZones } from "./zones.js";

function computeZonePoints(setup: Setup, held: string[]): number {
  const { points = 1, bonus = 0 } = getPresetNumbers(setup);
  const holdsAll = held.length > 0 && held.length === setup.objectives.length;
  return held.length * points + (holdsAll ? bonus : 0);
}

/** In each round, a side scores the zones that only that side is in. The higher total wins when time is up. */
export const CONTROL_MECHANIC: Mechanic = {
  shows: "zones",
  events: ["adjust", "presence"],
  apply(setup, state, event) {
    updateHeldZones(setup, state, event);
    state.rate = computeZonePoints(setup, state.held);
  },
  endRound(setup, state) {
    const gain = { points: state.rate, enemyPoints: computeZonePoints(setup, state.enemyHeld) };
    state.score += gain.points;
    state.enemyScore += gain.enemyPoints;
    return gain;
  },
  atTimeUp(_setup, { score, enemyScore }) {
    if (score === enemyScore) return "draw";
    return score > enemyScore ? "total-victory" : "defeat";
  },
};
