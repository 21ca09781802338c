import { addition, readJournal, type Journal, type Problem } from "../../storage/journal.js";
import { WorkEntry } from "../../storage/works/entries.js";
import { foldWork, type WorkRecord } from "../../storage/works/fold.js";
import { flagsOf, idOf, writeFlags } from "../../foundry/flags.js";
import { boundsOf, toRing, type Box, type Ring } from "../../geometry/plane.js";
import { reportProblem } from "../problems.js";
import { groundOf, playersOwn } from "../../foundry/versions.js";

/** A work on its scene. The object is replaced whenever anything in it changes, so it can key a cache. */
export interface Work extends WorkRecord {
  /** Its Region's id. */
  id: string;
  scene: Scene;
  region: RegionDocument;
  journal: Journal<WorkEntry>;
  /** Its own Region, then a house's other storeys. */
  regions: RegionDocument[];
  outline: Ring[];
  /** Around its own Region, and around all of them. */
  bounds: Box;
  extent: Box;
}

type Reading = { journal: Journal<WorkEntry>; work: Work | null } | Problem;

const readings = new WeakMap<RegionDocument, Reading>();
const lists = new WeakMap<Scene, Work[]>();

export const outlineOf = (region: RegionDocument): Ring[] => region.polygons.map(({ points }) => toRing(points));

function read(scene: Scene, region: RegionDocument): Reading {
  const stored = flagsOf(region).work;
  const journal = readJournal(WorkEntry, stored);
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
  const reading = readings.get(region) ?? read(scene, region);
  readings.set(region, reading);
  if (typeof reading === "string") reportProblem(`${idOf(scene)}.${idOf(region)}`, reading, region.name, scene);
  return reading;
}

/** The scene's works, those demolished but not yet cleared away included. */
export const everyWorkOf = (scene: Scene): Work[] =>
  scene.regions.contents.flatMap((region) => {
    const reading = readRegion(scene, region);
    return typeof reading === "string" ? [] : (reading.work ?? []);
  });

export function worksOf(scene: Scene): Work[] {
  const works = lists.get(scene) ?? everyWorkOf(scene).filter((work) => !work.demolished);
  lists.set(scene, works);
  return works;
}

export const workById = (scene: Scene, id: string): Work | undefined => worksOf(scene).find((work) => work.id === id);

/** Whether the Region holds a work that cannot be read. All that such a work made or changed is left as it is. */
export function isUnreadable(scene: Scene, id: string): boolean {
  const region = scene.regions.get(id);
  return !!region && typeof readRegion(scene, region) === "string";
}

/** Forgets what was read from a Region that has changed, and from a house that it is a storey of. */
export function forgetRegion(scene: Scene, region: RegionDocument): void {
  readings.delete(region);
  for (const other of scene.regions) {
    const reading = readings.get(other);
    if (typeof reading === "object" && reading.work?.links.storey.has(idOf(region))) readings.delete(other);
  }
  lists.delete(scene);
}

/** Not wire or a deployment zone, which come and go with what they belong to. */
export const isBuildable = (region: RegionDocument): boolean => !flagsOf(region).part && !flagsOf(region).zone;

/** Players know their own side's works, unless the GM has hidden them. */
export const isPublic = (work: Work): boolean => work.side === "pc" && !work.hidden;

export const knows = (user: User, work: Work): boolean => user.isGM || isPublic(work);

export const worksKnownTo = (user: User, scene: Scene): Work[] => worksOf(scene).filter((work) => knows(user, work));

/** Adds one entry, and any other flags of the Region, in one update. */
export const addToWork = (work: Work, id: string, entry: WorkEntry, flags: object = {}): Promise<void> =>
  writeFlags(work.region, { ...flags, work: addition(work.journal.seq, id, entry) });

/** The elevation that one stands at in a Region: the ground if it reaches there, or else its bottom. */
export function floorOf(region: RegionDocument): number {
  const [{ bottom, top }, ground] = [region.elevation, groundOf(region)];
  if (bottom === null || !Number.isFinite(bottom)) return ground;
  return bottom < ground && (top ?? Infinity) > ground ? ground : bottom;
}
