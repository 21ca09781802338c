// The commands on the library share these helpers.
import { MODULE_ID } from "../../foundry/module.js";
import { LIMITS } from "../../rules/limits.js";
import { readStoredLibrary } from "../../state/library/library.js";
import { countLibraryEntries, type Library, serializeFile } from "../../storage/library/library.js";
import { refuse } from "../refusal.js";

export function requireLibrary(): Library {
  const stored = readStoredLibrary();
  return typeof stored === "string" ? refuse(`library-${stored}`) : stored;
}

/** The limits on an imported file apply to the library too, so that whatever is exported can be imported. */
export const fitsLibraryLimits = (library: Library): boolean =>
  countLibraryEntries(library) <= LIMITS.libraryEntries &&
  new Blob([serializeFile(library)]).size <= LIMITS.libraryBytes;

export const writeLibrary = (library: Library): Promise<unknown> =>
  game.settings.set(MODULE_ID, "library", serializeFile(library));
