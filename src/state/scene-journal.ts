import { flagsOf, writeFlags } from "../foundry/flags.js";
import { t } from "../foundry/i18n.js";
import { idOf } from "../foundry/ids.js";
import { addition, extendJournal, readJournal, type Journal } from "../storage/journal.js";
import { SCENE_JOURNAL, type SceneEntry } from "../storage/scene-entries.js";
import { foldScene, type SceneRecord } from "../storage/scene-record.js";
import { cacheOf } from "./cache.js";
import { reportProblem } from "./problems.js";

/** The scene's own journal, or null if it cannot be read. */
export function sceneJournal(scene: Scene): Journal<SceneEntry> | null {
  const cache = cacheOf(scene);
  cache.journal ??= readJournal(SCENE_JOURNAL, flagsOf(scene).journal);
  const { journal } = cache;
  if (typeof journal !== "string") return journal;
  reportProblem(idOf(scene), journal, t("Problem.sceneRecord"), scene);
  return null;
}

/** Empty if the journal cannot be read. */
export function sceneRecord(scene: Scene): SceneRecord {
  const cache = cacheOf(scene);
  cache.record ??= foldScene(sceneJournal(scene)?.entries ?? []);
  return cache.record;
}

/** Takes in what an update wrote to the journal. */
export function noteSceneEntries(scene: Scene, written: unknown): void {
  const cache = cacheOf(scene);
  const known = cache.journal;
  cache.invalidate({ in: "journal" });
  if (typeof known === "object") cache.journal = extendJournal(SCENE_JOURNAL, known, flagsOf(scene).journal, written);
}

/** A journal that cannot be read is not written to. */
export async function addToScene(scene: Scene, id: string, entry: SceneEntry): Promise<boolean> {
  const journal = sceneJournal(scene);
  return !!journal && writeFlags(scene, { journal: addition(journal, id, entry) });
}
