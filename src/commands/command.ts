import * as v from "valibot";
import { owns } from "../foundry/tokens.js";
import { createMissing } from "../foundry/writes.js";
import { isRecord } from "../rules/checked/input.js";
import { LIMITS } from "../rules/limits.js";
import { addToScene, sceneJournal } from "../state/scene-journal.js";
import { viewerOf } from "../state/seen/viewer.js";
import { knows } from "../state/seen/works.js";
import type { Work } from "../state/works/work.js";
import { addToWork, workById } from "../state/works/works.js";
import { SceneEntry, type Worked } from "../storage/scene-entries.js";
import { Id } from "../storage/values.js";
import { WorkEntry } from "../storage/works/entries.js";
import { hasRun } from "./receipts.js";
import { needSound, refuse } from "./refusal.js";

/** The command's id, its sender as the server names them, and the scene concerned. */
export interface Context {
  id: string;
  user: User;
  scene: Scene;
}

/** A command as the transport sees it, with arguments that have not been checked yet. */
export interface Command<Input> {
  /** The schema gives `send` the type of the arguments. */
  args: v.GenericSchema<Input, unknown>;
  overrulable: boolean;
  /** Checks the sender and the arguments, and then carries the command out. */
  run(context: Context, input: unknown): Promise<void>;
  /** Returns the id of what the command makes, if that differs from the command's own id. */
  madeId(input: unknown): string | undefined;
}

interface CommandDefinition<Entries extends v.ObjectEntries> {
  /** Who may send the command. A command for anyone checks for itself what its sender owns and knows. */
  sender: "gm" | "anyone";
  args: Entries;
  /** If the deadline or the stores refuse the command, a GM is offered to send it again with `overrule: true`. */
  overrulable?: boolean;
  /** Set this if the id of what the command makes follows from one argument, and not from the command's id. */
  makes?: { from: keyof Entries & string; id(argument: string): string };
  run(context: Context, args: v.InferOutput<v.ObjectSchema<Entries, undefined>>): Promise<void>;
}

export function command<Entries extends v.ObjectEntries>(
  definition: CommandDefinition<Entries>,
): Command<v.InferInput<v.ObjectSchema<Entries, undefined>>> {
  const { sender, overrulable = false, makes } = definition;
  const args = v.object(definition.args);
  return {
    args,
    overrulable,
    run(context, input) {
      if (sender === "gm") needGm(context);
      return definition.run(context, needSound(args, input));
    },
    madeId(input) {
      const argument = makes && isRecord(input) ? input[makes.from] : undefined;
      return v.is(Id, argument) ? makes?.id(argument) : undefined;
    },
  };
}

export function needGm({ user }: Context): void {
  if (!user.isGM) refuse("gm-only");
}

/** A work that the sender should not know of is refused as if there were none. */
export function needKnownWork({ scene, user }: Context, id: string): Work {
  const work = workById(scene, id);
  return work && knows(work, viewerOf(user)) ? work : refuse("no-work");
}

export const needWork = ({ scene }: Context, id: string): Work => workById(scene, id) ?? refuse("no-work");

export function needOwnToken({ scene, user }: Context, id: string): TokenDocument {
  const token = scene.tokens.get(id) ?? refuse("no-token");
  return owns(user, token.actor) ? token : refuse("not-owner");
}

/** `code` is the refusal that says how to go on. */
export function needRoom(entries: number, code: "work-full" | "sitrep-full" | "preparation-full"): void {
  if (entries >= LIMITS.entriesPerLog) refuse("log-full", { limit: LIMITS.entriesPerLog }, { code, params: {} });
}

/** Another module can forbid a write. Nothing is written either when the GM's other tab has just written the same. */
export async function needWritten({ scene, id }: Context, write: Promise<boolean>): Promise<void> {
  if (!(await write) && !hasRun(scene, id)) refuse("vetoed");
}

export async function needCreated(scene: Scene, type: "Region" | "Token", ...data: { _id: string }[]): Promise<void> {
  await createMissing(scene, type, data);
  const made = type === "Region" ? scene.regions : scene.tokens;
  if (!data.every(({ _id }) => made.has(_id))) refuse("vetoed");
}

export async function commit(context: Context, work: Work, entry: WorkEntry, changes?: object): Promise<void> {
  // Only this work's own entries count, and they must not keep it from being taken down.
  const { entries } = work.journal;
  if (entry.type !== "demolish")
    needRoom(entries.length - entries.findIndex(({ id }) => id === work.opened), "work-full");
  try {
    await needWritten(context, addToWork(work, context.id, needSound(WorkEntry, entry), changes));
  } catch (error) {
    // Another tab or GM may have deleted it while the write was on its way.
    if (!work.scene.regions.has(work.id)) refuse("no-work");
    throw error;
  }
}

/** A scene's journal has no limit, as there is no way to begin another. */
export async function commitToScene(context: Context, entry: SceneEntry): Promise<void> {
  if (!sceneJournal(context.scene)) refuse("unreadable");
  await needWritten(context, addToScene(context.scene, context.id, needSound(SceneEntry, entry)));
}

/** For a command that makes or changes a document which can be deleted, journal and all. */
export async function withReceipt(
  { id, scene }: Context,
  write: () => Promise<unknown>,
  worked: Worked[] = [],
): Promise<void> {
  await write();
  await addToScene(scene, id, needSound(SceneEntry, { type: "receipt", ...(worked.length > 0 && { worked }) }));
}
