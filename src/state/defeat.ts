import { markedDefeated } from "../foundry/combats.js";
import { hasDefeatedStatus, isObjective } from "../foundry/tokens.js";
import { system } from "../systems/system.js";
import { cacheOf } from "./cache.js";

/** By its status, by its game system's word, or by a combat's. */
export function isDefeated(token: TokenDocument): boolean {
  const { actor, parent: scene } = token;
  if (hasDefeatedStatus(token) || (actor && system.isDestroyed(actor))) return true;
  if (!scene) return false;
  const cache = cacheOf(scene);
  cache.markedDefeated ??= markedDefeated(scene);
  return cache.markedDefeated.has(token.id);
}

/** Whether it can hold ground or stand in anyone's way. Ruling: a token that the GM hides is not on the field yet. */
export const isOnField = (token: TokenDocument): boolean =>
  !token.hidden &&
  !isObjective(token) &&
  !isDefeated(token) &&
  !system.isBystander(token) &&
  !token.hasStatusEffect("intangible");
