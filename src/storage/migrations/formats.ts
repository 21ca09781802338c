import { SELF_CONTAINED_WORKS } from "./002-self-contained-works.js";
import type { JournalName, Migration, RawEntry } from "./migration.js";

/** In order. */
const MIGRATIONS: Migration[] = [SELF_CONTAINED_WORKS];

export const FIRST_FORMAT = 1;
export const LATEST_FORMAT = FIRST_FORMAT + MIGRATIONS.length;

export function toLatestFormat(journal: JournalName, entry: RawEntry, format: number): RawEntry {
  return MIGRATIONS.reduce((older, step) => (step.to > format ? step.up(journal, older) : older), entry);
}

/** So that a world which uses nothing new can still be opened by the release that it came from. */
export function toLowestFormat(journal: JournalName, latest: RawEntry): { entry: RawEntry; format: number } {
  let entry = latest;
  for (const step of MIGRATIONS.toReversed()) {
    const older = step.down(journal, entry);
    if (!older) return { entry, format: step.to };
    entry = older;
  }
  return { entry, format: FIRST_FORMAT };
}
