// This file reads what a character's conditions take off their rolls.
import { readPath } from "../untyped.js";

export const isApexHeresy = (actor: Actor): boolean =>
  readPath(actor, "system.characteristics.strength.displayTotal") !== undefined;

/**
 * Returns the penalty for conditions in Apex Heresy, which applies them to the roll. The other versions need none,
 * because they subtract fatigue from the sheet's totals.
 */
export function getDarkHeresyStandingModifier(actor: Actor): number {
  if (!isApexHeresy(actor)) return 0;
  const fatigue = Number(readPath(actor, "system.fatigue.value")) > 0 ? -10 : 0;
  return fatigue + (actor.statuses.has("fear") ? -10 : 0) + (actor.statuses.has("grappled") ? -20 : 0);
}
