// The rules: plain data in, plain data out. This is `dist/rules.js`, and `api.rules` in Foundry.
export * from "./checks/degrees.js";
export * from "./checks/odds.js";
export * from "./checks/skills.js";
export * from "./fortification/blueprints.js";
export * from "./fortification/building.js";
export * from "./fortification/hits.js";
export * from "./fortification/places.js";
export { hasAddon, type Plan } from "./fortification/plan.js";
export * from "./fortification/protection.js";
export * from "./fortification/quote.js";
export { LIMITS, RuleError } from "./input.js";
export { DEFAULTS, type Rulings } from "./rulings.js";
export { SIDES, type Side, type SitrepEvent } from "./sitrep/events.js";
export {
  contestedAround,
  DURATIONS,
  HOLDOUT_SIZE,
  MODES,
  outlook,
  POINTS_A_PC,
  threshold,
  usualObjectiveCount,
} from "./sitrep/setup.js";
export type { Duration, Mode, Setup } from "./sitrep/setup.js";
export * from "./sitrep/state.js";
