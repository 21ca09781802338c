import { copyEntriesToWorks } from "../../state/fighting/copied-entries.js";
import type { SceneEntry } from "../../storage/scene-entries.js";
import type { CommandContext } from "../command.js";
import { undoWithConsequences } from "../sitrep/undo-consequences.js";
import { commitToScene } from "../writes.js";
import { withDamageLockIfNeeded } from "./damage-lock.js";
import { undoHits } from "./sheet-changes.js";

/**
 * Gives back the damage of a blast or a volley, and then records its `undo`, which gives back its wear. The source
 * stands for as long as any sheet still has its damage.
 */
export function takeBackSource(
  context: CommandContext,
  requireSource: () => { id: string },
  undo: SceneEntry,
): Promise<void> {
  const { scene } = context;
  return undoWithConsequences(context, async () => {
    await withDamageLockIfNeeded(scene, async () => {
      await undoHits({ scene, source: requireSource().id, appliesToAll: false });
      await commitToScene(context, undo);
    });
    await copyEntriesToWorks(scene);
  });
}
