// These commands change the library. The library belongs to the world, and the scene stores only the command's receipt.
import * as v from "valibot";
import { isRecord } from "../../rules/checked/input.js";
import { LIMITS } from "../../rules/limits.js";
import {
  countLibraryEntries,
  type Library,
  mergeLibraries,
  omitLibraryEntry,
  type Shelf,
  SHELVES,
} from "../../storage/library/library.js";
import { Name } from "../arguments.js";
import { command, type CommandContext } from "../command.js";
import { refuse } from "../refusal.js";
import { writeWithReceipt } from "../writes.js";
import { requireLibraryEntries } from "./entries.js";
import { requireDefence } from "./files.js";
import { fitsLibraryLimits, requireLibrary, writeLibrary } from "./shared.js";
import { isShippedName } from "./shipped-names.js";

function storeLibrary(context: CommandContext, changed: Library): Promise<void> {
  if (!fitsLibraryLimits(changed)) refuse("library-full", { limit: LIMITS.libraryEntries });
  return writeWithReceipt(context, () => writeLibrary(changed));
}

/**
 * This schema accepts anything, because `requireLibraryEntries` validates each entry later and can name the faulty one.
 */
const uncheckedShelfSchema = <On extends Shelf>(): v.OptionalSchema<v.GenericSchema<Library[On]>, undefined> =>
  v.optional(v.custom<Library[On]>(() => true));

/** A defence that comes from `exportDefence` has the heading of a file, which an entry of the library does not. */
const removeFileHeading = (given: unknown): unknown =>
  isRecord(given) && "module" in given ? requireDefence(given) : given;

/** Saves entries to the library. Each one replaces any entry of the same name on its shelf. */
export const saveToLibrary = command({
  sender: "gm",
  args: {
    defences: uncheckedShelfSchema<"defences">(),
    blueprints: uncheckedShelfSchema<"blueprints">(),
    plans: uncheckedShelfSchema<"plans">(),
    layouts: uncheckedShelfSchema<"layouts">(),
    weapons: uncheckedShelfSchema<"weapons">(),
    presets: uncheckedShelfSchema<"presets">(),
  },
  run(context, input) {
    const defences = Array.isArray(input.defences) ? input.defences.map(removeFileHeading) : input.defences;
    const entries = requireLibraryEntries({ ...input, defences });
    const clashing = entries.blueprints.find(({ name }) => isShippedName(name));
    if (clashing) refuse("shipped-name", { name: clashing.name });
    return storeLibrary(context, mergeLibraries(requireLibrary(), entries));
  },
});

export const removeFromLibrary = command({
  sender: "gm",
  args: { shelf: v.picklist(SHELVES), name: Name },
  run(context, { shelf, name }) {
    const before = requireLibrary();
    const after = omitLibraryEntry(before, shelf, name);
    return countLibraryEntries(after) < countLibraryEntries(before)
      ? storeLibrary(context, after)
      : refuse("no-entry", { name });
  },
});
