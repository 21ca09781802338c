import { MODULE_ID } from "./module.js";
import { signature } from "./tab.js";
import { deletion } from "./versions.js";

/** The little that Dig In asks of any document. */
export interface Stored {
  readonly id: string | null;
  readonly flags: object;
  update(changes: object): Promise<unknown>;
}

export const idOf = (document: { readonly id: string | null }): string => document.id ?? "";

export function flagsOf({ flags }: { readonly flags?: object }): Record<string, unknown> {
  return (flags as Record<string, Record<string, unknown> | undefined> | undefined)?.[MODULE_ID] ?? {};
}

export const flagged = (flags: object): { flags: object } => ({ flags: { [MODULE_ID]: flags } });

/** One merging update of our flags. */
export async function writeFlags(document: Stored, flags: object): Promise<void> {
  await document.update(flagged(flags));
}

/** An update that removes all of our flags. */
export const unflagged = (): { flags: object } => ({ flags: deletion(MODULE_ID) });

/** A document id that is the same on every client, so that what two tabs both make is made once. */
export function stableId(...parts: (string | number)[]): string {
  const text = parts.join("|");
  const lanes = [0x811c9dc5, 0x2545f491, 0x6c62272e, 0x9e3779b9].map((seed) => {
    let hash = seed;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(36).padStart(4, "0").slice(-4);
  });
  return lanes.join("");
}

const COLLECTIONS = { Region: "regions", Tile: "tiles", Token: "tokens" } as const;
type Placed = keyof typeof COLLECTIONS;

/** Creates those of the documents that are missing. The GM's other tab getting there first is no error. */
export async function createMissing(scene: Scene, type: Placed, data: { _id: string }[]): Promise<void> {
  const missing = (): { _id: string }[] => data.filter(({ _id }) => !scene[COLLECTIONS[type]].has(_id));
  await untilDone(missing, (batch) =>
    scene.createEmbeddedDocuments(type, batch, { keepId: true, ...signature(scene) }),
  );
}

export async function deletePresent(scene: Scene, type: Placed, ids: string[]): Promise<void> {
  const present = (): string[] => ids.filter((id) => scene[COLLECTIONS[type]].has(id));
  await untilDone(present, (batch) => scene.deleteEmbeddedDocuments(type, batch, signature(scene)));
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
