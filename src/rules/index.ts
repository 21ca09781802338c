// The rules: plain data in, plain data out. This is `dist/rules.js`, and `api.rules` in Foundry.
export * from "./dice/checks.js";
export * from "./dice/odds.js";
export * from "./dice/skills.js";
export * from "./works/blueprints.js";
export * from "./works/building.js";
export * from "./works/hits.js";
export * from "./works/slots.js";
export { hasAddon, type Plan } from "./works/plan.js";
export * from "./works/protection.js";
export * from "./works/quote.js";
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
