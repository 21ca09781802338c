import { roundOffError, sum } from "../../arithmetic.js";
import { insertObjective, type Mechanic } from "../mechanic.js";
import { getPreset, getPresetNumbers } from "../presets.js";
import type { Setup } from "../setup.js";
import type { Side } from "../sides.js";
import type { Gain, SitrepState } from "../sitrep-state.js";
import { getZoneHeadcount, updateHeldZones } from "./zones.js";

const sumWeightInZones = ({ objectives }: Setup, state: SitrepState, side: Side): number =>
  roundOffError(sum(objectives.map((zone) => getZoneHeadcount(state, zone)[side])));

function computeScores(setup: Setup, state: SitrepState): Gain {
  const { measure } = getPreset(setup);
  if (measure === "zones") return { points: state.held.length, enemyPoints: state.enemyHeld.length };
  const enemies = sumWeightInZones(setup, state, "npc");
  if (measure === "weight") return { points: sumWeightInZones(setup, state, "pc"), enemyPoints: enemies };
  return { points: roundOffError((getPresetNumbers(setup).points ?? 0) - enemies), enemyPoints: 0 };
}

function isWon(setup: Setup, { score, enemyScore, held }: SitrepState): boolean {
  if (getPreset(setup).hasTrueZone) return held.some((zone) => zone === setup.trueZone);
  const { threshold } = getPresetNumbers(setup);
  return threshold === undefined ? score > enemyScore : score >= threshold;
}

/**
 * Only the end of the last round decides the outcome. The end of each round replaces the score, so points never add up
 * across rounds.
 */
export const LAST_ROUND_MECHANIC: Mechanic = {
  shows: "zones",
  events: ["presence", "survey"],
  atStart: (setup) => ({ score: getPresetNumbers(setup).points ?? 0 }),
  apply(setup, state, event) {
    updateHeldZones(setup, state, event);
    if (event.type === "survey") state.surveyed = insertObjective(setup, state.surveyed, event.objective);
  },
  endRound(setup, state) {
    const gain = computeScores(setup, state);
    state.score = gain.points;
    state.enemyScore = gain.enemyPoints;
    return gain;
  },
  atTimeUp: (setup, state) => (isWon(setup, state) ? "total-victory" : "defeat"),
};

/** Returns the true zone once the PCs have surveyed either it or every other zone, and undefined until then. */
export function findRevealedTrueZone({ objectives, trueZone }: Setup, { surveyed }: SitrepState): string | undefined {
  const others = objectives.filter((zone) => zone !== trueZone);
  const isFound = surveyed.some((zone) => zone === trueZone) || others.every((zone) => surveyed.includes(zone));
  return isFound ? trueZone : undefined;
}
