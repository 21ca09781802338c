// A work's parts are the documents that it puts on the map: Tiles, Regions of wire, and walls. This file creates the
// parts that are missing, and deletes those that are no longer wanted.
import { buildFlagData, readFlag } from "../../foundry/flags.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { buildLevelsData, listLevelIds } from "../../foundry/versions.js";
import { COLLECTIONS, createMissingDocuments, deleteExistingDocuments } from "../../foundry/writes.js";
import { uniqueBy } from "../../rules/group-by.js";
import type { Work } from "../../state/works/work.js";
import { isWorkUnreadable, listWorksOrOne } from "../../state/works/works.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";

/**
 * Adds the levels, the flag and the id to a part's data. The id is a hash of `identity`, which defaults to the data, so
 * a part whose data should change is replaced.
 */
export const buildPartData = <Data extends object>(
  work: Work,
  storey: RegionDocument,
  data: Data,
  identity: object = data,
): Data & { _id: string } => ({
  ...data,
  ...buildLevelsData(listLevelIds(storey)),
  ...buildFlagData({ part: { format: FLAG_FORMAT, work: work.id } }),
  _id: computeStableId(work.id, JSON.stringify(identity), ...listLevelIds(storey)),
});

type PartType = "Tile" | "Region" | "Wall";

/** Lists the ids of the scene's parts that are not among those wanted. `only` limits them to one work's. */
export function listStalePartIds(scene: Scene, type: PartType, wanted: { _id: string }[], only?: string): string[] {
  const wantedIds = new Set(wanted.map(({ _id }) => _id));
  const present: (TileDocument | RegionDocument | WallDocument)[] = scene[COLLECTIONS[type]].contents;
  return present
    .filter((document) => {
      const owner = !wantedIds.has(idOf(document)) && readFlag(document, "part")?.work;
      return !!owner && (!only || owner === only) && !isWorkUnreadable(scene, owner);
    })
    .map(idOf);
}

/**
 * Makes the scene's parts of one type match those that are wanted, and returns the latter. If `only` is given, just the
 * parts of the work with that id are considered. New parts come first, so that a wall never has a gap for a moment.
 */
export async function syncParts<Data extends { _id: string }>(
  scene: Scene,
  type: PartType,
  listParts: (work: Work) => Data[],
  only?: string,
): Promise<Data[]> {
  const wanted = uniqueBy(
    listWorksOrOne(scene, only).flatMap((work) => listParts(work)),
    ({ _id }) => _id,
  );
  const staleIds = listStalePartIds(scene, type, wanted, only);
  await createMissingDocuments(scene, type, wanted);
  await deleteExistingDocuments(scene, type, staleIds);
  return wanted;
}
