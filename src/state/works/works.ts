import { flagged, hasFlag, rawFlagsOf, write } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isDrawnZone, outlineOf } from "../../foundry/regions.js";
import { playersOwn } from "../../foundry/versions.js";
import { boundsOf } from "../../geometry/plane.js";
import { addition, type Journal, type Problem } from "../../storage/journal.js";
import { WORK_JOURNAL, type WorkEntry } from "../../storage/works/entries.js";
import { foldWork } from "../../storage/works/fold.js";
import type { Test, WorkRecord } from "../../storage/works/record.js";
import { derived } from "../derived.js";
import { journalAt } from "../journal-store.js";
import { reportProblem } from "../problems.js";
import { revisionOf } from "../revisions.js";
import type { Reading, SeenWork, Work } from "./work.js";

const workJournalOn = (region: RegionDocument): Journal<WorkEntry> | Problem => journalAt(WORK_JOURNAL, region, "work");

/** Folds the Region's journal. The record is null if the journal is unreadable or opens no work. */
const recordOn = derived(
  (region: RegionDocument) => [workJournalOn(region)],
  (region): WorkRecord | null => {
    const journal = workJournalOn(region);
    return typeof journal === "string" ? null : foldWork(idOf(region), journal.entries);
  },
);

function read(region: RegionDocument, scene: Scene): Reading {
  const journal = workJournalOn(region);
  if (typeof journal === "string") return journal;
  if (!hasFlag(region, "work") || playersOwn(region)) return { journal, work: null };
  const record = recordOn(region);
  if (!record) return "damaged";
  const regions = [region, ...[...record.links.storey].flatMap((storey) => scene.regions.get(storey) ?? [])];
  const outline = outlineOf(region);
  const bounds = boundsOf(outline.flat());
  const extent = regions.length > 1 ? boundsOf(regions.flatMap(outlineOf).flat()) : bounds;
  return { journal, work: { ...record, id: idOf(region), scene, region, journal, regions, outline, bounds, extent } };
}

const readingOf = derived(
  (region, scene) => [
    workJournalOn(region),
    revisionOf(region, "region"),
    revisionOf(scene, "sceneShape"),
    // A house with more storeys also depends on other Regions.
    recordOn(region)?.links.storey.size && revisionOf(scene, "regions"),
  ],
  read,
);

const standingWorkIn = (reading: Reading | undefined): Work | undefined =>
  typeof reading === "object" && reading.work?.demolished === false ? reading.work : undefined;

/** Returns the Region's work as this client last read it, or undefined if it has not read one. */
export const cachedWorkOn = (scene: Scene, region: RegionDocument): Work | undefined =>
  standingWorkIn(readingOf.peek(region, scene));

export function readRegion(scene: Scene, region: RegionDocument): Reading {
  const reading = readingOf(region, scene);
  if (typeof reading === "string") reportProblem(`${idOf(scene)}.${idOf(region)}`, reading, region.name, scene);
  return reading;
}

/** Lists the scene's works, including those that are demolished but not yet cleared away. */
export const everyWorkOf = derived(
  (scene: Scene) => [revisionOf(scene, "regions"), revisionOf(scene, "workJournals"), revisionOf(scene, "sceneShape")],
  (scene): Work[] =>
    scene.regions.contents.flatMap((region) => {
      const reading = readRegion(scene, region);
      return typeof reading === "string" ? [] : (reading.work ?? []);
    }),
);

export const worksOf = derived(
  (scene: Scene) => [everyWorkOf(scene)],
  (scene): Work[] => everyWorkOf(scene).filter((work) => !work.demolished),
);

export function workById(scene: Scene, id: string): Work | undefined {
  const region = scene.regions.get(id);
  return standingWorkIn(region && readRegion(scene, region));
}

/** Lists every work, or only the work with the id `only` if that is given. */
export const worksIn = (scene: Scene, only: string | undefined): Work[] =>
  only ? [workById(scene, only) ?? []].flat() : worksOf(scene);

/** Lists the works that have ever asked for a roll. */
export const askingWorks = derived(
  (scene: Scene) => [worksOf(scene)],
  (scene): Work[] => worksOf(scene).filter(({ requests }) => requests.size > 0),
);

/**
 * Returns whether the Region holds a work that cannot be read. Everything that such a work created or altered is left
 * untouched.
 */
export function isUnreadable(scene: Scene, id: string): boolean {
  const region = scene.regions.get(id);
  return !!region && typeof readRegion(scene, region) === "string";
}

/**
 * Returns whether a work can be built on the Region. Wire and zones that Dig In drew are excluded, because they are
 * created and deleted with whatever they belong to.
 */
export const isBuildable = (region: RegionDocument): boolean => !hasFlag(region, "part") && !isDrawnZone(region);

/** Adds one entry, and makes any other changes to the Region, in one update. */
export const addToWork = (work: Work, id: string, entry: WorkEntry, changes: object = {}): Promise<boolean> =>
  write(work.region, { ...changes, ...flagged({ ...rawFlagsOf(changes), work: addition(work.journal, id, entry) }) });

/** Lists a builder's tests on these works, with the latest last. */
export const testsBy = (works: SeenWork[], builder: string): Test[] =>
  works
    .flatMap(({ jobs }) => jobs.flatMap(({ tests }) => tests))
    .filter((test) => test.builder === builder)
    .sort((a, b) => (a.nth ?? 0) - (b.nth ?? 0));
