// The kinds of change that the rest of Dig In listens for.
import { preparationOn } from "./preparation/preparation.js";
import { advanceRevision } from "./revisions.js";
import { currentSitrep } from "./sitrep/sitreps.js";
import type { Work } from "./works/work.js";
import { worksOf } from "./works/works.js";

export type Change = { scene: Scene } &
  /** With `only`, entries were added to the work with that id, and nothing else has changed. */
  (
    | { kind: "works"; only?: string }
    /** The sitrep, its round, or anything else that the scene itself stores. */
    | { kind: "sitrep" }
    | { kind: "occupants"; works: Work[] }
    /** Who is in these zones. */
    | { kind: "headcounts"; zones: string[] }
    /** Something about the token other than where it is. */
    | { kind: "token"; token: TokenDocument }
  );

/** Whether anything that is stored may have changed, rather than only tokens and where they stand. */
export const isOfJournals = (kind: Change["kind"]): boolean => kind === "works" || kind === "sitrep";

const listeners = new Set<(change: Change) => void>();

/** Gives the way to stop listening. */
export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function announce(change: Change): void {
  for (const listener of listeners) listener(change);
}

export const inUse = (scene: Scene): boolean =>
  worksOf(scene).length > 0 || !!currentSitrep(scene) || !!preparationOn(scene);

/** For a change that may touch everything: a setting, or who is the GM. */
export function announceAll(): void {
  advanceRevision(game, "settings");
  for (const scene of game.scenes) announce({ scene, kind: "works" });
}
