// Writes that a GM's two tabs may both make.

import { unrecorded } from "./history.js";
import { signature } from "./tab.js";

const COLLECTIONS = { Region: "regions", Tile: "tiles", Token: "tokens" } as const;

type Placeable = keyof typeof COLLECTIONS;

/** Creates those of the documents that are missing. The GM's other tab getting there first is no error. */
export async function createMissing(scene: Scene, type: Placeable, data: { _id: string }[]): Promise<void> {
  const missing = (): { _id: string }[] => data.filter(({ _id }) => !scene[COLLECTIONS[type]].has(_id));
  await untilDone(missing, (batch) =>
    scene.createEmbeddedDocuments(type, batch, { keepId: true, ...signature(scene), ...unrecorded(type) }),
  );
}

export async function deletePresent(scene: Scene, type: Placeable, ids: string[]): Promise<void> {
  const present = (): string[] => ids.filter((id) => scene[COLLECTIONS[type]].has(id));
  await untilDone(present, (batch) =>
    scene.deleteEmbeddedDocuments(type, batch, { ...signature(scene), ...unrecorded(type) }),
  );
}

export async function updateAll(scene: Scene, type: Placeable | "Wall", updates: { _id: string }[]): Promise<void> {
  if (updates.length === 0) return;
  await scene.updateEmbeddedDocuments(type, updates, { ...signature(scene), ...unrecorded(type) });
}

/** A batch fails whole when another tab has done part of it; what is left is then tried again. */
export async function untilDone<T>(left: () => T[], write: (batch: T[]) => Promise<unknown>): Promise<void> {
  const batch = left();
  if (batch.length === 0) return;
  try {
    await write(batch);
  } catch (error) {
    if (left().length >= batch.length) throw error;
    await untilDone(left, write);
  }
}
