import { groupBy } from "../rules/group-by.js";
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

const getTokenKey = ({ id, parent }: TokenDocument): string => [parent?.id, id].join();
const getCombatantKey = ({ sceneId, tokenId }: Combatant): string => [sceneId, tokenId].join();

export function listCombatants(combat: Combat, tokens: TokenDocument[]): Combatant[] {
  const keys = new Set(tokens.map(getTokenKey));
  return combat.combatants.filter((combatant) => keys.has(getCombatantKey(combatant)));
}

function listTokensOutside(combat: Combat, tokens: TokenDocument[]): TokenDocument[] {
  const keys = new Set(combat.combatants.map(getCombatantKey));
  return tokens.filter((token) => !keys.has(getTokenKey(token)));
}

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
    () => listTokensOutside(combat, tokens),
    (batch) => combat.createEmbeddedDocuments("Combatant", batch.map(toCombatantData), { keepId: true }),
  );
  const hiddenOnes = listCombatants(combat, tokens).filter(({ hidden }) => hidden);
  const reveals = hiddenOnes.map((combatant) => ({ _id: idOf(combatant), hidden: false }));
  if (reveals.length > 0) await combat.updateEmbeddedDocuments("Combatant", reveals);
}

/** Returns undefined in a game system that has no formula for initiative. */
export async function rollInitiativeSilently(combatant: Combatant): Promise<number | undefined> {
  try {
    return (await combatant.getInitiativeRoll().evaluate({ allowInteractive: false })).total;
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}

/**
 * Rolls one initiative for all the tokens of each actor, and stores them in one write. If a token of that actor already
 * has an initiative in the combat, the others get the same one.
 */
export async function shareInitiative(combat: Combat, tokens: TokenDocument[]): Promise<void> {
  const waiting = listCombatants(combat, tokens).filter(({ initiative }) => initiative === null);
  const updates: { _id: string; initiative: number }[] = [];
  for (const [actorId, combatants] of groupBy(waiting, (combatant) => combatant.actorId)) {
    const earlier = combat.combatants.find((other) => other.actorId === actorId && other.initiative !== null);
    const initiative = earlier?.initiative ?? (await rollInitiativeSilently(combatants[0]));
    if (initiative !== undefined)
      updates.push(...combatants.map((combatant) => ({ _id: idOf(combatant), initiative })));
  }
  // Whoever has the turn keeps it, so the events of a new turn must not fire.
  const options: object = { turnEvents: false };
  if (updates.length > 0) await combat.updateEmbeddedDocuments("Combatant", updates, options);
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

/** Deletes the combats that still exist. No error is thrown if the GM's other tab deletes them first. */
export async function deleteCombats(combats: Combat[]): Promise<void> {
  const listPresent = (): string[] => combats.map(idOf).filter((id) => game.combats.has(id));
  await writeUntilDone(listPresent, (ids) => Combat.deleteDocuments(ids));
}
