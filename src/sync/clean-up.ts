import { buildObjectiveResetUpdate } from "../commands/stand-in.js";
import { deleteCombats, isCombatOf } from "../foundry/combats.js";
import {
  buildFlagRemoval,
  hasAnyFlag,
  hasFlag,
  readFlag,
  readTrustedFlag,
  type StoredDocument,
  updateDocument,
  writeFlags,
} from "../foundry/flags.js";
import { t } from "../foundry/i18n.js";
import { idOf } from "../foundry/ids.js";
import { stripNumber } from "../foundry/interface/numbering.js";
import { asset, MODULE_ID } from "../foundry/module.js";
import { getTabId } from "../foundry/tab.js";
import { findActorWithSheet, hasFlagsOnOwnActor, isExtracted, isObjective, isStandIn } from "../foundry/tokens.js";
import { buildKeyDeletion, listAreas } from "../foundry/versions.js";
import { deleteExistingDocuments } from "../foundry/writes.js";
import { getSceneRecord } from "../state/scene-journal.js";
import { buildAlterationUpdate } from "../state/works/alterations.js";
import { type FlagName, listFlagsRemovedBy, type Removal } from "../storage/flags.js";
import { syncRaisedTokens } from "./siege/towers.js";
import { buildReturnUpdate } from "./sitrep/extractions.js";
import { endSightLoans } from "./sitrep/lent-sight.js";

/** Lists the flags on a document for which the flag registry specifies this kind of removal. */
const listFlagsByRemoval = (removal: Removal, document: StoredDocument): FlagName[] =>
  listFlagsRemovedBy(removal, document.documentName).filter((name) => readTrustedFlag(document, name) !== undefined);

const isMadeByDigIn = (document: StoredDocument): boolean => listFlagsByRemoval("deleteDocument", document).length > 0;

async function removeOwnFlags(documents: StoredDocument[]): Promise<void> {
  for (const document of documents.filter(hasAnyFlag)) await updateDocument(document, buildFlagRemoval());
}

/** A scene can also hold these collections. Dig In creates nothing in them. */
const OTHER_COLLECTIONS = ["drawings", "lights", "notes", "sounds"] as const;

const hasOtherPlaceables = (scene: Scene): boolean =>
  OTHER_COLLECTIONS.some((list) => list in scene && scene[list].size > 0);

const isBlankToken = (document: StoredDocument): boolean => readTrustedFlag(document, "pc") !== undefined;

/** The sample scene of formats 1 and 2 has this Tile as its map. */
const isSampleGround = ({ texture }: TileDocument): boolean => texture.src === asset("ground");

function hasOriginalName(scene: Scene): boolean {
  const id = readFlag(scene, "readyMade");
  return id ? stripNumber(scene.name) === t(`ReadyMade.${id}.name`) : scene.name === t("ReadyMade.earlierSampleName");
}

/**
 * Returns true if the clean-up may delete a whole scene. A ready-made scene counts as the GM's own, and is spared, once
 * it has been renamed or has anything of the GM's or the players' on it.
 */
function isDisposable(scene: Scene): boolean {
  if (isMadeByDigIn(scene)) return true;
  const laidIds = getSceneRecord(scene).laidRegions;
  const placeables = [
    ...scene.tokens,
    ...scene.regions.filter((region) => !laidIds.has(idOf(region))),
    ...scene.walls.filter((wall) => !hasFlag(wall, "readyMade")),
    ...scene.tiles.filter((tile) => !hasFlag(tile, "readyMade") && !isSampleGround(tile)),
  ];
  return (
    hasFlag(scene, "sample") &&
    hasOriginalName(scene) &&
    placeables.every((placeable) => isMadeByDigIn(placeable) || isBlankToken(placeable)) &&
    !hasOtherPlaceables(scene)
  );
}

async function restoreToken(token: TokenDocument): Promise<void> {
  if (isExtracted(token)) await token.update(buildReturnUpdate(token));
  if (hasFlag(token, "ownArt") || isObjective(token)) await token.update(buildObjectiveResetUpdate(token));
}

async function cleanScene(scene: Scene): Promise<void> {
  for (const document of [...scene.walls, ...scene.regions.contents.flatMap((region) => region.behaviors.contents)]) {
    const update = buildAlterationUpdate(document, undefined, () => false);
    if (update) await updateDocument(document, update);
  }
  await syncRaisedTokens(scene, []);
  await deleteExistingDocuments(scene, "Wall", scene.walls.filter(isMadeByDigIn).map(idOf));
  await deleteExistingDocuments(scene, "Tile", scene.tiles.filter(isMadeByDigIn).map(idOf));
  await deleteExistingDocuments(scene, "Region", scene.regions.filter(isMadeByDigIn).map(idOf));
  await deleteExistingDocuments(scene, "Token", scene.tokens.filter(isMadeByDigIn).map(idOf));
  for (const token of scene.tokens.contents) await restoreToken(token);
  const unlinked = scene.tokens.filter(hasFlagsOnOwnActor).flatMap(({ actor }) => findActorWithSheet(actor) ?? []);
  await removeOwnFlags([
    ...new Set([...scene.regions, ...listAreas(scene), ...scene.tokens, ...scene.tiles, ...scene.walls, ...unlinked]),
  ]);
}

/** Returns true if the combat was fought on a ready-made scene by blank tokens alone, as the tour's is. */
const isTourCombat = (combat: Combat): boolean =>
  game.scenes.some((scene) => hasFlag(scene, "sample") && isCombatOf(scene, combat)) &&
  combat.combatants.contents.every(({ token }) => !token || isBlankToken(token));

/** A stand-in that tokens still use is kept, because game systems throw on a token that has no actor. */
async function removeStandIns(): Promise<void> {
  for (const actor of game.actors.filter(isStandIn)) {
    const isUsed = game.scenes.some(({ tokens }) => tokens.some(({ actorId }) => actorId === actor.id));
    await (isUsed ? removeOwnFlags([actor]) : actor.delete());
  }
}

/** Removes everything that Dig In added to the world, and restores everything that it changed. */
export async function removeEverything(): Promise<void> {
  // The GM's other tab does no upkeep on a scene that has the flag `leaving`. The journals are deleted first, so that
  // the deletions which follow are not recorded as losses.
  for (const scene of game.scenes.contents) {
    await endSightLoans(scene, () => false);
    const journals = listFlagsByRemoval("unsetFirst", scene);
    await writeFlags(scene, {
      leaving: getTabId(),
      ...buildKeyDeletion(...journals),
    });
  }
  // World actors are cleaned first, so that an unlinked token is not given an override merely to undo what it inherits.
  await removeOwnFlags(game.actors.filter((actor) => !isMadeByDigIn(actor) && !isStandIn(actor)));
  await deleteCombats(game.combats.filter(isTourCombat));
  for (const scene of game.scenes.contents) await (isDisposable(scene) ? scene.delete() : cleanScene(scene));
  for (const actor of game.actors.filter(isMadeByDigIn)) await actor.delete();
  await removeStandIns();
  const cards = game.messages.filter(isMadeByDigIn).map(idOf);
  if (cards.length > 0) await ChatMessage.deleteDocuments(cards);
  await removeOwnFlags([...game.messages, ...game.scenes]);
  if (game.settings.get(MODULE_ID, "library") !== "") await game.settings.set(MODULE_ID, "library", "");
}
