// Brings a scene's Tiles, wire, walls and stairs into line with its works. Running it again changes nothing.
import { write } from "../foundry/flags.js";
import { deletePresent } from "../foundry/writes.js";
import { storeArrivals } from "../state/works/arrivals.js";
import { isOurRegion, refit } from "../state/works/footprint.js";
import { everyWorkOf, worksOf } from "../state/works/works.js";
import { syncTiles, syncWire } from "./parts.js";
import { syncAlterations } from "./walls.js";

export async function syncWorks(scene: Scene): Promise<void> {
  const cleared = everyWorkOf(scene).filter(({ demolished, region }) => demolished && isOurRegion(region));
  await deletePresent(
    scene,
    "Region",
    cleared.map(({ id }) => id),
  );
  for (const work of worksOf(scene)) {
    const update = {
      ...refit(work),
      ...(isOurRegion(work.region) && work.region.name !== work.name && { name: work.name }),
    };
    if (Object.keys(update).length > 0) await write(work.region, update);
  }
  for (const work of worksOf(scene)) await storeArrivals(work);
  await syncTiles(scene);
  await syncWire(scene);
  await syncAlterations(scene);
}
