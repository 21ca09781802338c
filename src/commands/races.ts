// Foundry cannot lock a document, so two GM tabs can each allow a command that rules out the other's. The tab whose
// entry is stored second finds that out as its write returns. It withdraws the entry, and runs the command again.
import { buildWithdrawal, type Journal, wasOvertaken } from "../storage/journal.js";

/**
 * This error makes the transport run a command again, because it was checked against a journal that was out of date.
 */
export class Overtaken extends Error {}

interface JournalWrite {
  /** The entries with these ids were added to the journal `before`, which has become `after`. */
  ids: string[];
  before: Journal<unknown>;
  after: Journal<unknown> | null | undefined;
  updateJournal: (update: object) => Promise<unknown>;
}

export async function withdrawIfOvertaken({ ids, before, after, updateJournal }: JournalWrite): Promise<void> {
  if (!after || !wasOvertaken(before, after, ids)) return;
  await updateJournal(buildWithdrawal(ids.map((id, index) => ({ id, seq: before.seq + 1 + index }))));
  throw new Overtaken();
}
