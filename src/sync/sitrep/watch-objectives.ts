import { drained } from "../../commands/transport/queue.js";
import { send } from "../../commands/transport/send.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { isObjective } from "../../foundry/tokens.js";
import { listRecordsOfEvent } from "../../state/sitrep/automatic-events.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import { isMarkerGone } from "../../state/sitrep/objectives.js";
import { ignoreRefusal } from "../ignore-refusal.js";
import { computeRecordId } from "./watch-automatic-events.js";

/**
 * Undoes the automatic record of a loss when the objective's token reappears. Only an undo brings a token back under
 * its old id. A removal that the GM recorded by hand stays.
 */
async function undoLossOnReturn(scene: Scene, objective: string): Promise<void> {
  // The command that records the loss may still be in the queue.
  await drained();
  const inPlay = findInPlay(scene);
  if (!inPlay?.run.names.has(objective) || isMarkerGone(scene, objective)) return;
  const loss = { type: "remove", objective } as const;
  const event = computeRecordId(inPlay, loss, listRecordsOfEvent(inPlay, loss).length - 1);
  await send(scene, "undoEvent", { event }, computeStableId("undo", event));
}

export function watchObjectives(): void {
  Hooks.on("createToken", (token) => {
    if (token.parent && game.user.isActiveGM && isObjective(token))
      ignoreRefusal(undoLossOnReturn(token.parent, idOf(token)));
  });

  Hooks.on("preDeleteToken", (token) => {
    if (game.user.isGM || !isObjective(token)) return true;
    showNotification("warn", t("Sitrep.notYours"));
    return false;
  });

  // Until a GM has given it the stand-in, Foundry lets any player move an objective that has no actor.
  Hooks.on("preUpdateToken", (token) => game.user.isGM || !!token.actor || !isObjective(token));
}
