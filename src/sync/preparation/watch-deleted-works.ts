import { enqueue } from "../../commands/transport/queue.js";
import { idOf } from "../../foundry/ids.js";
import { isRegionPlayerOwned } from "../../foundry/versions.js";
import { readCachedJournal } from "../../state/journal-store.js";
import { storeSpending } from "../../state/preparation/spending.js";
import { WORK_JOURNAL } from "../../storage/works/entries.js";
import { foldWork } from "../../storage/works/fold.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/**
 * Records what a work has spent when its Region is deleted by hand, so that deleting the Region refunds no more hours
 * or stores than demolishing the work does.
 */
export function watchDeletedWorks(): void {
  Hooks.on("deleteRegion", (region) => {
    const scene = region.parent;
    if (!scene || !game.user.isActiveGM || isRegionPlayerOwned(region)) return;
    const journal = readCachedJournal(WORK_JOURNAL, region, "work");
    const record = typeof journal === "object" && foldWork(idOf(region), journal.entries);
    if (record) ignoreRefusal(enqueue(() => storeSpending(scene, { ...record, id: idOf(region) }, journal.seq)));
  });
}
