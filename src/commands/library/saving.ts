// These commands change the library. The library belongs to the world, and the scene stores only the command's receipt.
import * as v from "valibot";
import { MODULE_ID } from "../../foundry/module.js";
import { LIMITS } from "../../rules/limits.js";
import {
  countOf,
  type Library,
  libraryText,
  type Shelf,
  SHELVES,
  withEntries,
  withoutEntry,
} from "../../storage/library/library.js";
import { Name } from "../arguments.js";
import { command, type Context, withReceipt } from "../command.js";
import { refuse } from "../refusal.js";
import { needEntries } from "./entries.js";
import { needLibrary } from "./shared.js";

/** Saves the library. The limits on an imported file apply here too, so that whatever is exported can be imported. */
function store(context: Context, changed: Library): Promise<void> {
  const text = libraryText(changed);
  if (countOf(changed) > LIMITS.libraryEntries || new Blob([text]).size > LIMITS.libraryBytes) {
    refuse("library-full", { limit: LIMITS.libraryEntries });
  }
  return withReceipt(context, () => game.settings.set(MODULE_ID, "library", text));
}

/** This schema accepts anything, because `needEntries` validates each entry later and can name the faulty one. */
const given = <On extends Shelf>(): v.OptionalSchema<v.GenericSchema<Library[On]>, undefined> =>
  v.optional(v.custom<Library[On]>(() => true));

/** Saves entries to the library. Each one replaces any entry of the same name on its shelf. */
export const saveToLibrary = command({
  sender: "gm",
  args: {
    blueprints: given<"blueprints">(),
    plans: given<"plans">(),
    layouts: given<"layouts">(),
    presets: given<"presets">(),
  },
  run: (context, entries) => store(context, withEntries(needLibrary(), needEntries(entries))),
});

export const removeFromLibrary = command({
  sender: "gm",
  args: { shelf: v.picklist(SHELVES), name: Name },
  run(context, { shelf, name }) {
    const before = needLibrary();
    const after = withoutEntry(before, shelf, name);
    return countOf(after) < countOf(before) ? store(context, after) : refuse("no-entry", { name });
  },
});
