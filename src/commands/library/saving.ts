// Changing the library. It is the world's: the scene only keeps the receipt.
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

/** It is held to the limits of a file, so that whatever is exported can be imported. */
function store(context: Context, changed: Library): Promise<void> {
  const text = libraryText(changed);
  if (countOf(changed) > LIMITS.libraryEntries || new Blob([text]).size > LIMITS.libraryBytes) {
    refuse("library-full", { limit: LIMITS.libraryEntries });
  }
  return withReceipt(context, () => game.settings.set(MODULE_ID, "library", text));
}

/** Each entry is checked by `needEntries`, which can name it. */
const given = <On extends Shelf>(): v.OptionalSchema<v.GenericSchema<Library[On]>, undefined> =>
  v.optional(v.custom<Library[On]>(() => true));

/** An entry takes the place of the one with its name. */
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
