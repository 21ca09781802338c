// These functions make document writes that stay safe when two of a GM's tabs make them at the same time.

import { buildNoUndoOptions } from "./history.js";
import { buildTabSignature } from "./tab.js";

export const COLLECTIONS = { Region: "regions", Tile: "tiles", Token: "tokens", Wall: "walls" } as const;

type Placeable = keyof typeof COLLECTIONS;

/** Creates the documents that do not exist yet. No error is thrown if the GM's other tab creates them first. */
export async function createMissingDocuments(scene: Scene, type: Placeable, data: { _id: string }[]): Promise<void> {
  const listMissing = (): { _id: string }[] => data.filter(({ _id }) => !scene[COLLECTIONS[type]].has(_id));
  await writeUntilDone(listMissing, (batch) =>
    scene.createEmbeddedDocuments(type, batch, {
      keepId: true,
      ...buildTabSignature(scene),
      ...buildNoUndoOptions(type),
    }),
  );
}

export async function deleteExistingDocuments(scene: Scene, type: Placeable, ids: string[]): Promise<void> {
  const listPresent = (): string[] => ids.filter((id) => scene[COLLECTIONS[type]].has(id));
  await writeUntilDone(listPresent, (batch) =>
    scene.deleteEmbeddedDocuments(type, batch, { ...buildTabSignature(scene), ...buildNoUndoOptions(type) }),
  );
}

export async function updateSceneDocuments(scene: Scene, type: Placeable, updates: { _id: string }[]): Promise<void> {
  if (updates.length === 0) return;
  await scene.updateEmbeddedDocuments(type, updates, { ...buildTabSignature(scene), ...buildNoUndoOptions(type) });
}

/**
 * Writes the remaining items as one batch. The whole batch fails if another tab has done part of it, so the write is
 * retried as long as fewer items remain than before.
 */
export async function writeUntilDone<T>(
  listRemaining: () => T[],
  writeBatch: (batch: T[]) => Promise<unknown>,
): Promise<void> {
  const batch = listRemaining();
  if (batch.length === 0) return;
  try {
    await writeBatch(batch);
  } catch (error) {
    if (listRemaining().length >= batch.length) throw error;
    await writeUntilDone(listRemaining, writeBatch);
  }
}
