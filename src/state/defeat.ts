import { findDefeatedTokenIds } from "../foundry/combats.js";
import { hasDefeatedStatus, isObjective } from "../foundry/tokens.js";
import { system } from "../systems/system.js";
import { derived } from "./derived.js";
import { getRevision } from "./revisions.js";

const getDefeatedTokenIds = derived<[Scene], Set<string | null>>(
  () => [getRevision(game, "combats")],
  findDefeatedTokenIds,
);

/** A token is defeated if it has the status, the adapter says so, or its combatant is marked. */
export function isDefeated(token: TokenDocument): boolean {
  const { actor, parent: scene } = token;
  if (hasDefeatedStatus(token) || (actor && system.isDestroyed(actor))) return true;
  return !!scene && getDefeatedTokenIds(scene).has(token.id);
}

/**
 * Returns whether the token can hold ground or stand in anyone's way. Ruling: a token that the GM hides is not on the
 * field yet.
 */
export const isOnField = (token: TokenDocument): boolean =>
  !token.hidden &&
  !isObjective(token) &&
  !isDefeated(token) &&
  !system.isBystander(token) &&
  !token.hasStatusEffect("intangible");
