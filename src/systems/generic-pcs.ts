// This file tells a PC from a player's pet, summons or vehicle, in a game system whose adapter does not say.
import { ownsActor } from "../foundry/ownership.js";

const NON_PC_TYPES = /npc|monster|creature|companion|familiar|summon|vehicle|loot/i;

export const isAssignedCharacter = ({ id }: Actor): boolean =>
  game.users.some((user) => !user.isGM && user.character?.id === id);

/**
 * Ruling: the character that a player was assigned is a PC. A player's other actors are PCs too, unless their type says
 * otherwise. Beside an assigned character, an actor must also be of that character's type and not an unlinked token's.
 */
export function isPcByOwnership(actor: Actor): boolean {
  if (!actor.hasPlayerOwner) return false;
  if (isAssignedCharacter(actor)) return true;
  const assigned = game.users.contents.flatMap(
    (user) => (!user.isGM && ownsActor(user, actor) && user.character) || [],
  );
  if (assigned.length === 0) return !NON_PC_TYPES.test(actor.type);
  return !actor.isToken && assigned.some(({ type }) => type === actor.type);
}
