import { flagged, flagsOf, write } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isDrawnZone, outlineOf } from "../../foundry/regions.js";
import { playersOwn } from "../../foundry/versions.js";
import { boundsOf } from "../../geometry/plane.js";
import { addition, extendJournal, readJournal } from "../../storage/journal.js";
import { WORK_JOURNAL, type WorkEntry } from "../../storage/works/entries.js";
import { foldWork } from "../../storage/works/fold.js";
import type { Test, WorkRecord } from "../../storage/works/record.js";
import { cacheOf } from "../cache.js";
import { reportProblem } from "../problems.js";
import type { Reading, Work } from "./work.js";

function read(scene: Scene, region: RegionDocument): Reading {
  const stored = flagsOf(region).work;
  const journal = readJournal(WORK_JOURNAL, stored);
  if (typeof journal === "string") return journal;
  if (stored === undefined || playersOwn(region)) return { journal, work: null };
  const id = idOf(region);
  const record = foldWork(id, journal.entries);
  if (!record) return "damaged";
  const regions = [region, ...[...record.links.storey].flatMap((storey) => scene.regions.get(storey) ?? [])];
  const outline = outlineOf(region);
  const extent = boundsOf(regions.flatMap(outlineOf).flat());
  return {
    journal,
    work: { ...record, id, scene, region, journal, regions, outline, bounds: boundsOf(outline.flat()), extent },
  };
}

export function readRegion(scene: Scene, region: RegionDocument): Reading {
  const { readings } = cacheOf(scene);
  const reading = readings.get(region) ?? read(scene, region);
  readings.set(region, reading);
  if (typeof reading === "string") reportProblem(`${idOf(scene)}.${idOf(region)}`, reading, region.name, scene);
  return reading;
}

/**
 * Takes in entries that were `written` to a work's journal. It says whether that is all that has changed on the scene,
 * and otherwise leaves the work as it was.
 */
export function noteWorkEntries(before: Work, written: unknown): boolean {
  const journal = extendJournal(WORK_JOURNAL, before.journal, flagsOf(before.region).work, written);
  const record = journal && foldWork(before.id, journal.entries);
  const storeysOf = ({ links }: WorkRecord): string => [...links.storey].join();
  if (!record || record.demolished || record.opened !== before.opened || storeysOf(record) !== storeysOf(before))
    return false;
  const { id, scene, region, regions, outline, bounds, extent } = before;
  const work = { ...record, id, scene, region, journal, regions, outline, bounds, extent };
  cacheOf(scene).invalidate({ in: "entries", work });
  return true;
}

/** The scene's works, those demolished but not yet cleared away included. */
export const everyWorkOf = (scene: Scene): Work[] =>
  scene.regions.contents.flatMap((region) => {
    const reading = readRegion(scene, region);
    return typeof reading === "string" ? [] : (reading.work ?? []);
  });

export function worksOf(scene: Scene): Work[] {
  const cache = cacheOf(scene);
  cache.works ??= everyWorkOf(scene).filter((work) => !work.demolished);
  return cache.works;
}

export function workById(scene: Scene, id: string): Work | undefined {
  const region = scene.regions.get(id);
  const reading = region && readRegion(scene, region);
  return typeof reading === "object" && reading.work?.demolished === false ? reading.work : undefined;
}

/** Every work, or only the one with this id. */
export const worksIn = (scene: Scene, only: string | undefined): Work[] =>
  only ? [workById(scene, only) ?? []].flat() : worksOf(scene);

/** The works that have ever asked for a roll. */
export function askingWorks(scene: Scene): Work[] {
  const cache = cacheOf(scene);
  cache.asking ??= worksOf(scene).filter(({ requests }) => requests.size > 0);
  return cache.asking;
}

/** Whether the Region holds a work that cannot be read. All that such a work made or changed is left as it is. */
export function isUnreadable(scene: Scene, id: string): boolean {
  const region = scene.regions.get(id);
  return !!region && typeof readRegion(scene, region) === "string";
}

/** Not wire or a zone that Dig In drew, which come and go with what they belong to. */
export const isBuildable = (region: RegionDocument): boolean => !flagsOf(region).part && !isDrawnZone(region);

/** Adds one entry, and makes any other changes to the Region, in one update. */
export const addToWork = (work: Work, id: string, entry: WorkEntry, changes: object = {}): Promise<boolean> =>
  write(work.region, { ...changes, ...flagged({ ...flagsOf(changes), work: addition(work.journal, id, entry) }) });

/** A builder's tests on these works, the latest last. */
export const testsBy = (works: Work[], builder: string): Test[] =>
  works
    .flatMap(({ jobs }) => jobs.flatMap(({ tests }) => tests))
    .filter((test) => test.builder === builder)
    .sort((a, b) => (a.nth ?? 0) - (b.nth ?? 0));
