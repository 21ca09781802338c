// This file detects whether a command has already been carried out.
import { readRawFlags } from "../foundry/flags.js";
import { isRecord } from "../rules/checked/input.js";
import { isWithdrawn } from "../storage/journal.js";

type StoredLog = Record<string, unknown>;

/** Returns the sequence numbers at which a command's entry is stored and not withdrawn. */
const listLiveSeqs = (copies: unknown): string[] =>
  isRecord(copies) ? Object.keys(copies).filter((seq) => !isWithdrawn(copies[seq])) : [];

/** Returns the log of the journal that has an entry from the command with this id. */
function findLogWithCommand(scene: Scene, id: string): StoredLog | undefined {
  const { journal, preparation, sitreps } = readRawFlags(scene);
  const journals = [
    ...[journal, preparation, ...Object.values((sitreps ?? {}) as Record<string, unknown>)],
    ...scene.regions.map((region) => readRawFlags(region).work),
  ] as ({ log?: StoredLog } | undefined)[];
  return journals.find((stored) => listLiveSeqs(stored?.log?.[id]).length > 0)?.log;
}

/** Returns true if any journal on the scene has an entry from the command with this id. */
export const hasCommandRun = (scene: Scene, id: string): boolean => !!findLogWithCommand(scene, id);

/** A tab whose entry lost a race is given this long to withdraw it. */
const WITHDRAWAL_MS = 3000;

/**
 * Resolves to whether a command that another tab may be running has been carried out for good. An entry that shares its
 * sequence number with another is in a race (see races.ts), so it counts only if it is not withdrawn in a moment.
 */
export async function confirmCommandHasRun(scene: Scene, id: string): Promise<boolean> {
  const log = findLogWithCommand(scene, id) ?? {};
  const seqs = listLiveSeqs(log[id]);
  const isRival = ([other, copies]: [string, unknown]): boolean =>
    other !== id && listLiveSeqs(copies).some((seq) => seqs.includes(seq));
  if (Object.entries(log).some(isRival)) await new Promise((resolve) => setTimeout(resolve, WITHDRAWAL_MS));
  return hasCommandRun(scene, id);
}
