// A world can have hundreds of scenes, so a client tracks only those that are needed: a scene that someone views,
// that has changed since the client loaded, or whose card is on screen. Only a tracked scene gets upkeep, and follows
// the changes to actors.
import { getRevision } from "./revisions.js";

const trackedScenes = new Set<Scene>();

export const isSceneTracked = (scene: Scene): boolean => trackedScenes.has(scene);

export const listTrackedScenes = (): Scene[] => [...trackedScenes];

/** Other code calls `trackScene` instead, which also tells the listeners about the scene. */
export function addTrackedScene(scene: Scene): void {
  trackedScenes.add(scene);
}

export function stopTrackingScene(scene: Scene): void {
  trackedScenes.delete(scene);
}

/**
 * Returns a cache key for the caches that are kept up to date one token at a time. Nothing does that for a scene that
 * is not tracked, so there the key changes with every actor, user and combat.
 */
export const getUntrackedRevision = (scene: Scene): number | null =>
  isSceneTracked(scene) ? null : getRevision(game, "characters");
