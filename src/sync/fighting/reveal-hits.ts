import { computeStableId, idOf } from "../../foundry/ids.js";
import { listTokensById } from "../../foundry/tokens.js";
import { listUnseenVictims } from "../../state/works/unseen-hits.js";
import { addWorkEntries, findWork, listWorksOrOne } from "../../state/works/works.js";
import type { WorkEntry } from "../../storage/works/entries.js";
import type { UpkeepTask } from "../upkeep-task.js";

async function revealHits(scene: Scene, only?: string): Promise<void> {
  for (const { id } of listWorksOrOne(scene, only).filter((work) => listUnseenVictims(work).length > 0)) {
    // The work is looked up here, because it may have changed while the previous work was being written.
    const work = findWork(scene, id);
    const revealed = work ? listTokensById(scene, listUnseenVictims(work)).filter(({ hidden }) => !hidden) : [];
    if (!work || revealed.length === 0) continue;
    const entries = revealed.map((token): [string, WorkEntry] => [
      computeStableId("reveal-hits", idOf(token), work.journal.seq),
      { type: "reveal-hits", token: idOf(token) },
    ]);
    await addWorkEntries(work, entries);
  }
}

/** This task makes the wear from hits on a hidden token count for everyone, once that token is revealed. */
export const revealHitsTask: UpkeepTask = {
  runsAfter: ["anything", "workEntries", "tokenDetails"],
  perWork: true,
  run: revealHits,
};
