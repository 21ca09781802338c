import { MODULE_ID } from "../../foundry/module.js";
import type { OwnBlueprint } from "../../rules/works/blueprint.js";
import type { Problem } from "../../storage/journal.js";
import { EMPTY_LIBRARY, entryNamed, type Library, readLibrary } from "../../storage/library/library.js";

let read: { text: string; library: Library | Problem } | undefined;

/** The world's library, or why it cannot be read. One that cannot is never written over. */
export function storedLibrary(): Library | Problem {
  const text = game.settings.get(MODULE_ID, "library");
  if (read?.text !== text) read = { text, library: readLibrary(text) };
  return read.library;
}

/** Empty if it cannot be read. */
export function library(): Library {
  const stored = storedLibrary();
  return typeof stored === "string" ? EMPTY_LIBRARY : stored;
}

export const ownBlueprint = (name: string): OwnBlueprint | undefined => entryNamed(library().blueprints, name);
