// These functions store what a command has decided, and refuse if the write does not take effect.
import { writeFlags } from "../foundry/flags.js";
import { computeStableId } from "../foundry/ids.js";
import { createMissingDocuments } from "../foundry/writes.js";
import { LIMITS } from "../rules/limits.js";
import { addSceneEntry, readSceneJournal } from "../state/scene-journal.js";
import type { Work } from "../state/works/work.js";
import { addWorkEntries, findWork } from "../state/works/works.js";
import { SceneEntry } from "../storage/scene-entries.js";
import { WorkEntry } from "../storage/works/entries.js";
import type { CommandContext } from "./command.js";
import { withdrawIfOvertaken } from "./races.js";
import { hasCommandRun } from "./receipts.js";
import { refuse, requireValidInput } from "./refusal.js";

/** Returns the field that marks a work's entry as a player's change. */
export const buildByPlayerField = ({ user }: CommandContext): { byPlayer?: true } =>
  user.isGM ? {} : { byPlayer: true };

/** Refuses if a journal has reached its limit of entries. `code` names the message that tells the user what to do. */
export function checkJournalHasRoom(entryCount: number, code: "work-full" | "sitrep-full" | "preparation-full"): void {
  if (entryCount >= LIMITS.entriesPerLog) refuse("log-full", { limit: LIMITS.entriesPerLog }, { code, params: {} });
}

/**
 * Waits for a write, and refuses if the command's entry was not stored, because another module can veto a write. A
 * write also does nothing when the GM's other tab has just stored the same entry, and that counts as success.
 */
export async function checkWriteSucceeded({ scene, id }: CommandContext, write: Promise<boolean>): Promise<void> {
  if (!(await write) && !hasCommandRun(scene, id)) refuse("vetoed");
}

/** Creates the documents that do not exist yet, and refuses if any of them is still missing afterwards. */
export async function createDocumentsOrRefuse(
  scene: Scene,
  type: "Region" | "Token",
  ...data: { _id: string }[]
): Promise<void> {
  await createMissingDocuments(scene, type, data);
  const collection = type === "Region" ? scene.regions : scene.tokens;
  if (!data.every(({ _id }) => collection.has(_id))) refuse("vetoed");
}

/** Adds the command's entry to a work's journal. Any `changes` to the work's Region go in the same write. */
export const commitToWork = (context: CommandContext, work: Work, entry: WorkEntry, changes?: object): Promise<void> =>
  commitAllToWork(context, work, [entry], changes);

/** Adds several entries in one write. The first has the command's id, and the ids of the others follow from that. */
export async function commitAllToWork(
  context: CommandContext,
  work: Work,
  added: WorkEntry[],
  changes?: object,
): Promise<void> {
  // Only the entries since this work was opened count towards the limit, and a full journal must not prevent
  // demolition.
  const { entries } = work.journal;
  const demolishes = added.some(({ type }) => type === "demolish");
  if (!demolishes) checkJournalHasRoom(entries.length - entries.findIndex(({ id }) => id === work.opened), "work-full");
  const entriesWithIds = added.map((entry, index): [string, WorkEntry] => [
    index === 0 ? context.id : computeStableId("further-entry", context.id, index),
    requireValidInput(WorkEntry, entry),
  ]);
  try {
    await checkWriteSucceeded(context, addWorkEntries(work, entriesWithIds, changes));
    // A demolition, and a write that also changes the Region, cannot be taken back by withdrawing the entry.
    if (demolishes || changes) return;
    await withdrawIfOvertaken({
      ids: entriesWithIds.map(([id]) => id),
      before: work.journal,
      after: findWork(work.scene, work.id)?.journal,
      updateJournal: (update) => writeFlags(work.region, { work: update }),
    });
  } catch (error) {
    // Another tab or GM may have deleted the work's Region while the write was in progress.
    if (!work.scene.regions.has(work.id)) refuse("no-work");
    throw error;
  }
}

/** Adds the command's entry to the scene's journal, which has no limit because there is no way to begin another. */
export async function commitToScene(context: CommandContext, entry: SceneEntry): Promise<void> {
  const { scene, id } = context;
  const before = readSceneJournal(scene) ?? refuse("unreadable");
  await checkWriteSucceeded(context, addSceneEntry(scene, id, requireValidInput(SceneEntry, entry)));
  await withdrawIfOvertaken({
    ids: [id],
    before,
    after: readSceneJournal(scene),
    updateJournal: (journal) => writeFlags(scene, { journal }),
  });
}

/**
 * Runs `write`, and then stores a receipt in the scene's journal. A command needs a receipt when it creates or changes
 * a document that can be deleted along with any journal on it. The command has succeeded even if the receipt cannot be
 * stored, and its sender must not be led to send it again.
 */
export async function writeWithReceipt({ id, scene }: CommandContext, write: () => Promise<unknown>): Promise<void> {
  await write();
  await addSceneEntry(scene, id, { type: "receipt" }).catch(console.warn);
}
