// The GM's library: their own blueprints and presets, and the plans and layouts that they keep. A file of it has the same shape.
import * as v from "valibot";
import { sum } from "../../rules/arithmetic.js";
import { uniqueBy } from "../../rules/group-by.js";
import { SIDES } from "../../rules/sitrep/sides.js";
import type { Problem } from "../journal.js";
import { LATEST_FORMAT } from "../migrations/formats.js";
import { StoredPreset } from "../sitrep/entries.js";
import { Label, PointSchema, wholeBetween } from "../values.js";
import { AnchoredHazard } from "../works/entries.js";
import { Steps, StoredBlueprint, StoredPlan } from "../works/plan.js";

const SavedPlan = v.object({
  name: Label,
  plan: StoredPlan,
  direction: wholeBetween(0, 359),
  side: v.picklist(SIDES),
  hidden: v.boolean(),
  finished: v.boolean(),
});
export type SavedPlan = v.InferOutput<typeof SavedPlan>;

/** `offset` is in spaces, from where the layout is dropped to this work's first space. */
const LaidWork = v.object({
  ...SavedPlan.entries,
  offset: PointSchema,
  steps: v.optional(Steps),
  hazards: v.array(AnchoredHazard),
});

const SavedLayout = v.object({ name: Label, works: v.pipe(v.array(LaidWork), v.minLength(1)) });
export type SavedLayout = v.InferOutput<typeof SavedLayout>;

/** What an entry of each shelf looks like. */
export const ENTRY_SCHEMAS = {
  blueprints: StoredBlueprint,
  plans: SavedPlan,
  layouts: SavedLayout,
  presets: StoredPreset,
};

export type Shelf = keyof typeof ENTRY_SCHEMAS;

export const SHELVES = Object.keys(ENTRY_SCHEMAS) as Shelf[];

const Library = v.object({
  blueprints: v.optional(v.array(StoredBlueprint), []),
  plans: v.optional(v.array(SavedPlan), []),
  layouts: v.optional(v.array(SavedLayout), []),
  presets: v.optional(v.array(StoredPreset), []),
});
export type Library = v.InferOutput<typeof Library>;

/** The first format that had a library. */
const LIBRARY_FORMAT = 2;

/** What marks a file as a library's. */
export const LibraryHeading = v.looseObject({
  module: v.literal("dig-in"),
  format: v.pipe(v.number(), v.integer(), v.minValue(LIBRARY_FORMAT)),
});

/** Makes a library from what is on each shelf. */
export const byShelf = (entriesOn: (shelf: Shelf) => { name: string }[]): Library =>
  Object.fromEntries(SHELVES.map((shelf) => [shelf, entriesOn(shelf)])) as Library;

export const EMPTY_LIBRARY = byShelf(() => []);

/** An entry is known by its name, however that is capitalised or its accents are encoded. */
const keyOf = (name: string): string => name.trim().normalize().toLowerCase();

export const entryNamed = <Entry extends { name: string }>(entries: Entry[], name: string): Entry | undefined =>
  entries.find((entry) => keyOf(entry.name) === keyOf(name));

export const countOf = (library: Library): number => sum(SHELVES.map((shelf) => library[shelf].length));

/** Each added entry takes the place of the one with its name, or else goes last. */
export const withEntries = (library: Library, added: Library): Library =>
  byShelf((shelf) => uniqueBy([...library[shelf], ...added[shelf]], ({ name }) => keyOf(name)));

export const withoutEntry = (library: Library, from: Shelf, name: string): Library =>
  byShelf((shelf) => library[shelf].filter((entry) => shelf !== from || keyOf(entry.name) !== keyOf(name)));

export const libraryText = (library: Library): string =>
  `${JSON.stringify({ module: "dig-in", format: LIBRARY_FORMAT, ...library }, null, 2)}\n`;

/** As it is stored. An empty text is an empty library. */
export function readLibrary(text: string): Library | Problem {
  if (text === "") return EMPTY_LIBRARY;
  const heading = v.safeParse(v.pipe(v.string(), v.parseJson(), LibraryHeading), text);
  if (!heading.success) return "damaged";
  if (heading.output.format > LATEST_FORMAT) return "newer";
  const read = v.safeParse(Library, heading.output);
  return read.success ? read.output : "damaged";
}
