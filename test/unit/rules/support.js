import fc from "fast-check";
import { RuleError } from "../../../src/rules/index.js";

export const COUNTINGS = ["only-war", "dark-heresy", "rogue-trader"];

/** Checks a property on the same cases every time. */
export const holds = (...args) => fc.assert(fc.property(...args), { seed: 40_000, numRuns: 150 });

export const between = (min, max) => fc.integer({ min, max });

/** What a call is refused with, as `{ code, ...params }`; null if it is accepted. Any other error fails the test. */
export function refusal(call) {
  try {
    call();
    return null;
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return { code: error.code, ...error.params };
  }
}

export function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

const on = (ids) => Object.fromEntries(ids.map((id) => (typeof id === "string" ? [id, true] : id)));

export const foxhole = (...addons) => ({ blueprint: "foxhole", addons: on(addons) });
export const trench = (...addons) => ({ blueprint: "trench", addons: on(addons) });
export const house = (building, ...addons) => ({
  blueprint: "house",
  building: { cover: 16, capacity: 5, ...building },
  addons: on(addons),
});

export const d100 = (roll, target, bonus = 0) => ({ dice: "d100", roll, target, bonus });
export const lancer = (total, bonus = 0) => ({ dice: "lancer", total, bonus });

export const fortify = (changes) => ({
  mode: "fortify",
  duration: "medium",
  pcs: 4,
  objectives: ["a", "b", "c"],
  firstRound: 1,
  ...changes,
});
export const holdout = (changes) =>
  fortify({ mode: "holdout", duration: "long", pcs: 2, objectives: ["core"], ...changes });

export const interact = (round, side, objective, success = true) => ({
  round,
  type: "interact",
  side,
  objective,
  success,
});
export const remove = (round, objective) => ({ round, type: "remove", objective });
export const adjust = (round, points) => ({ round, type: "adjust", points });
export const retreat = (round) => ({ round, type: "retreat" });
export const setControl = (round, objective, held) => ({ round, type: "set-control", objective, held });
export const setRate = (round, rate) => ({ round, type: "set-rate", rate });
