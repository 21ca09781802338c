import * as v from "valibot";
import { owns } from "../foundry/tokens.js";
import { LIMITS } from "../rules/limits.js";
import { addToScene, sceneJournal } from "../state/scene-journal.js";
import { knows } from "../state/visibility.js";
import type { Work } from "../state/works/work.js";
import { addToWork, workById } from "../state/works/works.js";
import type { Journal } from "../storage/journal.js";
import { SceneEntry } from "../storage/scene-entries.js";
import { WorkEntry } from "../storage/works/entries.js";
import { needSound, refuse } from "./refusal.js";

/** The command's id, its sender as the server names them, and the scene concerned. */
export interface Context {
  id: string;
  user: User;
  scene: Scene;
}

export interface Command<Input> {
  /** Carries the arguments' type to `send`. */
  args: v.GenericSchema<Input, unknown>;
  run(context: Context, input: unknown): Promise<void>;
}

export function command<Entries extends v.ObjectEntries>(
  who: "gm" | "anyone",
  entries: Entries,
  run: (context: Context, args: v.InferOutput<v.ObjectSchema<Entries, undefined>>) => Promise<void>,
): Command<v.InferInput<v.ObjectSchema<Entries, undefined>>> {
  const args = v.object(entries);
  return {
    args,
    run(context, input) {
      if (who === "gm") needGm(context);
      return run(context, needSound(args, input));
    },
  };
}

export function needGm({ user }: Context): void {
  if (!user.isGM) refuse("gm-only");
}

/** A work that the sender should not know of is refused as if there were none. */
export function needKnownWork({ scene, user }: Context, id: string): Work {
  const work = workById(scene, id);
  return work && knows(user, work) ? work : refuse("no-work");
}

export const needWork = ({ scene }: Context, id: string): Work => workById(scene, id) ?? refuse("no-work");

export function needOwnToken({ scene, user }: Context, id: string): TokenDocument {
  const token = scene.tokens.get(id) ?? refuse("no-token");
  return owns(user, token.actor) ? token : refuse("not-owner");
}

export function needRoom({ entries }: Journal<unknown>): void {
  if (entries.length >= LIMITS.entriesPerLog) refuse("log-full", { limit: LIMITS.entriesPerLog });
}

export async function commit({ id }: Context, work: Work, entry: WorkEntry, flags?: object): Promise<void> {
  // A full journal must not keep a work from being taken down.
  if (entry.type !== "demolish") needRoom(work.journal);
  try {
    await addToWork(work, id, needSound(WorkEntry, entry), flags);
  } catch (error) {
    // Another tab or GM may have deleted it while the write was on its way.
    if (!work.scene.regions.has(work.id)) refuse("no-work");
    throw error;
  }
}

export async function commitToScene({ id, scene }: Context, entry: SceneEntry): Promise<void> {
  needRoom(sceneJournal(scene) ?? refuse("unreadable"));
  await addToScene(scene, id, needSound(SceneEntry, entry));
}

/** For a command that makes or changes a document which can be deleted, journal and all. */
export async function withReceipt({ id, scene }: Context, write: () => Promise<unknown>): Promise<void> {
  await write();
  await addToScene(scene, id, { type: "receipt" });
}
