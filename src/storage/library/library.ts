// The library holds the GM's own blueprints, weapons and presets, and the plans, layouts and defences that the GM has
// saved. An exported file has the same shape as the stored library.
import * as v from "valibot";
import { sum } from "../../rules/arithmetic.js";
import { uniqueBy } from "../../rules/group-by.js";
import { SIDES } from "../../rules/sitrep/sides.js";
import { Defence } from "../defences/defence.js";
import type { ReadProblem } from "../journal.js";
import { LATEST_FORMAT } from "../migrations/formats.js";
import { StoredPreset } from "../sitrep/entries.js";
import { Bearing, Label, PointSchema } from "../values.js";
import { StoredWeapon } from "../weapon.js";
import { AnchoredHazard, WorkSwitches } from "../works/entries.js";
import { Steps, StoredBlueprint, StoredPlan } from "../works/plan.js";

const SavedPlan = v.object({
  name: Label,
  plan: StoredPlan,
  direction: Bearing,
  side: v.picklist(SIDES),
  hidden: v.boolean(),
  finished: v.boolean(),
});
export type SavedPlan = v.InferOutput<typeof SavedPlan>;

/** A work's `offset` is measured in spaces, from the point where the layout is dropped to the work's first space. */
const LayoutWork = v.object({
  ...SavedPlan.entries,
  offset: PointSchema,
  steps: v.optional(Steps),
  hazards: v.array(AnchoredHazard),
  trapWeapon: v.optional(StoredWeapon),
  walls: v.optional(WorkSwitches.entries.walls),
  entrance: v.optional(WorkSwitches.entries.entrance),
});

const SavedLayout = v.object({ name: Label, works: v.pipe(v.array(LayoutWork), v.minLength(1)) });
export type SavedLayout = v.InferOutput<typeof SavedLayout>;

/** Each shelf has its own schema for its entries. */
export const ENTRY_SCHEMAS = {
  defences: Defence,
  blueprints: StoredBlueprint,
  plans: SavedPlan,
  layouts: SavedLayout,
  weapons: StoredWeapon,
  presets: StoredPreset,
};

export type Shelf = keyof typeof ENTRY_SCHEMAS;

export const SHELVES = Object.keys(ENTRY_SCHEMAS) as Shelf[];

const Library = v.object({
  defences: v.optional(v.array(Defence), []),
  blueprints: v.optional(v.array(StoredBlueprint), []),
  plans: v.optional(v.array(SavedPlan), []),
  layouts: v.optional(v.array(SavedLayout), []),
  weapons: v.optional(v.array(StoredWeapon), []),
  presets: v.optional(v.array(StoredPreset), []),
});
export type Library = v.InferOutput<typeof Library>;

/** This format was the first to have a library. */
const LIBRARY_FORMAT = 2;

/** These fields identify a file as a Dig In library. */
export const LibraryHeading = v.looseObject({
  module: v.literal("dig-in"),
  format: v.pipe(v.number(), v.integer(), v.minValue(LIBRARY_FORMAT)),
});

/** Builds a library by asking the callback for the entries of each shelf. */
export const buildLibrary = (listEntries: (shelf: Shelf) => { name: string }[]): Library =>
  Object.fromEntries(SHELVES.map((shelf) => [shelf, listEntries(shelf)])) as Library;

export const EMPTY_LIBRARY = buildLibrary(() => []);

/** An entry is identified by its name, regardless of capitals and of how its accents are encoded. */
const toNameKey = (name: string): string => name.trim().normalize().toLowerCase();

export const findEntryByName = <Entry extends { name: string }>(entries: Entry[], name: string): Entry | undefined =>
  entries.find((entry) => toNameKey(entry.name) === toNameKey(name));

export const countLibraryEntries = (library: Library): number => sum(SHELVES.map((shelf) => library[shelf].length));

/** Each added entry replaces the entry with the same name, or else goes at the end of its shelf. */
export const mergeLibraries = (library: Library, added: Library): Library =>
  buildLibrary((shelf) => uniqueBy([...library[shelf], ...added[shelf]], ({ name }) => toNameKey(name)));

export const omitLibraryEntry = (library: Library, from: Shelf, name: string): Library =>
  buildLibrary((shelf) =>
    library[shelf].filter((entry) => shelf !== from || toNameKey(entry.name) !== toNameKey(name)),
  );

const FILE_HEADING = { module: "dig-in", format: LATEST_FORMAT } as const;

/** A defence's own file has the defence's fields beside the heading, where a library's file has its shelves. */
export type DefenceFile = typeof FILE_HEADING & Defence;

export const toDefenceFile = (defence: Defence): DefenceFile => ({ ...FILE_HEADING, ...defence });

/** Returns the text of a file that holds a library or a single defence. */
export const serializeFile = (contents: Library | Defence): string =>
  `${JSON.stringify({ ...FILE_HEADING, ...contents }, null, 2)}\n`;

/** Reads a library from its stored JSON text. An empty text is an empty library. */
export function readLibraryText(text: string): Library | ReadProblem {
  if (text === "") return EMPTY_LIBRARY;
  const heading = v.safeParse(v.pipe(v.string(), v.parseJson(), LibraryHeading), text);
  if (!heading.success) return "damaged";
  if (heading.output.format > LATEST_FORMAT) return "newer";
  const parsed = v.safeParse(Library, heading.output);
  return parsed.success ? parsed.output : "damaged";
}
