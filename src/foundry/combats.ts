import { idOf, stableId } from "./ids.js";
import { untilDone } from "./writes.js";

/** A combat that has not begun is in its first round, as beginning it ends none. */
export const combatRound = (combat: Combat): number => Math.max(1, combat.round);

export const isCombatOf = (scene: Scene, combat: Combat): boolean =>
  combat.scene === scene || combat.combatants.some(({ sceneId }) => sceneId === scene.id);

/** The ids of the scene's tokens that some combat marks as defeated. */
export function markedDefeated(scene: Scene): Set<string | null> {
  const all = game.combats.contents.flatMap(({ combatants }) => combatants.contents);
  return new Set(all.filter(({ defeated, sceneId }) => defeated && sceneId === scene.id).map(({ tokenId }) => tokenId));
}

/** Names the turn that the scene's combats are in. */
export const turnOn = (scene: Scene): string =>
  game.combats
    .filter((combat) => isCombatOf(scene, combat))
    .map(({ round, turn }) => [round, turn].join(":"))
    .join();

export const combatantsOf = (combat: Combat, tokens: TokenDocument[]): Combatant[] =>
  combat.combatants.filter(({ tokenId, sceneId }) =>
    tokens.some(({ id, parent }) => id === tokenId && parent?.id === sceneId),
  );

/** Adds those who are not in it yet. The ids are the same in every tab, so that two add each once. */
export async function addToCombat(combat: Combat, tokens: TokenDocument[]): Promise<void> {
  const dataOf = ({ id, parent, actorId }: TokenDocument): object => ({
    _id: stableId("combatant", parent?.id ?? "", id ?? ""),
    tokenId: id,
    sceneId: parent?.id,
    actorId,
  });
  await untilDone(
    () => tokens.filter((token) => combatantsOf(combat, [token]).length === 0),
    (batch) => combat.createEmbeddedDocuments("Combatant", batch.map(dataOf), { keepId: true }),
  );
}

/** Out of every combat, where a tracker would name them. */
export async function takeOutOfCombats(tokens: TokenDocument[]): Promise<void> {
  for (const combat of game.combats.contents) {
    await untilDone(
      () => combatantsOf(combat, tokens).map(idOf),
      (ids) => combat.deleteEmbeddedDocuments("Combatant", ids),
    );
  }
}
