// This file takes back the Observer permissions that `shareSight` lent.
import { enqueue } from "../../commands/transport/queue.js";
import { readFlag, updateDocument, writeFlags } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { getOwnershipLevel, isWaitingOffMap } from "../../state/sitrep/sight.js";
import { ignoreRefusal } from "../ignore-refusal.js";
import type { UpkeepTask } from "../upkeep-task.js";

/** Ends the loans that are no longer needed. A permission that the GM has changed since the loan is left as it is. */
export async function endSightLoans(scene: Scene, isNeeded: (user: User) => boolean): Promise<void> {
  const loans = readFlag(scene, "lentSight") ?? [];
  const kept = loans.filter((loan) => game.users.some((user) => user.id === loan.user && isNeeded(user)));
  if (kept.length === loans.length) return;
  for (const { user, actor: id, before } of loans.filter((loan) => !kept.includes(loan))) {
    const actor = game.users.has(user) ? game.actors.get(id) : undefined;
    if (actor && getOwnershipLevel(actor, user) === CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER)
      await updateDocument(actor, { ownership: { [user]: before } });
  }
  if (game.scenes.has(idOf(scene))) await writeFlags(scene, { lentSight: kept });
}

/** A loan lasts until the sitrep ends, the player's token is back on the map, or the token or its scene is deleted. */
export const lentSightTask: UpkeepTask = {
  runsAfter: ["anything", "sceneJournals", "tokenDetails"],
  run: (scene) => endSightLoans(scene, (user) => isWaitingOffMap(scene, user)),
  watch() {
    Hooks.on("deleteScene", (scene) => {
      if (game.user.isActiveGM) ignoreRefusal(enqueue(() => endSightLoans(scene, () => false)));
    });
  },
};
