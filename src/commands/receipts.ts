// How a command is known to have been carried out.
import { rawFlagsOf } from "../foundry/flags.js";

type StoredJournal = { log?: Record<string, unknown> } | undefined;

/** Whether any journal on the scene has an entry from this command. */
export function hasRun(scene: Scene, id: string): boolean {
  const hasEntry = (stored: unknown): boolean => (stored as StoredJournal)?.log?.[id] !== undefined;
  const { journal, preparation, sitreps } = rawFlagsOf(scene);
  const scenes = [journal, preparation, ...Object.values((sitreps ?? {}) as Record<string, unknown>)];
  return scenes.some(hasEntry) || scene.regions.some((region) => hasEntry(rawFlagsOf(region).work));
}
