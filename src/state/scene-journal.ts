import { readRawFlags, writeFlags } from "../foundry/flags.js";
import { t } from "../foundry/i18n.js";
import { idOf } from "../foundry/ids.js";
import { isRecord } from "../rules/checked/input.js";
import { buildEntryUpdate, type Journal } from "../storage/journal.js";
import { SCENE_JOURNAL, type SceneEntry } from "../storage/scene-entries.js";
import { foldScene, type SceneRecord } from "../storage/scene-record.js";
import { derived } from "./derived.js";
import { readCachedJournal } from "./journal-store.js";
import { reportProblem } from "./problems.js";

/** Returns the scene's own journal, or null if it cannot be read. */
export function readSceneJournal(scene: Scene): Journal<SceneEntry> | null {
  const journal = readCachedJournal(SCENE_JOURNAL, scene, "journal");
  if (typeof journal !== "string") return journal;
  reportProblem(idOf(scene), journal, t("Problem.sceneRecord"), scene);
  return null;
}

/** Returns the folded record of the scene's journal. The record is empty if the journal cannot be read. */
export const getSceneRecord = derived(
  (scene: Scene) => [readSceneJournal(scene)],
  (scene): SceneRecord => foldScene(readSceneJournal(scene)?.entries ?? []),
);

/** Adds an entry to the scene's journal. Writes nothing and returns false if the journal cannot be read. */
export async function addSceneEntry(scene: Scene, id: string, entry: SceneEntry): Promise<boolean> {
  const journal = readSceneJournal(scene);
  return !!journal && writeFlags(scene, { journal: buildEntryUpdate(journal, id, entry) });
}

/** Returns whether the scene's journal has an entry with this id, even one that has been withdrawn. */
export function wasEverInSceneJournal(scene: Scene, id: string): boolean {
  const { journal } = readRawFlags(scene);
  return isRecord(journal) && isRecord(journal.log) && id in journal.log;
}
