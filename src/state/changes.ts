// This file defines the kinds of change that the rest of Dig In listens for, and delivers them to the listeners.
import { idOf } from "../foundry/ids.js";
import { findPreparation } from "./preparation/preparation.js";
import { advanceRevision } from "./revisions.js";
import { findCurrentSitrep } from "./sitrep/sitreps.js";
import { addTrackedScene, isSceneTracked, listTrackedScenes } from "./tracked-scenes.js";
import type { Work } from "./works/work.js";
import { listWorks } from "./works/works.js";

export type Change = { scene: Scene } & (
  | {
      kind: "works";
      /** If this is set, the only change is that entries were added to the work with this id. */
      only?: string;
      /** If this is set, nothing has changed, but this client has just begun to track the scene. */
      isFirstLook?: true;
    }
  /** The sitrep, its round, or something else that is stored on the scene itself changed. */
  | { kind: "sitrep" }
  | { kind: "occupants"; works: Work[] }
  /** The tokens that count in these zones changed. */
  | { kind: "headcounts"; zones: string[] }
  /** Something about the token changed, other than its position. */
  | { kind: "token"; token: TokenDocument }
);

/** Returns true if stored data may have changed, and false if only tokens and their positions did. */
export const isJournalChange = (kind: Change["kind"]): boolean => kind === "works" || kind === "sitrep";

const listeners = new Set<(change: Change) => void>();

/** Adds a listener, and returns a function that removes it. */
export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Begins to track a scene, so that the listeners read it for the first time. See tracked-scenes.ts. */
export function trackScene(scene: Scene): void {
  if (isSceneTracked(scene) || !game.scenes.has(idOf(scene))) return;
  addTrackedScene(scene);
  for (const listener of listeners) listener({ scene, kind: "works", isFirstLook: true });
}

export function announceChange(change: Change): void {
  trackScene(change.scene);
  for (const listener of listeners) listener(change);
}

export const isSceneInUse = (scene: Scene): boolean =>
  listWorks(scene).length > 0 || !!findCurrentSitrep(scene) || !!findPreparation(scene);

/** Announces a change that may affect everything on every tracked scene, such as a setting or who the GM is. */
export function announceGlobalChange(): void {
  advanceRevision(game, "settings");
  for (const scene of listTrackedScenes()) announceChange({ scene, kind: "works" });
}
