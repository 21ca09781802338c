import * as v from "valibot";

/** The version of everything that Dig In stores. */
export const FORMAT = 1;

/** An entry with the id of the command that wrote it, and its turn in the journal. */
export type Stamped<Entry> = Entry & { id: string; seq: number };

export type Problem = "damaged" | "newer";

export interface Journal<Entry> {
  entries: Stamped<Entry>[];
  /** The highest `seq` so far. */
  seq: number;
}

const Newer = v.object({ format: v.pipe(v.number(), v.gtValue(FORMAT)) });
const Stored = v.object({ format: v.literal(FORMAT), log: v.record(v.string(), v.looseObject({ seq: v.number() })) });

/**
 * Reads `{format, log: {<command id>: entry}}`. Entries are keyed, so that a repeated write lands on itself, and are
 * never changed or deleted, so that a late one undoes nothing. Two tabs can choose the same `seq`; the id settles it.
 */
export function readJournal<Entry>(schema: v.GenericSchema<unknown, Entry>, raw: unknown): Journal<Entry> | Problem {
  if (raw === undefined) return { entries: [], seq: 0 };
  if (v.is(Newer, raw)) return "newer";
  if (!v.is(Stored, raw)) return "damaged";
  const entries: Stamped<Entry>[] = [];
  for (const [id, stored] of Object.entries(raw.log)) {
    const parsed = v.safeParse(schema, stored);
    if (!parsed.success) return "damaged";
    entries.push({ ...parsed.output, id, seq: stored.seq });
  }
  entries.sort((a, b) => a.seq - b.seq || (a.id < b.id ? -1 : 1));
  return { entries, seq: entries.at(-1)?.seq ?? 0 };
}

/** What to merge into a stored journal to add one entry. */
export function addition(seq: number, id: string, entry: object): object {
  return { format: FORMAT, log: { [id]: { ...entry, seq: seq + 1 } } };
}
