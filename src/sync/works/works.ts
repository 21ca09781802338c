// These tasks bring a scene's Regions, wire, walls and stairs into line with its works. Running them again changes
// nothing.
import { updateDocument } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { deleteExistingDocuments } from "../../foundry/writes.js";
import { canMakeWalls } from "../../state/siege/outlines.js";
import { areArrivalsStored, storeArrivals } from "../../state/works/arrivals.js";
import { buildRefitUpdate, isOurRegion } from "../../state/works/laid-regions.js";
import { listWorks, listWorksOrOne, listWorksWithDemolished } from "../../state/works/works.js";
import { syncWalls } from "../siege/walls.js";
import type { UpkeepTask } from "../upkeep-task.js";
import { areAlterationsMade, mayAlterWalls, syncAlterations } from "./alterations.js";
import { syncWire } from "./wire.js";

function deleteDemolishedRegions(scene: Scene): Promise<void> {
  const cleared = listWorksWithDemolished(scene).filter(({ demolished, region }) => demolished && isOurRegion(region));
  return deleteExistingDocuments(scene, "Region", cleared.map(idOf));
}

/** Updates the map for every work on the scene or, if `only` is given, for just the work with that id. */
async function syncWorks(scene: Scene, only?: string): Promise<void> {
  if (!only) await deleteDemolishedRegions(scene);
  for (const work of listWorksOrOne(scene, only)) {
    const update = {
      ...buildRefitUpdate(work),
      ...(isOurRegion(work.region) && work.region.name !== work.name && { name: work.name }),
    };
    if (Object.keys(update).length > 0) await updateDocument(work.region, update);
  }
  for (const work of listWorksOrOne(scene, only)) await storeArrivals(work, "work");
  await syncWire(scene, only);
  if (!only || listWorksOrOne(scene, only).some(canMakeWalls)) await syncWalls(scene, only);
  if (!only || listWorksOrOne(scene, only).some(mayAlterWalls)) await syncAlterations(scene);
}

export const worksTask: UpkeepTask = {
  runsAfter: ["anything", "workEntries"],
  perWork: true,
  writes: ["Wall", "RegionBehavior"],
  run: syncWorks,
  // Any other change that this task answers makes it run, but an edit to a house's wall or stair does not.
  isDone: areAlterationsMade,
};

export const arrivalsTask: UpkeepTask = {
  runsAfter: ["occupants"],
  perWork: true,
  async run(scene, workId) {
    for (const work of listWorksOrOne(scene, workId)) await storeArrivals(work, "tokens");
  },
  isDone: (scene) => listWorks(scene).every(areArrivalsStored),
};
