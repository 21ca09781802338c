// This file detects whether a command has already been carried out.
import { readRawFlags } from "../foundry/flags.js";
import { isRecord } from "../rules/checked/input.js";
import { isWithdrawn } from "../storage/journal.js";

type StoredJournal = { log?: Record<string, unknown> } | undefined;

/** Returns true if any journal on the scene has an entry from the command with this id. */
export function hasCommandRun(scene: Scene, id: string): boolean {
  function hasEntry(stored: unknown): boolean {
    const copies = (stored as StoredJournal)?.log?.[id];
    return isRecord(copies) && !Object.values(copies).every(isWithdrawn);
  }
  const { journal, preparation, sitreps } = readRawFlags(scene);
  const sceneJournals = [journal, preparation, ...Object.values((sitreps ?? {}) as Record<string, unknown>)];
  return sceneJournals.some(hasEntry) || scene.regions.some((region) => hasEntry(readRawFlags(region).work));
}
