// These functions make and delete the documents that the game is played on, and run in the GM's page. The documents
// have the self-check's scratch flag, so the self-check deletes whatever an interrupted run has left.

export const GRID_SIZE = 100;
export const SOLDIER_CENTRE = { x: 250, y: 250 };

/** Makes a scene with a soldier whom the player owns, and an enemy actor that has no token. Returns their ids. */
export async function makeScratch({ playerId, size, centre }) {
  const flags = { "dig-in": { scratch: true, sample: 1 } };
  const name = "Dig In test (temporary)";
  const level = game.release.generation >= 14 && "defaultLevel0000";
  const grid = { type: CONST.GRID_TYPES.SQUARE, size, distance: 2, units: "m" };
  const map = {
    width: 20 * size,
    height: 12 * size,
    padding: 0,
    grid,
    ...(level && { levels: [{ _id: level, name }] }),
  };
  const scene = await Scene.create({ name, active: false, navigation: false, tokenVision: false, ...map, flags });

  const types = Actor.TYPES.filter((type) => type !== "base" && !type.includes("."));
  const type = types.find((one) => /npc/i.test(one)) ?? types[0];
  const ownership = { default: 0, [playerId]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
  const actor = await Actor.create({ name, type, ownership, flags });
  const soldier = {
    name: "Soldier",
    x: centre.x - size / 2,
    y: centre.y - size / 2,
    actorId: actor.id,
    actorLink: true,
    ...(level && { level }),
    disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY,
    texture: { src: "modules/dig-in/assets/soldier-pc.svg" },
  };
  const [token] = await scene.createEmbeddedDocuments("Token", [soldier]);
  const enemy = await Actor.create({ name, type, flags });
  return { scene: scene.id, token: token.id, enemy: enemy.id };
}

/** Makes a combat with the soldier in it, and returns its id. */
export async function makeScratchCombat({ scene, token }) {
  const combat = await Combat.create({ scene, flags: { "dig-in": { scratch: true } } });
  await combat.createEmbeddedDocuments("Combatant", [{ tokenId: token, sceneId: scene }]);
  return combat.id;
}

export const hasStandIn = () => game.actors.some(({ flags }) => flags["dig-in"]?.standIn);

/**
 * Deletes every scratch document, and returns how many are left. Scenes are deleted before combats, because ending the
 * combat of a sitrep asks the GM a question.
 */
export async function clearScratch({ hadStandIn }) {
  const readFlags = (document) => document?.flags["dig-in"] ?? {};
  const scenes = game.scenes.filter((scene) => readFlags(scene).scratch).map(({ id }) => id);
  const isStandInUsed = () => game.scenes.some(({ tokens }) => tokens.some(({ actor }) => readFlags(actor).standIn));
  const isScratch = (document) => {
    const { scratch, card, standIn } = readFlags(document);
    return scratch || scenes.includes(card?.scene) || (standIn && !hadStandIn && !isStandInUsed());
  };
  const lists = [game.scenes, game.combats, game.actors, game.messages];
  for (const list of lists) for (const document of list.filter(isScratch)) await document.delete();
  return lists.flatMap((list) => list.filter(isScratch)).length;
}
