// This file is the public interface of the rules, which users get as `dist/rules.js` or as `api.rules` in Foundry.
// Every function takes plain data and returns plain data.
export * from "./checked/dice.js";
export {
  contestedAround,
  interactRefusal,
  onRetreat,
  outlook,
  sitrepState,
  threshold,
  usualObjectiveCount,
} from "./checked/sitrep.js";
export * from "./checked/works.js";
export { USUAL_DC } from "./dice/d20.js";
export { LANCER_SKILLS, LANCER_TARGET } from "./dice/lancer.js";
export { COUNTINGS, type Counting } from "./dice/model.js";
export { DICE, type Check } from "./dice/models.js";
export { MODIFIER_LIMIT } from "./dice/modifiers.js";
export type { Attempt } from "./dice/odds.js";
export { SKILLS, type Skill } from "./dice/skills.js";
export { LIMITS } from "./limits.js";
export { RuleError } from "./rule-error.js";
export { DEFAULTS, type Rulings } from "./rulings.js";
export type { SitrepEvent } from "./sitrep/events.js";
export { HOLDOUT_SIZE, MODES, SCORELESS_LIMIT, type Mode, type OwnPreset } from "./sitrep/presets.js";
export { DURATIONS, POINTS_A_PC, type Duration, type Setup } from "./sitrep/setup.js";
export { SIDES, type Side } from "./sitrep/sides.js";
export { OUTCOMES, type Outcome, type SitrepState } from "./sitrep/sitrep-state.js";
export { ADDON_IDS, SUMP_METRES, TRAP_MODIFIER, WIRE_MOVEMENT_COST, type Addon } from "./works/addons.js";
export type { Blueprint, OwnBlueprint } from "./works/blueprint.js";
export { ADDONS, BLUEPRINT_IDS, BLUEPRINTS, type BlueprintId } from "./works/blueprints.js";
export type { Modifiers } from "./works/building.js";
export { HIT_KINDS, LOCATIONS, type Hit, type HitResult } from "./works/hits.js";
export type { Plan } from "./works/plan.js";
export {
  CONCEALMENT,
  DUCKED_COVER,
  OBSERVER_AWARENESS,
  POSITIONS,
  type Position,
  type Protection,
} from "./works/protection.js";
export type { Quote } from "./works/quote.js";
export type { Placed } from "./works/slots.js";
