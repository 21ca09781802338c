import { SELF_CONTAINED_WORKS } from "./002-self-contained-works.js";
import { CLOCKED_TESTS } from "./003-clocked-tests.js";
import type { JournalName, Migration, RawEntry } from "./migration.js";

/** The migrations are applied in this order. */
const MIGRATIONS: Migration[] = [SELF_CONTAINED_WORKS, CLOCKED_TESTS];

export const FIRST_FORMAT = 1;
export const LATEST_FORMAT = FIRST_FORMAT + MIGRATIONS.length;

/** Worlds saved in format 1 rolled only these dice, and stored their typed totals in the flag `skills`. */
export const DICE_OF_FORMAT_1: readonly string[] = ["d100", "lancer"];

export function toLatestFormat(journal: JournalName, entry: RawEntry, format: number): RawEntry {
  return MIGRATIONS.reduce((older, step) => (step.to > format ? step.up(journal, older) : older), entry);
}
