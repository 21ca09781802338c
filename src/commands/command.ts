import * as v from "valibot";
import { writeFlags } from "../foundry/flags.js";
import { computeStableId } from "../foundry/ids.js";
import { ownsActor } from "../foundry/ownership.js";
import { createMissingDocuments } from "../foundry/writes.js";
import { isRecord } from "../rules/checked/input.js";
import { LIMITS } from "../rules/limits.js";
import { addSceneEntry, readSceneJournal } from "../state/scene-journal.js";
import { toViewer } from "../state/seen/viewer.js";
import { knowsWork } from "../state/seen/works.js";
import type { Work } from "../state/works/work.js";
import { addWorkEntries, findWork } from "../state/works/works.js";
import { SceneEntry } from "../storage/scene-entries.js";
import { Id } from "../storage/values.js";
import { WorkEntry } from "../storage/works/entries.js";
import { findOpenJob, type Job } from "../storage/works/record.js";
import { withdrawIfOvertaken } from "./races.js";
import { hasCommandRun } from "./receipts.js";
import { refuse, requireValidInput } from "./refusal.js";

/** A command runs with its own id, its sender as the server identifies them, and the scene that it concerns. */
export interface CommandContext {
  id: string;
  user: User;
  scene: Scene;
  /** This is true if the command repeats a failed attempt with its re-roll. */
  isReroll?: boolean;
}

/** The transport runs every command through this interface, with arguments that have not been validated yet. */
export interface Command<Input> {
  /** The schema gives `send` the type of the arguments. */
  args: v.GenericSchema<Input, unknown>;
  overrulable: boolean;
  /** Checks the sender and the arguments, and then carries the command out. */
  run(context: CommandContext, input: unknown): Promise<void>;
  /** Returns the id of what the command creates, if that differs from the command's own id. */
  findCreatedId(input: unknown): string | undefined;
}

interface CommandDefinition<Entries extends v.ObjectEntries> {
  /**
   * This says who may send the command. A command that anyone may send must check for itself what its sender owns and
   * knows.
   */
  sender: "gm" | "anyone";
  args: Entries;
  /**
   * When this is true and the deadline or the stores cause a refusal, a GM is offered the chance to send the command
   * again with `overrule: true`.
   */
  overrulable?: boolean;
  /** Set this if the id of what the command creates is derived from one argument, and not from the command's id. */
  makes?: { from: keyof Entries & string; id(argument: string): string };
  run(context: CommandContext, args: v.InferOutput<v.ObjectSchema<Entries, undefined>>): Promise<void>;
}

/**
 * Defines a command. The result checks the sender and validates the arguments before it calls the definition's `run`.
 */
export function command<Entries extends v.ObjectEntries>(
  definition: CommandDefinition<Entries>,
): Command<v.InferInput<v.ObjectSchema<Entries, undefined>>> {
  const { sender, overrulable = false, makes } = definition;
  const args = v.object(definition.args);
  return {
    args,
    overrulable,
    run(context, input) {
      if (sender === "gm") checkSenderIsGm(context);
      return definition.run(context, requireValidInput(args, input));
    },
    findCreatedId(input) {
      const argument = makes && isRecord(input) ? input[makes.from] : undefined;
      return v.is(Id, argument) ? makes?.id(argument) : undefined;
    },
  };
}

export function checkSenderIsGm({ user }: CommandContext): void {
  if (!user.isGM) refuse("gm-only");
}

/** Returns the field that marks a work's entry as a player's change. */
export const buildByPlayerField = ({ user }: CommandContext): { byPlayer?: true } =>
  user.isGM ? {} : { byPlayer: true };

/** Returns the work with this id. A work that is secret from the sender is refused as if it did not exist. */
export function requireKnownWork({ scene, user }: CommandContext, id: string): Work {
  const work = findWork(scene, id);
  return work && knowsWork(work, toViewer(user)) ? work : refuse("no-work");
}

export const requireWork = ({ scene }: CommandContext, id: string): Work => findWork(scene, id) ?? refuse("no-work");

export const requireOpenJob = (work: Work): Job => findOpenJob(work) ?? refuse("no-site");

export function requireOwnToken({ scene, user }: CommandContext, id: string): TokenDocument {
  const token = scene.tokens.get(id) ?? refuse("no-token");
  return ownsActor(user, token.actor) ? token : refuse("not-owner");
}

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
