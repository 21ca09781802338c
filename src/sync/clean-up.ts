import { flagsOf, unflagged, writeFlags, type Stored } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { thisTab } from "../foundry/tab.js";
import { deletion } from "../foundry/versions.js";
import { deletePresent } from "../foundry/writes.js";
import { withOwnArt } from "../state/sitrep/objectives.js";
import { alter } from "../state/works/alterations.js";

const has =
  (...flags: string[]) =>
  (document: Stored): boolean =>
    flags.some((flag) => flagsOf(document)[flag] !== undefined);

const isFlagged = (document: Stored): boolean => Object.keys(flagsOf(document)).length > 0;

async function unflag(documents: Stored[]): Promise<void> {
  for (const document of documents.filter(isFlagged)) await document.update(unflagged());
}

async function cleanScene(scene: Scene): Promise<void> {
  for (const altered of [...scene.walls, ...scene.regions.contents.flatMap((region) => region.behaviors.contents)]) {
    const update = alter(altered, undefined, () => false);
    if (update) await altered.update(update);
  }
  await deletePresent(scene, "Tile", scene.tiles.filter(has("part")).map(idOf));
  await deletePresent(scene, "Region", scene.regions.filter(has("part", "laid", "zone")).map(idOf));
  await deletePresent(scene, "Token", scene.tokens.filter(has("made")).map(idOf));
  for (const token of scene.tokens.filter(has("ownArt"))) await token.update(withOwnArt(token));
  const unlinked = scene.tokens.contents.flatMap(({ actor, actorLink }) => (actor && !actorLink ? [actor] : []));
  await unflag([...scene.regions, ...scene.tokens, ...unlinked]);
}

/** Takes out of the world all that Dig In put there, and restores what it changed. */
export async function removeEverything(): Promise<void> {
  // The GM's other tab leaves a scene alone while it is marked. With the sitreps gone, no objective is recorded as lost.
  for (const scene of game.scenes.contents) {
    await writeFlags(scene, { leaving: thisTab(), ...(has("sitreps")(scene) && deletion("sitreps")) });
  }
  // World actors first, so that an unlinked token is not given a change merely to undo what it inherits.
  await unflag(game.actors.contents);
  for (const scene of game.scenes.contents) await (has("sample")(scene) ? scene.delete() : cleanScene(scene));
  const cards = game.messages.filter(isFlagged).map(idOf);
  if (cards.length > 0) await ChatMessage.deleteDocuments(cards);
  await unflag(game.scenes.contents);
}
