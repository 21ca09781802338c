import type { Mechanic } from "../mechanic.js";

/**
 * The PCs win when time is up or every wave is defeated, and lose as soon as anything that they protect is destroyed.
 * The score is the number of rounds that they have lasted.
 */
export const LAST_STAND_MECHANIC: Mechanic = {
  shows: "protected",
  events: ["waves-defeated"],
  apply(_setup, state, { type }) {
    if (type === "remove") state.outcome = "defeat";
    if (type === "waves-defeated") state.outcome = "total-victory";
  },
  endRound(_setup, state) {
    state.score += 1;
    return { points: 1, enemyPoints: 0 };
  },
  atTimeUp: () => "total-victory",
};
