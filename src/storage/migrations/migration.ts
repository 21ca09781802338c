export type JournalName = "work" | "sitrep" | "scene" | "preparation";

/** An entry that no schema has read yet. */
export type RawEntry = Record<string, unknown>;

/** The step between one format and the next. Both ways are pure, and look at nothing but the entry. */
export interface Migration {
  /** The format that it leads to. */
  to: number;
  /** An entry of the format before, as this one has it. It may be damaged: the schema comes afterwards. */
  up(journal: JournalName, entry: RawEntry): RawEntry;
  /** An entry of this format as the one before has it, or null if that one cannot say the same. */
  down(journal: JournalName, entry: RawEntry): RawEntry | null;
}
