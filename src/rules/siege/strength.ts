// This file says how much a section of a work can take, and what a blow or a repair does to it.
import type { Blueprint } from "../works/blueprint.js";
import { BLUEPRINTS } from "../works/blueprints.js";
import { getBlueprint, type Plan, scaleToBudget } from "../works/plan.js";

export interface Strength {
  maxHp: number;
  armour: number;
}

/** Returns the shipped blueprint that is most like one which has no hit points of its own. */
function findSimilarBlueprint({ form, art, mines, stopsLarge }: Blueprint): Blueprint | undefined {
  if (form === "building") return BLUEPRINTS.house;
  if (form === "wall") return BLUEPRINTS["sandbag-wall"];
  if (form !== "obstacle") return art === "bunker" ? BLUEPRINTS.bunker : undefined;
  return mines ? undefined : BLUEPRINTS[stopsLarge ? "tank-traps" : "wire-belt"];
}

/** Returns the strength of each of a work's sections or barricades, or undefined if the work cannot be broken. */
export function findSectionStrength(blueprint: Blueprint): Strength | undefined {
  const { hp, armour = 0 } = blueprint.hp === undefined ? (findSimilarBlueprint(blueprint) ?? blueprint) : blueprint;
  return hp ? { maxHp: hp, armour: blueprint.armour ?? armour } : undefined;
}

/** Returns the strength of a plan's sections, which is less than its blueprint's if it is only partly built. */
export function findPlanStrength(plan: Plan): Strength | undefined {
  const strength = findSectionStrength(getBlueprint(plan));
  return strength && { ...strength, maxHp: scaleToBudget(plan, "strength", strength.maxHp) };
}

/** A spool of wire at an entrance is as strong as one section of a wire belt. */
export const findSpoolStrength = (): Strength | undefined => findSectionStrength(BLUEPRINTS["wire-belt"]);

export interface Blow {
  damage: number;
  penetration: number;
}

/** Returns the hit points that a blow takes off a section: its damage, less the armour that it does not penetrate. */
export const computeHpLost = ({ damage, penetration }: Blow, { armour }: Strength): number =>
  Math.max(0, damage - Math.max(0, armour - penetration));

export const HP_MENDED_PER_DOS = 5;

/** Ruling: in a lull, a test to mend takes this many of the mender's hours, whether or not it succeeds. */
export const MENDING_HOURS = 1;

/** Ruling: a successful test mends at least as much as one DoS would, since a bare success can count as none. */
export const computeHpMended = (dos: number): number => Math.max(1, dos) * HP_MENDED_PER_DOS;
