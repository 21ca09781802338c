import { computeStableId, idOf } from "./ids.js";
import { writeUntilDone } from "./writes.js";

/** A combat that has not begun counts as being in round 1, because beginning it does not end a round. */
export const getCombatRound = (combat: Combat): number => Math.max(1, combat.round);

export const isCombatOf = (scene: Scene, combat: Combat): boolean =>
  combat.scene === scene || combat.combatants.some(({ sceneId }) => sceneId === scene.id);

/** Lists the ids of the scene's tokens that a combat marks as defeated. */
export const listDefeatedTokenIds = (scene: Scene, { combatants }: Combat): string[] =>
  combatants.contents.flatMap(({ defeated, sceneId, tokenId }) => (defeated && sceneId === scene.id && tokenId) || []);

/** Returns a key that identifies the current round and turn of all the scene's combats. */
export const getCombatTurnKey = (scene: Scene): string =>
  game.combats
    .filter((combat) => isCombatOf(scene, combat))
    .map(({ round, turn }) => [round, turn].join(":"))
    .join();

export const listCombatants = (combat: Combat, tokens: TokenDocument[]): Combatant[] =>
  combat.combatants.filter(({ tokenId, sceneId }) =>
    tokens.some(({ id, parent }) => id === tokenId && parent?.id === sceneId),
  );

/**
 * Adds the tokens that are not in the combat yet, and reveals those that are hidden there. A combatant's id is the same
 * in every tab, so a token is added once even if two tabs try.
 */
export async function addToCombat(combat: Combat, tokens: TokenDocument[]): Promise<void> {
  const toCombatantData = ({ id, parent, actorId }: TokenDocument): object => ({
    _id: computeStableId("combatant", parent?.id ?? "", id ?? ""),
    tokenId: id,
    sceneId: parent?.id,
    actorId,
  });
  await writeUntilDone(
    () => tokens.filter((token) => listCombatants(combat, [token]).length === 0),
    (batch) => combat.createEmbeddedDocuments("Combatant", batch.map(toCombatantData), { keepId: true }),
  );
  const hiddenOnes = listCombatants(combat, tokens).filter(({ hidden }) => hidden);
  const reveals = hiddenOnes.map((combatant) => ({ _id: idOf(combatant), hidden: false }));
  if (reveals.length > 0) await combat.updateEmbeddedDocuments("Combatant", reveals);
}

/** Removes the tokens from every combat, because the combat tracker would show their names. */
export async function removeFromCombats(tokens: TokenDocument[]): Promise<void> {
  for (const combat of game.combats.contents) {
    await writeUntilDone(
      () => listCombatants(combat, tokens).map(idOf),
      (ids) => combat.deleteEmbeddedDocuments("Combatant", ids),
    );
  }
}
