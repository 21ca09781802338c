import { drained } from "../../commands/transport/queue.js";
import { send } from "../../commands/transport/send.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { isObjective } from "../../foundry/tokens.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { isJournalChange, onChange } from "../../state/changes.js";
import { isMarkerGone } from "../../state/sitrep/objectives.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import { findCurrentSitrep } from "../../state/sitrep/sitreps.js";
import type { Run } from "../../storage/sitrep/record.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/** This map records whether each objective was gone when the active GM last checked, keyed by scene, run and token. */
const wasGone = new Map<string, boolean>();

/** Lists the ids of this run's entries that removed the objective. */
function listRemovalIds({ journal }: Sitrep, run: Run, objective: string): string[] {
  const entries = journal.entries.slice(journal.entries.findIndex(({ id }) => id === run.id));
  return entries
    .filter((entry) => entry.type === "event" && entry.event.type === "remove" && entry.event.objective === objective)
    .map(idOf);
}

const getObjectiveKey = (scene: Scene, run: Run, objective: string): string => `${idOf(scene)}.${run.id}.${objective}`;

/**
 * Records the loss of each objective whose token is deleted or destroyed, so that it stops scoring. If the GM undoes
 * that record, it is not made again while the token stays gone.
 */
function recordLostObjectives(scene: Scene): void {
  const sitrep = findCurrentSitrep(scene);
  const run = sitrep?.run;
  if (!run || hasZones(run.setup)) return;
  for (const objective of run.setup.objectives) {
    const key = getObjectiveKey(scene, run, objective);
    const wasGoneBefore = wasGone.get(key);
    const isGoneNow = isMarkerGone(scene, objective);
    wasGone.set(key, isGoneNow);
    if (!isGoneNow || wasGoneBefore) continue;
    const earlierRemovals = listRemovalIds(sitrep, run, objective).length;
    if (wasGoneBefore === false || earlierRemovals === 0)
      ignoreRefusal(send(scene, "noteLoss", { objective }, computeStableId("remove", key, earlierRemovals)));
  }
}

/**
 * Undoes the automatic record of a loss when the objective's token reappears. Only an undo brings a token back under
 * its old id. A removal that the GM recorded by hand stays.
 */
async function undoLossOnReturn(scene: Scene, objective: string): Promise<void> {
  // The command that records the loss may still be in the queue.
  await drained();
  const sitrep = findCurrentSitrep(scene);
  if (!sitrep?.run?.names.has(objective) || isMarkerGone(scene, objective)) return;
  const earlierRemovals = listRemovalIds(sitrep, sitrep.run, objective).length - 1;
  const event = computeStableId("remove", getObjectiveKey(scene, sitrep.run, objective), earlierRemovals);
  await send(scene, "undoEvent", { event }, computeStableId("undo", event));
}

export function watchObjectives(): void {
  onChange((change) => {
    // Loading the world announces a "works" change, which catches a token that was deleted while the module was off.
    const isAffected =
      change.kind === "token"
        ? findCurrentSitrep(change.scene)?.run?.names.has(idOf(change.token))
        : isJournalChange(change.kind);
    if (!game.user.isActiveGM) wasGone.clear();
    else if (isAffected) recordLostObjectives(change.scene);
  });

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
