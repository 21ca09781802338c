import { MODULE_ID } from "../../foundry/module.js";
import type { OwnBlueprint } from "../../rules/works/blueprint.js";
import type { ReadProblem } from "../../storage/journal.js";
import { EMPTY_LIBRARY, findEntryByName, type Library, readLibraryText } from "../../storage/library/library.js";
import { derived } from "../derived.js";

const readCachedLibrary = derived(
  (_world: object, text: string) => [text],
  (_world, text) => readLibraryText(text),
);

/** Returns the world's library, or why it cannot be read. A library that cannot be read is never written over. */
export const readStoredLibrary = (): Library | ReadProblem =>
  readCachedLibrary(game, game.settings.get(MODULE_ID, "library"));

/** Returns the world's library, or an empty one if it cannot be read. */
export function getLibrary(): Library {
  const stored = readStoredLibrary();
  return typeof stored === "string" ? EMPTY_LIBRARY : stored;
}

export const findOwnBlueprint = (name: string): OwnBlueprint | undefined =>
  findEntryByName(getLibrary().blueprints, name);
