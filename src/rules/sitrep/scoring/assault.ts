import type { Mechanic } from "../mechanic.js";
import type { SitrepState } from "../sitrep-state.js";
import { getZoneHeadcount } from "./zones.js";

/**
 * Ruling: the PCs take a work by being alone in it as a round ends. It stays theirs until an enemy is in it as one
 * ends.
 */
function isTaken(state: SitrepState, objective: string): boolean {
  const { pc, npc } = getZoneHeadcount(state, objective);
  return !state.removed.includes(objective) && npc === 0 && (pc > 0 || state.held.includes(objective));
}

/**
 * The PCs win by having taken or destroyed every objective as a round ends, or at once by destroying them all. The
 * score is the number of objectives that they have taken or destroyed.
 */
export const ASSAULT_MECHANIC: Mechanic = {
  shows: "zones",
  events: ["presence"],
  apply({ objectives }, state, event) {
    if (event.type === "presence") state.zones = event.zones;
    state.held = objectives.filter((objective) => isTaken(state, objective));
    state.score = state.held.length + state.removed.length;
    if (event.type === "remove" && state.removed.length === objectives.length) state.outcome = "total-victory";
  },
  endRound({ objectives }, state) {
    if (state.score === objectives.length) state.outcome = "total-victory";
    return { points: state.score, enemyPoints: 0 };
  },
  atTimeUp: (_setup, { outcome }) => outcome ?? "defeat",
};
