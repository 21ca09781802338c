// This file reads the journals in documents' flags. Each journal is parsed once, and after an update only its new
// entries are parsed.
import { readRawFlags, type StoredDocument } from "../foundry/flags.js";
import { MODULE_ID } from "../foundry/module.js";
import { isRecord } from "../rules/checked/input.js";
import {
  createEmptyJournal,
  extendJournal,
  type Journal,
  type JournalKind,
  readJournal,
  type ReadProblem,
} from "../storage/journal.js";

/** A path lists the keys that lead from Dig In's flags to a journal. */
type Path = readonly string[];

interface CachedJournal {
  kind: JournalKind<unknown>;
  path: Path;
  journal: Journal<unknown> | ReadProblem;
}

/** Each document's cached journals are keyed by their paths, joined with dots. */
const cachedJournals = new WeakMap<StoredDocument, Map<string, CachedJournal>>();

/** All journals that are not stored yet share this value, so that reading one again invalidates no cache. */
const NO_JOURNAL = createEmptyJournal<never>();

const readFlagAtPath = (document: StoredDocument, path: Path): unknown =>
  path.reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), readRawFlags(document));

/** Returns the journal at a path, or why it cannot be read. The result is the same object until the journal changes. */
export function readCachedJournal<Entry>(
  kind: JournalKind<Entry>,
  document: StoredDocument,
  ...path: Path
): Journal<Entry> | ReadProblem {
  const key = path.join(".");
  const journals = cachedJournals.get(document);
  const cached = journals?.get(key);
  if (cached) return cached.journal as Journal<Entry> | ReadProblem;
  const stored = readFlagAtPath(document, path);
  if (stored === undefined) return NO_JOURNAL;
  const journal = readJournal(kind, stored);
  cachedJournals.set(document, (journals ?? new Map<string, CachedJournal>()).set(key, { kind, path, journal }));
  return journal;
}

const REPLACED = Symbol("replaced");

/**
 * Returns the value that an update merged in at a path. The result is undefined if the update wrote nothing there, and
 * REPLACED if it replaced a value along the path.
 */
function findWrittenValue(changes: unknown, [key, ...rest]: Path): unknown {
  if (key === undefined) return changes;
  if (!isRecord(changes) || `==${key}` in changes) return REPLACED;
  return key in changes ? findWrittenValue(changes[key], rest) : undefined;
}

/** Applies an update to a document's cached journals. Returns false if one of them now has to be read in full. */
export function updateJournals(document: StoredDocument, changes: object): boolean {
  const journals = cachedJournals.get(document);
  let onlyExtended = true;
  for (const [key, cached] of journals ?? []) {
    const { kind, path, journal } = cached;
    const stored = readFlagAtPath(document, path);
    const written = findWrittenValue(changes, ["flags", MODULE_ID, ...path]);
    if (written === undefined && stored !== undefined) continue;
    const extended = typeof journal === "object" && extendJournal(kind, journal, stored, written);
    if (extended) cached.journal = extended;
    else journals?.delete(key);
    onlyExtended &&= !!extended;
  }
  return onlyExtended;
}

/** Drops the cached journals of a document that may have changed without an update of its own. */
export function forgetJournals(document: StoredDocument): void {
  cachedJournals.delete(document);
}
