import { MODULE_ID } from "../../foundry/module.js";
import type { OwnBlueprint } from "../../rules/works/blueprint.js";
import type { Problem } from "../../storage/journal.js";
import { EMPTY_LIBRARY, entryNamed, type Library, readLibrary } from "../../storage/library/library.js";
import { derived } from "../derived.js";

const parseLibrary = derived(
  (_world: object, text: string) => [text],
  (_world, text) => readLibrary(text),
);

/** Returns the world's library, or why it cannot be read. A library that cannot be read is never written over. */
export const storedLibrary = (): Library | Problem => parseLibrary(game, game.settings.get(MODULE_ID, "library"));

/** Returns the world's library, or an empty one if it cannot be read. */
export function library(): Library {
  const stored = storedLibrary();
  return typeof stored === "string" ? EMPTY_LIBRARY : stored;
}

export const ownBlueprint = (name: string): OwnBlueprint | undefined => entryNamed(library().blueprints, name);
