// How a command is known to have been carried out.
import { flagsOf } from "../foundry/flags.js";

/** Whether any journal on the scene has an entry from this command. */
export function hasRun(scene: Scene, id: string): boolean {
  const { journal, preparation, sitreps } = flagsOf(scene);
  const journals = [
    journal,
    preparation,
    ...Object.values((sitreps ?? {}) as Record<string, unknown>),
    ...scene.regions.map((region) => flagsOf(region).work),
  ];
  return journals.some((stored) => (stored as { log?: Record<string, unknown> } | undefined)?.log?.[id] !== undefined);
}
