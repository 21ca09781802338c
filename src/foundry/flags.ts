import * as v from "valibot";
import { isRecord } from "../rules/checked/input.js";
import { type FlagName, FLAGS, type FlagValue, isFlagName, type TokenMarkName } from "../storage/flags.js";
import { buildNoUndoOptions } from "./history.js";
import { MODULE_ID } from "./module.js";
import { isWritableByPlayer } from "./ownership.js";
import { buildKeyDeletion } from "./versions.js";

/** This interface holds the few members that Dig In needs from any Foundry document. */
export interface StoredDocument {
  readonly id: string | null;
  readonly flags: object;
  readonly documentName: string;
  update(changes: object, options?: object): Promise<unknown>;
}

/** Returns Dig In's flags on a document or in an update, unchecked. Use `readFlag` for the value of one flag. */
export function readRawFlags({ flags }: { readonly flags?: object }): Record<string, unknown> {
  return (flags as Record<string, Record<string, unknown> | undefined> | undefined)?.[MODULE_ID] ?? {};
}

/** This type matches the documents on which the registry allows the flag. */
type FlagHolder<Name extends FlagName> = StoredDocument & { readonly documentName: (typeof FLAGS)[Name]["on"][number] };

/**
 * Returns what a token's scene holds for one of its marks. The scene's whole flag is not validated, because that would
 * be too slow for how often marks are read.
 */
function readTokenMark({ id, parent }: TokenDocument, name: FlagName): unknown {
  const marksByToken = parent && readRawFlags(parent).tokenMarks;
  const marks = isRecord(marksByToken) && marksByToken[id ?? ""];
  return isRecord(marks) ? marks[name] : undefined;
}

/** Returns a flag's stored value, unless the flag is for GMs to write and a player could have written that value. */
export function readTrustedFlag(document: StoredDocument, name: FlagName): unknown {
  const { writtenBy } = FLAGS[name];
  const mark = writtenBy === "gmOnScene" ? readTokenMark(document as TokenDocument, name) : undefined;
  if (mark !== undefined) return mark;
  const stored = readRawFlags(document)[name];
  return stored === undefined || writtenBy === "owner" || !isWritableByPlayer(document) ? stored : undefined;
}

/** Returns undefined if the flag is not set, cannot be trusted, or has a value that does not fit its schema. */
export function readFlag<Name extends FlagName>(document: FlagHolder<Name>, name: Name): FlagValue<Name> | undefined {
  const stored = readTrustedFlag(document, name);
  if (stored === undefined) return undefined;
  const parsed = v.safeParse(FLAGS[name].schema, stored);
  return parsed.success ? parsed.output : undefined;
}

/** Returns true if the flag is set at all, even to a value that only a later release can read. */
export const hasFlag = <Name extends FlagName>(document: FlagHolder<Name>, name: Name): boolean =>
  (readTrustedFlag(document, name) ?? null) !== null;

export const hasAnyFlag = (document: { readonly flags?: object }): boolean =>
  Object.keys(readRawFlags(document)).length > 0;

/** Foundry merges an update into a stored object, so some of an object's fields are enough. */
type FlagUpdate<Value> = Value extends unknown[] ? Value : Value extends object ? Partial<Value> : Value;

export type FlagUpdates = { [Name in FlagName]?: FlagUpdate<FlagValue<Name>> };

/** Wraps values as the `flags` of an update, without the registry's checks. */
export const buildRawFlagData = (flags: object): { flags: object } => ({ flags: { [MODULE_ID]: flags } });

/** Wraps values as the `flags` of a new document or an update. Throws if a player is about to write a GM's flag. */
export function buildFlagData(flags: FlagUpdates): { flags: object } {
  const gmOnlyFlag = Object.keys(flags).find((name) => isFlagName(name) && FLAGS[name].writtenBy !== "owner");
  if (gmOnlyFlag && !game.user.isGM) throw new Error(`Only a GM may write the flag "${gmOnlyFlag}".`);
  return buildRawFlagData(flags);
}

/** Updates the document, and returns true if anything was written. Another module can veto the update. */
export const updateDocument = async (document: StoredDocument, changes: object): Promise<boolean> =>
  !!(await document.update(changes, buildNoUndoOptions(document.documentName)));

/** Merges the values into Dig In's flags in a single update. A token's marks are written by `markTokens` instead. */
export const writeFlags = (document: StoredDocument, flags: Omit<FlagUpdates, TokenMarkName>): Promise<boolean> =>
  updateDocument(document, buildFlagData(flags));

/** Builds an update that removes all of Dig In's flags from a document. */
export const buildFlagRemoval = (): { flags: object } => ({ flags: buildKeyDeletion(MODULE_ID) });
