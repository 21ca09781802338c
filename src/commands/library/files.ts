// These functions read a library or a single defence from what a file holds.
import * as v from "valibot";
import { isRecord } from "../../rules/checked/input.js";
import { LIMITS } from "../../rules/limits.js";
import type { Defence } from "../../storage/defences/defence.js";
import {
  countLibraryEntries,
  ENTRY_SCHEMAS,
  findEntryByName,
  type Library,
  LibraryHeading,
} from "../../storage/library/library.js";
import { LATEST_FORMAT } from "../../storage/migrations/formats.js";
import { refuse } from "../refusal.js";
import { requireLibraryEntries } from "./entries.js";
import { requireLibrary } from "./shared.js";
import { renameShippedNames } from "./shipped-names.js";

/** Parses and validates the text of a library file that a user wants to import. */
export function parseLibraryFile(text: string): Library {
  // A letter is decoded as U+FFFD, the replacement character, when the file is in an encoding that it does not declare.
  if (text.includes("\uFFFD")) refuse("file-encoding");
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (!json.success) refuse("file-not-json", { reason: json.issues[0].received });
  return requireFileContents(json.output);
}

/** Validates what a file holds. A file with a name or a map of its own is a single defence. */
function requireFileContents(file: unknown): Library {
  if (!v.is(LibraryHeading, file)) refuse("file-not-library");
  if (file.format > LATEST_FORMAT) refuse("file-newer");
  const contents = Object.fromEntries(
    Object.entries(file).filter(([key]) => !Object.hasOwn(LibraryHeading.entries, key)),
  );
  const shelves = "name" in contents || "map" in contents ? { defences: [contents] } : contents;
  const unknownField = Object.keys(shelves).find((key) => !Object.hasOwn(ENTRY_SCHEMAS, key));
  if (unknownField) refuse("bad-argument", { field: unknownField }, { code: "unknown-field", params: {} });
  const entries = requireLibraryEntries(shelves);
  if (countLibraryEntries(entries) === 0) refuse("file-empty");
  return { ...entries, blueprints: renameShippedNames(entries.blueprints) };
}

/** A defence is given by its name in the library, as the library lists it, or as the contents of its file. */
export function requireDefence(given: unknown): Defence {
  if (typeof given === "string")
    return findEntryByName(requireLibrary().defences, given) ?? refuse("no-entry", { name: given });
  if (!isRecord(given)) refuse("bad-argument", { field: "defence" });
  if (new Blob([JSON.stringify(given)]).size > LIMITS.libraryBytes) refuse("file-too-large");
  const library =
    "module" in given || "format" in given ? requireFileContents(given) : requireLibraryEntries({ defences: [given] });
  const [defence, another] = library.defences;
  return defence && !another ? defence : refuse("needs-one-defence");
}
