// This file counts the changes to objects that are changed in place, so that a cache can list the count (the revision)
// among its inputs.
import type { Work } from "./works/work.js";

/** Each key names a part whose changes are counted, and its type is the object that owns the part. */
interface RevisionOwners {
  /** This part is the scene's grid, size and levels. When they change, Foundry moves everything on the scene. */
  sceneShape: Scene;
  /** This part is Dig In's journals on the scene itself. */
  sceneJournals: Scene;
  /** This part is the scene's set of Regions, and everything about them but journal entries and arrivals. */
  regions: Scene;
  /** This part is everything about one Region but journal entries and arrivals. */
  region: RegionDocument;
  /** This part is where the scene's finished gates stand, which decides the gaps in its walls. */
  gates: Scene;
  /** This part is the journals of all the works on the scene. */
  workJournals: Scene;
  /** This part is everything about the scene's tokens and their actors but their positions. */
  tokenDetails: Scene;
  /** This part is the tokens that stand in the work, and the stored order of their arrival. */
  occupancy: Work;
  /** This part is the scene's cards and their ledger. Changes made by this tab's own upkeep are not counted. */
  postedCards: Scene;
  /** This part is every combat and its combatants. */
  combats: typeof game;
  /** This part is all that says who a token is and whether it is in the fight: every actor, user and combat. */
  characters: typeof game;
  /** This part is the world's settings. */
  settings: typeof game;
}

type Part = keyof RevisionOwners;

const revisions = new WeakMap<object, Partial<Record<Part, number>>>();

export const getRevision = <Name extends Part>(owner: RevisionOwners[Name], part: Name): number =>
  revisions.get(owner)?.[part] ?? 0;

/** Records that a part has changed, which invalidates every cached value that lists its revision. */
export function advanceRevision<Name extends Part>(owner: RevisionOwners[Name], part: Name): void {
  revisions.set(owner, { ...revisions.get(owner), [part]: getRevision(owner, part) + 1 });
}
