// What the main job is played on. It is flagged as the self-check's own is, so the self-check clears away what a run that
// was cut short left behind. These functions run in the GM's page.

export async function makeScratch(playerId) {
  const flags = { "dig-in": { scratch: true, sample: 1 } };
  const name = "Dig In test (temporary)";
  const level = game.release.generation >= 14 && "defaultLevel0000";
  const grid = { type: CONST.GRID_TYPES.SQUARE, size: 100, distance: 2, units: "m" };
  const map = { width: 2000, height: 1200, padding: 0, grid, ...(level && { levels: [{ _id: level, name }] }) };
  const scene = await Scene.create({ name, active: false, navigation: false, tokenVision: false, ...map, flags });

  const types = Actor.TYPES.filter((type) => type !== "base" && !type.includes("."));
  const type = types.find((one) => /npc/i.test(one)) ?? types[0];
  const ownership = { default: 0, [playerId]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
  const actor = await Actor.create({ name, type, ownership, flags });
  const soldier = {
    ...{ name: "Soldier", x: 200, y: 200, actorId: actor.id, actorLink: true, ...(level && { level }) },
    disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY,
    texture: { src: "modules/dig-in/assets/soldier-pc.svg" },
  };
  const [token] = await scene.createEmbeddedDocuments("Token", [soldier]);
  return { scene: scene.id, token: token.id };
}

export const hasStandIn = () => game.actors.some(({ flags }) => flags["dig-in"]?.standIn);

/** Gives the number of things that are left. Scenes go before combats, as ending a sitrep's combat asks a question. */
export async function clearScratch({ hadStandIn }) {
  const ours = (document) => document?.flags["dig-in"] ?? {};
  const scenes = game.scenes.filter((scene) => ours(scene).scratch).map(({ id }) => id);
  const isUsed = () => game.scenes.some(({ tokens }) => tokens.some(({ actor }) => ours(actor).standIn));
  const isScratch = (document) => {
    const { scratch, card, standIn } = ours(document);
    return scratch || scenes.includes(card?.scene) || (standIn && !hadStandIn && !isUsed());
  };
  const lists = [game.scenes, game.combats, game.actors, game.messages];
  for (const list of lists) for (const document of list.filter(isScratch)) await document.delete();
  return lists.flatMap((list) => list.filter(isScratch)).length;
}
