// A journal is stored as `{format, log: {<command id>: {<seq>: entry}}}`. Entries are never edited or deleted, so a
// write that arrives late cannot undo another. An entry can only be marked as withdrawn.
import * as v from "valibot";
import { isRecord } from "../rules/checked/input.js";
import { groupBy } from "../rules/group-by.js";
import { FIRST_FORMAT, LATEST_FORMAT, toLatestFormat } from "./migrations/formats.js";
import type { JournalName, RawEntry } from "./migrations/migration.js";
import { ID_PATTERN, integerSchema } from "./values.js";

/** A stamped entry also has the id of the command that wrote it, and its sequence number in the journal. */
export type Stamped<Entry> = Entry & { id: string; seq: number };

export type ReadProblem = "damaged" | "newer";

export interface JournalKind<Entry> {
  name: JournalName;
  /** The schemas validate entries of the latest format, and are keyed by the entry's type. */
  schemas: Map<unknown, v.GenericSchema<unknown, Entry>[]>;
}

interface TypedSchema<Entry> extends v.GenericSchema<unknown, Entry> {
  entries: { type: { literal: string } };
}

/**
 * Groups a variant's schemas by entry type. Valibot would try the options one by one, which would take most of the time
 * spent reading a journal.
 */
export const defineJournalKind = <Entry>(
  name: JournalName,
  { options }: { options: readonly TypedSchema<Entry>[] },
): JournalKind<Entry> => ({
  name,
  schemas: groupBy(options, ({ entries }) => entries.type.literal),
});

export interface Journal<Entry> {
  entries: Stamped<Entry>[];
  /** This is the highest sequence number that the journal has used. */
  seq: number;
}

export const createEmptyJournal = <Entry>(): Journal<Entry> => ({ entries: [], seq: 0 });

const Format = integerSchema(FIRST_FORMAT, LATEST_FORMAT);
const NewerFormat = v.object({ format: v.pipe(v.number(), v.gtValue(LATEST_FORMAT)) });
const SEQ_PATTERN = /^[1-9]\d{0,8}$/;
const Fields = v.custom<Record<string, unknown>>(isRecord);
const StoredJournal = v.object({ format: Format, log: Fields });

/**
 * Migrates and validates one entry. A stored entry stays in the format that it was written in, which is the first
 * format if the entry names none.
 */
function readEntry<Entry>({ name, schemas }: JournalKind<Entry>, raw: unknown): (Entry & object) | ReadProblem {
  if (!isRecord(raw)) return "damaged";
  const { format = FIRST_FORMAT } = raw;
  if (format !== FIRST_FORMAT && !v.is(Format, format)) return v.is(NewerFormat, raw) ? "newer" : "damaged";
  const latest = toLatestFormat(name, raw, format);
  for (const schema of schemas.get(latest.type) ?? []) {
    const parsed = v.safeParse(schema, latest);
    if (parsed.success) return parsed.output as Entry & object;
  }
  return "damaged";
}

export const isWithdrawn = (stored: unknown): boolean => isRecord(stored) && stored.withdrawn === true;

/**
 * Reads a whole journal. A command that was written more than once counts only at its lowest `seq` that is not
 * withdrawn. Two tabs can choose the same `seq` for different commands, and the commands' ids then decide the order.
 */
export function readJournal<Entry>(kind: JournalKind<Entry>, raw: unknown): Journal<Entry> | ReadProblem {
  const journal = createEmptyJournal<Entry>();
  if (raw === undefined) return journal;
  if (v.is(NewerFormat, raw)) return "newer";
  const stored = v.safeParse(StoredJournal, raw);
  if (!stored.success) return "damaged";
  for (const [id, entriesBySeq] of Object.entries(stored.output.log)) {
    if (!ID_PATTERN.test(id) || !isRecord(entriesBySeq)) return "damaged";
    // JavaScript lists keys that are whole numbers in rising order, so the first key is the lowest.
    const seqs = Object.keys(entriesBySeq);
    if (!seqs.every((key) => SEQ_PATTERN.test(key))) return "damaged";
    journal.seq = Math.max(journal.seq, Number(seqs.at(-1) ?? 0));
    const liveSeq = seqs.find((key) => !isWithdrawn(entriesBySeq[key]));
    if (seqs.length > 0 && !liveSeq) continue;
    const seq = Number(liveSeq);
    const entry = readEntry(kind, entriesBySeq[seq]);
    if (typeof entry === "string") return entry;
    journal.entries.push(Object.assign(entry, { id, seq }));
  }
  journal.entries.sort((a, b) => a.seq - b.seq || (a.id < b.id ? -1 : 1));
  return journal;
}

const WithLog = v.object({ format: v.optional(v.unknown()), log: Fields });

/**
 * Returns the journal after an update, reading only the entries that were `written`. Returns undefined unless those
 * entries directly follow the known ones, and the caller must then read the whole journal.
 */
export function extendJournal<Entry>(
  kind: JournalKind<Entry>,
  known: Journal<Entry>,
  raw: unknown,
  written: unknown,
): Journal<Entry> | undefined {
  const last = known.entries.at(-1);
  if (!last || !v.is(WithLog, raw) || !v.is(WithLog, written) || !raw.log[last.id]) return undefined;
  const log = Object.fromEntries(Object.keys(written.log).map((id) => [id, raw.log[id]]));
  const added = readJournal(kind, { format: raw.format, log });
  if (typeof added === "string" || added.entries[0]?.seq !== known.seq + 1) return undefined;
  return { ...added, entries: known.entries.concat(added.entries) };
}

/** Builds the update that adds entries to a stored journal, each under its id and in the latest format. */
export function buildEntriesUpdate<Entry extends RawEntry>(
  journal: Journal<Entry>,
  entries: [string, Entry][],
): object {
  const log = Object.fromEntries(
    entries.map(([id, entry], index) => [id, { [journal.seq + 1 + index]: { ...entry, format: LATEST_FORMAT } }]),
  );
  return { format: LATEST_FORMAT, log };
}

export const buildEntryUpdate = <Entry extends RawEntry>(journal: Journal<Entry>, id: string, entry: Entry): object =>
  buildEntriesUpdate(journal, [[id, entry]]);

/**
 * Returns true if another tab added to the journal `before` at the same time as this tab added the entries with these
 * ids. `after` is the journal as this tab's write returns, so the other tab's entry reached the server first.
 */
export function wasOvertaken(before: Journal<unknown>, after: Journal<unknown>, ids: string[]): boolean {
  const added = after.entries.slice(after.entries.findLastIndex(({ seq }) => seq <= before.seq) + 1);
  return added.some(({ id, seq }) => seq <= before.seq + ids.length && !ids.includes(id));
}

/** Builds the update that withdraws these entries from their journal. */
export const buildWithdrawal = (entries: { id: string; seq: number }[]): object => ({
  log: Object.fromEntries(entries.map(({ id, seq }) => [id, { [seq]: { withdrawn: true } }])),
});
