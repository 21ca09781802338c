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

/** Whether each objective was gone when the active GM last looked, by run and token. */
const wasGone = new Map<string, boolean>();

/** The ids of this run's entries that removed the objective. */
function removalsOf({ journal }: Sitrep, run: Run, objective: string): string[] {
  const entries = journal.entries.slice(journal.entries.findIndex(({ id }) => id === run.id));
  return entries
    .filter((entry) => entry.type === "event" && entry.event.type === "remove" && entry.event.objective === objective)
    .map(idOf);
}

const keyOf = (scene: Scene, run: Run, objective: string): string => `${idOf(scene)}.${run.id}.${objective}`;

/** An objective whose token is deleted or destroyed scores no more. If the GM undoes that, their word stands. */
function noteLosses(scene: Scene): void {
  const sitrep = currentSitrep(scene);
  const run = sitrep?.run;
  if (!run || hasZones(run.setup)) return;
  for (const objective of run.setup.objectives) {
    const key = keyOf(scene, run, objective);
    const before = wasGone.get(key);
    const now = isGone(scene, objective);
    wasGone.set(key, now);
    if (!now || before) continue;
    const earlier = removalsOf(sitrep, run, objective).length;
    if (before === false || earlier === 0)
      ignoreRefusal(send(scene, "noteLoss", { objective }, stableId("remove", key, earlier)));
  }
}

/** Only an undo brings a token back under its id. A removal that the GM recorded themselves stays. */
async function noteReturn(scene: Scene, objective: string): Promise<void> {
  // The loss may still be on its way to being recorded.
  await drained();
  const sitrep = currentSitrep(scene);
  if (!sitrep?.run?.names.has(objective) || isGone(scene, objective)) return;
  const earlier = removalsOf(sitrep, sitrep.run, objective).length - 1;
  const event = stableId("remove", keyOf(scene, sitrep.run, objective), earlier);
  await send(scene, "undoEvent", { event }, stableId("undo", event));
}

export function watchObjectives(): void {
  onChange((change) => {
    // A load announces "works", which catches a token that was deleted while the module was off.
    const concerned =
      change.kind === "token"
        ? currentSitrep(change.scene)?.run?.names.has(idOf(change.token))
        : isOfJournals(change.kind);
    if (!game.user.isActiveGM) wasGone.clear();
    else if (concerned) noteLosses(change.scene);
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
