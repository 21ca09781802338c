// A defence brings its blueprints, weapons and preset. This file adds them to the library, and never replaces an entry.
import { t } from "../../foundry/i18n.js";
import { computeStableId } from "../../foundry/ids.js";
import { buildNumberedName } from "../../foundry/interface/numbering.js";
import { isRecord } from "../../rules/checked/input.js";
import type { OwnPreset } from "../../rules/sitrep/presets.js";
import { BLUEPRINT_IDS } from "../../rules/works/blueprints.js";
import { getLibrary, readStoredLibrary } from "../../state/library/library.js";
import { listWeapons } from "../../state/library/weapons.js";
import type { Defence } from "../../storage/defences/defence.js";
import {
  EMPTY_LIBRARY,
  findEntryByName,
  type Library,
  mergeLibraries,
  omitLibraryEntry,
} from "../../storage/library/library.js";
import type { LaidDefence } from "../../storage/scene-record.js";
import { fitsLibraryLimits, requireLibrary, writeLibrary } from "../library/shared.js";
import { listIdsAndNames } from "../library/shipped-names.js";

type Additions = Pick<Library, "blueprints" | "weapons" | "presets">;

const ADDED_SHELVES = ["blueprints", "weapons", "presets"] as const;

/** Returns a digest of an entry's figures, which is the same whatever its name and the order of its fields. */
function computeFiguresDigest(entry: object): string {
  const sortFields = (_key: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return computeStableId(JSON.stringify({ ...entry, name: "" }, sortFields));
}

/**
 * Returns the name that an entry has in this world. If another entry has its name, the name is numbered. `isNew` is
 * false if the world has the entry already, under its own name or a numbered one.
 */
function findLocalName<Entry extends { name: string }>(
  entry: Entry,
  existing: Entry[],
  reserved: string[] = [],
): { name: string; isNew: boolean } {
  const taken = reserved.map((name) => ({ name }));
  for (let number = 1; ; number++) {
    const name = number === 1 ? entry.name : buildNumberedName(entry.name, [], number);
    const other = findEntryByName(existing, name);
    if (other && computeFiguresDigest(other) === computeFiguresDigest(entry)) return { name: other.name, isNew: false };
    if (!other && !findEntryByName(taken, name)) return { name, isNew: true };
  }
}

function listNewEntries<Entry extends { name: string }>(
  entries: Entry[],
  existing: Entry[],
  reserved?: string[],
): Entry[] {
  const added: Entry[] = [];
  for (const entry of entries) {
    const { name, isNew } = findLocalName(entry, [...existing, ...added], reserved);
    if (isNew) added.push({ ...entry, name });
  }
  return added;
}

export const findLocalPresetName = (preset: OwnPreset): string => findLocalName(preset, getLibrary().presets).name;

/**
 * Lists what the library would gain. An unreadable or full library is left alone, which is safe because the scene has
 * copies.
 */
export function listLibraryAdditions({ blueprints, weapons, sitrep }: Defence): Additions {
  const library = readStoredLibrary();
  if (typeof library === "string") return EMPTY_LIBRARY;
  const additions = {
    ...EMPTY_LIBRARY,
    blueprints: listNewEntries(blueprints, library.blueprints, listIdsAndNames(BLUEPRINT_IDS)),
    weapons: listNewEntries(
      weapons.map(({ weapon }) => weapon),
      listWeapons(),
      [t("Weapon.pit")],
    ),
    presets: listNewEntries(sitrep?.preset ? [sitrep.preset] : [], library.presets),
  };
  return fitsLibraryLimits(mergeLibraries(library, additions)) ? additions : EMPTY_LIBRARY;
}

/** Adds the entries to the library, and returns the record by which they can be taken out again. */
export async function addToLibrary(additions: Additions): Promise<LaidDefence["library"]> {
  const added = ADDED_SHELVES.flatMap((shelf) =>
    additions[shelf].map((entry) => ({ shelf, name: entry.name, digest: computeFiguresDigest(entry) })),
  );
  if (added.length > 0) await writeLibrary(mergeLibraries(requireLibrary(), { ...EMPTY_LIBRARY, ...additions }));
  return added;
}

/** Removes the entries that a defence added, except those that the GM has changed since. */
export async function removeAdditions(added: LaidDefence["library"]): Promise<void> {
  const unchanged = added.filter(({ shelf, name, digest }) => {
    const entry = findEntryByName<{ name: string }>(getLibrary()[shelf], name);
    return entry && computeFiguresDigest(entry) === digest;
  });
  if (unchanged.length > 0)
    await writeLibrary(
      unchanged.reduce((library, { shelf, name }) => omitLibraryEntry(library, shelf, name), getLibrary()),
    );
}
