// This file holds the rulings on what attackers and defenders can do at a work.
import type { Skill } from "../dice/skills.js";

/** Each of these actions calls for a test. An attack on a section needs none, because a section cannot dodge. */
export const TESTED_ACTIONS = ["cut", "search", "clear", "climb", "charge", "mend"] as const;
export type TestedAction = (typeof TESTED_ACTIONS)[number];

/** Any one of an action's skills can be tested. Mending has none here, because it uses the blueprint's own tests. */
export const ACTION_SKILLS: Record<Exclude<TestedAction, "mend">, [Skill, ...Skill[]]> = {
  cut: ["athletics", "technomat"],
  search: ["awareness"],
  clear: ["demolition", "technomat"],
  climb: ["athletics"],
  charge: ["demolition", "technomat"],
};

/** A search finds the traps and mines that are up to this many spaces further away than they are set off from. */
export const SEARCH_SPACES = 2;

export const GATE_STATES = ["open", "shut", "barred"] as const;
export type GateState = (typeof GATE_STATES)[number];

/** A point in a combat is a round, and the index of a turn in that round. */
export interface CombatTime {
  round: number;
  turn: number;
}

/** Ruling: a charge goes off when the next round reaches the turn in which it was set, or else as that round ends. */
export const isChargeDue = (setAt: CombatTime, now: CombatTime): boolean =>
  now.round > setAt.round + 1 || (now.round === setAt.round + 1 && now.turn >= setAt.turn);

/** Ruling: these types of damage harm only the living or a reactor, and do nothing to a work. */
const HARMLESS_DAMAGE_TYPES = ["poison", "psychic", "mental", "bleed", "spirit", "vitality", "void", "heat"];

export const harmsWorks = (damageType: string | undefined): boolean =>
  !HARMLESS_DAMAGE_TYPES.includes(damageType ?? "");
