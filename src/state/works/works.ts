import { buildFlagData, hasFlag, readRawFlags, updateDocument } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { getRegionOutline, isDrawnZone } from "../../foundry/regions.js";
import { isRegionPlayerOwned } from "../../foundry/versions.js";
import { computeBounds } from "../../geometry/plane.js";
import { buildEntriesUpdate, type Journal, type ReadProblem } from "../../storage/journal.js";
import { WORK_JOURNAL, type WorkEntry } from "../../storage/works/entries.js";
import { foldWork } from "../../storage/works/fold.js";
import type { Test, WorkRecord } from "../../storage/works/record.js";
import { derived } from "../derived.js";
import { readCachedJournal } from "../journal-store.js";
import { reportProblem } from "../problems.js";
import { getRevision } from "../revisions.js";
import { getUntrackedRevision } from "../tracked-scenes.js";
import type { RegionReading, SeenWork, Work } from "./work.js";

const readWorkJournal = (region: RegionDocument): Journal<WorkEntry> | ReadProblem =>
  readCachedJournal(WORK_JOURNAL, region, "work");

/** Folds the Region's journal. The record is null if the journal is unreadable or opens no work. */
const findWorkRecord = derived(
  (region: RegionDocument) => [readWorkJournal(region)],
  (region): WorkRecord | null => {
    const journal = readWorkJournal(region);
    return typeof journal === "string" ? null : foldWork(idOf(region), journal.entries);
  },
);

function buildRegionReading(region: RegionDocument, scene: Scene): RegionReading {
  const journal = readWorkJournal(region);
  if (typeof journal === "string") return journal;
  if (!hasFlag(region, "work") || isRegionPlayerOwned(region)) return { journal, work: null };
  const record = findWorkRecord(region);
  if (!record) return "damaged";
  const regions = [region, ...[...record.links.storey].flatMap((storey) => scene.regions.get(storey) ?? [])];
  const outline = getRegionOutline(region);
  const bounds = computeBounds(outline.flat());
  const extent = regions.length > 1 ? computeBounds(regions.flatMap(getRegionOutline).flat()) : bounds;
  return { journal, work: { ...record, id: idOf(region), scene, region, journal, regions, outline, bounds, extent } };
}

const getRegionReading = derived(
  (region, scene) => [
    readWorkJournal(region),
    getRevision(region, "region"),
    getRevision(scene, "sceneShape"),
    // A work's occupants are cached for as long as its object lasts.
    getUntrackedRevision(scene),
    // A wall has a gap wherever a gate is set into it.
    getRevision(scene, "gates"),
    // A house with more storeys also depends on other Regions.
    findWorkRecord(region)?.links.storey.size && getRevision(scene, "regions"),
  ],
  buildRegionReading,
);

const findStandingWork = (reading: RegionReading | undefined): Work | undefined =>
  typeof reading === "object" && reading.work?.demolished === false ? reading.work : undefined;

/** Returns the Region's work as this client last read it, or undefined if it has not read one. */
export const findCachedWork = (scene: Scene, region: RegionDocument): Work | undefined =>
  findStandingWork(getRegionReading.peek(region, scene));

export function readRegion(scene: Scene, region: RegionDocument): RegionReading {
  const reading = getRegionReading(region, scene);
  if (typeof reading === "string") reportProblem(`${idOf(scene)}.${idOf(region)}`, reading, region.name, scene);
  return reading;
}

/** Lists the scene's works, including those that are demolished but not yet cleared away. */
export const listWorksWithDemolished = derived(
  (scene: Scene) => [
    getRevision(scene, "regions"),
    getRevision(scene, "workJournals"),
    getRevision(scene, "sceneShape"),
    getUntrackedRevision(scene),
  ],
  (scene): Work[] =>
    scene.regions.contents.flatMap((region) => {
      const reading = readRegion(scene, region);
      return typeof reading === "string" ? [] : (reading.work ?? []);
    }),
);

export const listWorks = derived(
  (scene: Scene) => [listWorksWithDemolished(scene)],
  (scene): Work[] => listWorksWithDemolished(scene).filter((work) => !work.demolished),
);

export function findWork(scene: Scene, id: string): Work | undefined {
  const region = scene.regions.get(id);
  return findStandingWork(region && readRegion(scene, region));
}

/** Lists every work, or only the work with the id `only` if that is given. */
export const listWorksOrOne = (scene: Scene, only: string | undefined): Work[] =>
  only ? [findWork(scene, only) ?? []].flat() : listWorks(scene);

/** Lists the works that have ever asked for a roll. */
export const listWorksWithRequests = derived(
  (scene: Scene) => [listWorks(scene)],
  (scene): Work[] => listWorks(scene).filter(({ requests }) => requests.size > 0),
);

/**
 * Returns whether the Region holds a work that cannot be read. Everything that such a work created or altered is left
 * untouched.
 */
export function isWorkUnreadable(scene: Scene, id: string): boolean {
  const region = scene.regions.get(id);
  return !!region && typeof readRegion(scene, region) === "string";
}

/**
 * Returns whether a work can be built on the Region. Wire and zones that Dig In drew are excluded, because they are
 * created and deleted with whatever they belong to.
 */
export const isBuildable = (region: RegionDocument): boolean => !hasFlag(region, "part") && !isDrawnZone(region);

/** Adds entries, each under its id, and makes any other changes to the Region, in one update. */
export const addWorkEntries = (work: Work, entries: [string, WorkEntry][], changes: object = {}): Promise<boolean> =>
  updateDocument(work.region, {
    ...changes,
    ...buildFlagData({ ...readRawFlags(changes), work: buildEntriesUpdate(work.journal, entries) }),
  });

/** Lists a builder's tests on these works, with the latest last. */
export const listBuilderTests = (works: SeenWork[], builder: string): Test[] =>
  works
    .flatMap(({ jobs }) => jobs.flatMap(({ tests }) => tests.filter((test) => test.builder === builder)))
    .sort((a, b) => (a.nth ?? 0) - (b.nth ?? 0));
