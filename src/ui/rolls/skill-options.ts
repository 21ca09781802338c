// This file lists what a token can roll in a test to which Dig In's rules add no modifier.
import type { Skill } from "../../rules/dice/skills.js";
import { MAX_FIGURE } from "../../rules/limits.js";
import { system } from "../../systems/system.js";
import type { RollOption } from "./roll-form.js";

export const listSkillOptions = (token: TokenDocument, skills: readonly Skill[]): RollOption[] =>
  skills.map((skill) => ({ ...system.skill(token.actor, skill, token), modifiers: [] }));

/** Sorts options by their totals, with the highest first. Those whose total is unknown come last. */
export const sortBestFirst = (options: RollOption[]): RollOption[] =>
  options.toSorted((a, b) => (b.total ?? -MAX_FIGURE) - (a.total ?? -MAX_FIGURE));
