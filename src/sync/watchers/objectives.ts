import { send } from "../../commands/transport/send.js";
import { idOf, stableId } from "../../foundry/ids.js";
import { isObjective } from "../../foundry/tokens.js";
import { onChange } from "../../state/changes.js";
import { isGone } from "../../state/sitrep/objectives.js";
import { currentSitrep } from "../../state/sitrep/sitreps.js";
import { unasked } from "./unasked.js";

/** Whether each objective was gone when the active GM last looked, by run and token. */
const wasGone = new Map<string, boolean>();

/** An objective whose token is deleted or destroyed scores no more. If the GM undoes that, their word stands. */
function noteLosses(scene: Scene): void {
  const sitrep = currentSitrep(scene);
  const run = sitrep?.run;
  if (!run) return;
  const entries = sitrep.journal.entries.slice(sitrep.journal.entries.findIndex(({ id }) => id === run.id));
  const removals = entries.flatMap((entry) =>
    entry.type === "event" && entry.event.type === "remove" ? entry.event.objective : [],
  );
  for (const objective of run.setup.objectives) {
    const key = `${idOf(scene)}.${run.id}.${objective}`;
    const earlier = removals.filter((other) => other === objective).length;
    const before = wasGone.get(key) ?? earlier > 0;
    const now = isGone(scene, objective);
    wasGone.set(key, now);
    if (now && !before) unasked(send(scene, "noteLoss", { objective }, stableId("remove", key, earlier)));
  }
}

export function watchObjectives(): void {
  onChange((change) => {
    // A load announces "works", which catches a token that was deleted while the module was off.
    const concerned =
      change.kind === "token"
        ? currentSitrep(change.scene)?.run?.names.has(idOf(change.token))
        : change.kind !== "occupants";
    if (!game.user.isActiveGM) wasGone.clear();
    else if (concerned) noteLosses(change.scene);
  });

  // Foundry lets any player move a token that has no actor.
  Hooks.on("preUpdateToken", (token) => game.user.isGM || !!token.actor || !isObjective(token));
}
