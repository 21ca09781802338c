import * as v from "valibot";
import { Id } from "./values.js";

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

/** An object with keys of one kind. Valibot's `record` alone would read a list as one. */
export const keyed = <Value>(
  key: v.GenericSchema<string>,
  value: v.GenericSchema<unknown, Value>,
): v.GenericSchema<unknown, Record<string, Value>> =>
  v.pipe(
    v.unknown(),
    v.check((input) => !Array.isArray(input)),
    v.record(key, value),
  );

const Newer = v.object({ format: v.pipe(v.number(), v.gtValue(FORMAT)) });
const Seq = v.pipe(v.string(), v.regex(/^[1-9]\d{0,8}$/));
const Stored = v.object({ format: v.literal(FORMAT), log: keyed(Id, keyed(Seq, v.unknown())) });

/**
 * Reads `{format, log: {<command id>: {<seq>: entry}}}`. Nothing in it is changed or deleted, so a late write undoes
 * nothing, and a command that is written again counts where it came first. Two tabs can choose the same `seq` for
 * different commands; the id settles it.
 */
export function readJournal<Entry>(schema: v.GenericSchema<unknown, Entry>, raw: unknown): Journal<Entry> | Problem {
  if (raw === undefined) return { entries: [], seq: 0 };
  if (v.is(Newer, raw)) return "newer";
  const stored = v.safeParse(Stored, raw);
  if (!stored.success) return "damaged";
  const journal: Journal<Entry> = { entries: [], seq: 0 };
  for (const [id, writings] of Object.entries(stored.output.log)) {
    // Keys that are whole numbers are listed in rising order.
    const seqs = Object.keys(writings).map(Number);
    const [seq = 0] = seqs;
    const parsed = v.safeParse(schema, writings[seq]);
    if (!parsed.success) return "damaged";
    journal.entries.push({ ...parsed.output, id, seq });
    journal.seq = Math.max(journal.seq, seqs.at(-1) ?? 0);
  }
  journal.entries.sort((a, b) => a.seq - b.seq || (a.id < b.id ? -1 : 1));
  return journal;
}

/** What to merge into a stored journal to add one entry. */
export function addition(seq: number, id: string, entry: object): object {
  return { format: FORMAT, log: { [id]: { [seq + 1]: entry } } };
}
