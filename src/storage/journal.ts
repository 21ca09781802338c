// A journal is stored as `{format, log: {<command id>: {<seq>: entry}}}`. Nothing in it is changed or deleted, so a late
// write undoes nothing.
import * as v from "valibot";
import { isRecord } from "../rules/checked/input.js";
import { groupBy } from "../rules/group-by.js";
import { FIRST_FORMAT, LATEST_FORMAT, toLatestFormat } from "./migrations/formats.js";
import type { JournalName, RawEntry } from "./migrations/migration.js";
import { ID, wholeBetween } from "./values.js";

/** An entry with the id of the command that wrote it, and its turn in the journal. */
export type Stamped<Entry> = Entry & { id: string; seq: number };

export type Problem = "damaged" | "newer";

export interface JournalKind<Entry> {
  name: JournalName;
  /** For an entry of the latest format, by its type. */
  schemas: Map<unknown, v.GenericSchema<unknown, Entry>[]>;
}

interface TypedSchema<Entry> extends v.GenericSchema<unknown, Entry> {
  entries: { type: { literal: string } };
}

/** Valibot would try a variant's options one by one, which takes most of the time of reading a journal. */
export const journalKind = <Entry>(
  name: JournalName,
  { options }: { options: readonly TypedSchema<Entry>[] },
): JournalKind<Entry> => ({
  name,
  schemas: groupBy(options, ({ entries }) => entries.type.literal),
});

export interface Journal<Entry> {
  entries: Stamped<Entry>[];
  /** The highest `seq` so far. */
  seq: number;
}

export const emptyJournal = <Entry>(): Journal<Entry> => ({ entries: [], seq: 0 });

const Format = wholeBetween(FIRST_FORMAT, LATEST_FORMAT);
const Newer = v.object({ format: v.pipe(v.number(), v.gtValue(LATEST_FORMAT)) });
const SEQ = /^[1-9]\d{0,8}$/;
const Fields = v.custom<Record<string, unknown>>(isRecord);
const StoredJournal = v.object({ format: Format, log: Fields });

/** An entry stays in the format that it was written in. An entry that names no format is in the first. */
function readEntry<Entry>({ name, schemas }: JournalKind<Entry>, raw: unknown): (Entry & object) | Problem {
  if (!isRecord(raw)) return "damaged";
  const { format = FIRST_FORMAT } = raw;
  if (format !== FIRST_FORMAT && !v.is(Format, format)) return v.is(Newer, raw) ? "newer" : "damaged";
  const latest = toLatestFormat(name, raw, format);
  for (const schema of schemas.get(latest.type) ?? []) {
    const parsed = v.safeParse(schema, latest);
    if (parsed.success) return parsed.output as Entry & object;
  }
  return "damaged";
}

/**
 * A command that was written again counts where it came first. Two tabs can choose the same `seq` for different
 * commands; the id settles it.
 */
export function readJournal<Entry>(kind: JournalKind<Entry>, raw: unknown): Journal<Entry> | Problem {
  const journal = emptyJournal<Entry>();
  if (raw === undefined) return journal;
  if (v.is(Newer, raw)) return "newer";
  const stored = v.safeParse(StoredJournal, raw);
  if (!stored.success) return "damaged";
  for (const [id, writings] of Object.entries(stored.output.log)) {
    if (!ID.test(id) || !isRecord(writings)) return "damaged";
    // Keys that are whole numbers are listed in rising order.
    const seqs = Object.keys(writings);
    if (!seqs.every((one) => SEQ.test(one))) return "damaged";
    const seq = Number(seqs[0]);
    const entry = readEntry(kind, writings[seq]);
    if (typeof entry === "string") return entry;
    journal.entries.push(Object.assign(entry, { id, seq }));
    journal.seq = Math.max(journal.seq, Number(seqs.at(-1)));
  }
  journal.entries.sort((a, b) => a.seq - b.seq || (a.id < b.id ? -1 : 1));
  return journal;
}

const Logged = v.object({ format: v.optional(v.unknown()), log: Fields });

/**
 * The journal after an update, reading only the entries that were `written`. Undefined unless they follow straight on
 * from those that are known: it must then be read whole.
 */
export function extendJournal<Entry>(
  kind: JournalKind<Entry>,
  known: Journal<Entry>,
  raw: unknown,
  written: unknown,
): Journal<Entry> | undefined {
  const last = known.entries.at(-1);
  if (!last || !v.is(Logged, raw) || !v.is(Logged, written) || !raw.log[last.id]) return undefined;
  const log = Object.fromEntries(Object.keys(written.log).map((id) => [id, raw.log[id]]));
  const added = readJournal(kind, { format: raw.format, log });
  if (typeof added === "string" || added.entries[0]?.seq !== known.seq + 1) return undefined;
  return { ...added, entries: known.entries.concat(added.entries) };
}

/** Builds the update that adds entries to a stored journal, each under its id and in the latest format. */
export function additions<Entry extends RawEntry>(journal: Journal<Entry>, entries: [string, Entry][]): object {
  const log = Object.fromEntries(
    entries.map(([id, entry], index) => [id, { [journal.seq + 1 + index]: { ...entry, format: LATEST_FORMAT } }]),
  );
  return { format: LATEST_FORMAT, log };
}

export const addition = <Entry extends RawEntry>(journal: Journal<Entry>, id: string, entry: Entry): object =>
  additions(journal, [[id, entry]]);
