export type JournalName = "work" | "sitrep" | "scene" | "preparation";

/** A raw entry is a journal entry that has not been validated yet. */
export type RawEntry = Record<string, unknown>;

/** A migration converts entries from one format to the next. Migrations only go forward. */
export interface Migration {
  /** The migration produces entries of this format. */
  to: number;
  /**
   * Converts one entry without changing the original. The entry may be damaged, because validation comes afterwards.
   */
  up(journal: JournalName, entry: RawEntry): RawEntry;
}
