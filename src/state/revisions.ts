// Counts the changes to things that are changed in place, so that a cache can list such a thing among its inputs.
import type { Work } from "./works/work.js";

/** The parts that are counted, each with the type of the object that it belongs to. */
interface Owners {
  /** The scene's grid, size or levels, with which Foundry moves everything on it. */
  sceneShape: Scene;
  /** Dig In's journals on the scene itself. */
  sceneJournals: Scene;
  /** Which Regions the scene has, and everything about them but journal entries and arrivals. */
  regions: Scene;
  /** Everything about one Region but journal entries and arrivals. */
  region: RegionDocument;
  /** The journal of any work on the scene. */
  workJournals: Scene;
  /** Everything about the scene's tokens and their actors but where they stand. */
  tokenDetails: Scene;
  /** Who stands in the work, and the stored order of their arrival. */
  occupancy: Work;
  /** The scene's cards and their ledger, as far as anything but this tab's upkeep can change them. */
  postedCards: Scene;
  /** Every combat and its combatants. */
  combats: typeof game;
  /** The world's settings. */
  settings: typeof game;
}

type Part = keyof Owners;

const revisions = new WeakMap<object, Partial<Record<Part, number>>>();

export const revisionOf = <Name extends Part>(owner: Owners[Name], part: Name): number =>
  revisions.get(owner)?.[part] ?? 0;

/** Records that a part has changed, which outdates every cached value that lists its revision. */
export function advanceRevision<Name extends Part>(owner: Owners[Name], part: Name): void {
  revisions.set(owner, { ...revisions.get(owner), [part]: revisionOf(owner, part) + 1 });
}
