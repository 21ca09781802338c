import { sum, tidy } from "../../arithmetic.js";
import { withObjective, type Mechanic } from "../mechanic.js";
import { numbersOf, presetOf } from "../presets.js";
import type { Setup } from "../setup.js";
import type { Side } from "../sides.js";
import type { Gain, SitrepState } from "../sitrep-state.js";
import { headcountIn, takeInPresence } from "./zones.js";

const weightInZones = ({ objectives }: Setup, state: SitrepState, side: Side): number =>
  tidy(sum(objectives.map((zone) => headcountIn(state, zone)[side])));

function scoresOf(setup: Setup, state: SitrepState): Gain {
  const { measure } = presetOf(setup);
  if (measure === "zones") return { points: state.held.length, enemyPoints: state.enemyHeld.length };
  const enemies = weightInZones(setup, state, "npc");
  if (measure === "weight") return { points: weightInZones(setup, state, "pc"), enemyPoints: enemies };
  return { points: tidy((numbersOf(setup).points ?? 0) - enemies), enemyPoints: 0 };
}

function isWon(setup: Setup, { score, enemyScore, held }: SitrepState): boolean {
  if (presetOf(setup).hasTrueZone) return held.some((zone) => zone === setup.trueZone);
  const { threshold } = numbersOf(setup);
  return threshold === undefined ? score > enemyScore : score >= threshold;
}

/**
 * Only the end of the last round decides the outcome. The end of each round replaces the score, so points never add up
 * across rounds.
 */
export const LAST_ROUND: Mechanic = {
  shows: "zones",
  events: ["presence", "survey"],
  atStart: (setup) => ({ score: numbersOf(setup).points ?? 0 }),
  apply(setup, state, event) {
    takeInPresence(setup, state, event);
    if (event.type === "survey") state.surveyed = withObjective(setup, state.surveyed, event.objective);
  },
  endRound(setup, state) {
    const gain = scoresOf(setup, state);
    state.score = gain.points;
    state.enemyScore = gain.enemyPoints;
    return gain;
  },
  atTimeUp: (setup, state) => (isWon(setup, state) ? "total-victory" : "defeat"),
};

/** Returns the true zone once the PCs have surveyed either it or every other zone, and undefined until then. */
export function foundZone({ objectives, trueZone }: Setup, { surveyed }: SitrepState): string | undefined {
  const others = objectives.filter((zone) => zone !== trueZone);
  const isFound = surveyed.some((zone) => zone === trueZone) || others.every((zone) => surveyed.includes(zone));
  return isFound ? trueZone : undefined;
}
