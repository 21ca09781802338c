import { drained } from "../../commands/transport/queue.js";
import { send } from "../../commands/transport/send.js";
import { t } from "../../foundry/i18n.js";
import { idOf, stableId } from "../../foundry/ids.js";
import { notify } from "../../foundry/interface/notifications.js";
import { isObjective } from "../../foundry/tokens.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { isOfJournals, onChange } from "../../state/changes.js";
import { isGone } from "../../state/sitrep/objectives.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import { currentSitrep } from "../../state/sitrep/sitreps.js";
import type { Run } from "../../storage/sitrep/record.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/** This map records whether each objective was gone when the active GM last checked, keyed by scene, run and token. */
const wasGone = new Map<string, boolean>();

/** Lists the ids of this run's entries that removed the objective. */
function removalsOf({ journal }: Sitrep, run: Run, objective: string): string[] {
  const entries = journal.entries.slice(journal.entries.findIndex(({ id }) => id === run.id));
  return entries
    .filter((entry) => entry.type === "event" && entry.event.type === "remove" && entry.event.objective === objective)
    .map(idOf);
}

const keyOf = (scene: Scene, run: Run, objective: string): string => `${idOf(scene)}.${run.id}.${objective}`;

/**
 * Records the loss of each objective whose token is deleted or destroyed, so that it stops scoring. If the GM undoes
 * that record, it is not made again while the token stays gone.
 */
function noteLosses(scene: Scene): void {
  const sitrep = currentSitrep(scene);
  const run = sitrep?.run;
  if (!run || hasZones(run.setup)) return;
  for (const objective of run.setup.objectives) {
    const key = keyOf(scene, run, objective);
    const wasGoneBefore = wasGone.get(key);
    const isGoneNow = isGone(scene, objective);
    wasGone.set(key, isGoneNow);
    if (!isGoneNow || wasGoneBefore) continue;
    const earlierRemovals = removalsOf(sitrep, run, objective).length;
    if (wasGoneBefore === false || earlierRemovals === 0)
      ignoreRefusal(send(scene, "noteLoss", { objective }, stableId("remove", key, earlierRemovals)));
  }
}

/**
 * Undoes the automatic record of a loss when the objective's token reappears. Only an undo brings a token back under
 * its old id. A removal that the GM recorded by hand stays.
 */
async function noteReturn(scene: Scene, objective: string): Promise<void> {
  // The command that records the loss may still be in the queue.
  await drained();
  const sitrep = currentSitrep(scene);
  if (!sitrep?.run?.names.has(objective) || isGone(scene, objective)) return;
  const earlierRemovals = removalsOf(sitrep, sitrep.run, objective).length - 1;
  const event = stableId("remove", keyOf(scene, sitrep.run, objective), earlierRemovals);
  await send(scene, "undoEvent", { event }, stableId("undo", event));
}

export function watchObjectives(): void {
  onChange((change) => {
    // Loading the world announces a "works" change, which catches a token that was deleted while the module was off.
    const isAffected =
      change.kind === "token"
        ? currentSitrep(change.scene)?.run?.names.has(idOf(change.token))
        : isOfJournals(change.kind);
    if (!game.user.isActiveGM) wasGone.clear();
    else if (isAffected) noteLosses(change.scene);
  });

  Hooks.on("createToken", (token) => {
    if (token.parent && game.user.isActiveGM && isObjective(token))
      ignoreRefusal(noteReturn(token.parent, idOf(token)));
  });

  Hooks.on("preDeleteToken", (token) => {
    if (game.user.isGM || !isObjective(token)) return true;
    notify("warn", t("Sitrep.notYours"));
    return false;
  });

  // Until a GM has given it the stand-in, Foundry lets any player move an objective that has no actor.
  Hooks.on("preUpdateToken", (token) => game.user.isGM || !!token.actor || !isObjective(token));
}
