// These tasks bring a scene's Tiles, wire, walls and stairs into line with its works. Running them again changes
// nothing.
import { write } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { deletePresent } from "../../foundry/writes.js";
import { storeArrivals } from "../../state/works/arrivals.js";
import { isOurRegion, refit } from "../../state/works/footprint.js";
import { everyWorkOf, worksIn } from "../../state/works/works.js";
import type { UpkeepTask } from "../upkeep-task.js";
import { syncTiles, syncWire } from "./parts.js";
import { mayAlter, syncAlterations } from "./walls.js";

function clearDemolished(scene: Scene): Promise<void> {
  const cleared = everyWorkOf(scene).filter(({ demolished, region }) => demolished && isOurRegion(region));
  return deletePresent(scene, "Region", cleared.map(idOf));
}

/** Updates the map for every work on the scene or, if `only` is given, for just the work with that id. */
async function syncWorks(scene: Scene, only?: string): Promise<void> {
  if (!only) await clearDemolished(scene);
  for (const work of worksIn(scene, only)) {
    const update = {
      ...refit(work),
      ...(isOurRegion(work.region) && work.region.name !== work.name && { name: work.name }),
    };
    if (Object.keys(update).length > 0) await write(work.region, update);
  }
  for (const work of worksIn(scene, only)) await storeArrivals(work);
  await syncTiles(scene, only);
  await syncWire(scene, only);
  if (!only || worksIn(scene, only).some(mayAlter)) await syncAlterations(scene);
}

export const worksTask: UpkeepTask = {
  runsAfter: ["anything", "workEntries"],
  perWork: true,
  writes: ["Tile", "Wall", "RegionBehavior"],
  run: syncWorks,
};

export const arrivalsTask: UpkeepTask = {
  runsAfter: ["occupants"],
  perWork: true,
  async run(scene, workId) {
    for (const work of worksIn(scene, workId)) await storeArrivals(work);
  },
};
