import { send } from "../commands/road.js";
import { onChange } from "../world/changes.js";
import { idOf, stableId } from "../world/documents.js";
import { currentSitrep, standingOn } from "../world/sitreps.js";
import { isDefeated, isObjective } from "../world/tokens.js";
import { react } from "./react.js";

/** An objective whose token is deleted or destroyed scores no more. */
function noteLosses(scene: Scene): void {
  const standing = standingOn(scene);
  if (!standing || standing.state.outcome) return;
  const { run, sitrep } = standing;
  for (const objective of run.setup.objectives) {
    const token = scene.tokens.get(objective);
    const noted = run.events.some((event) => event.type === "remove" && event.objective === objective);
    if (noted || (token && !isDefeated(token))) continue;
    // The GM may have undone an earlier removal.
    const undone = sitrep.journal.entries.filter(({ type }) => type === "undo").length;
    const id = stableId("remove", run.id, objective, undone);
    react(send(scene, "recordEvent", { event: { type: "remove", objective }, later: "keep" }, id));
  }
}

export function watchObjectives(): void {
  onChange((change) => {
    if (!game.user.isActiveGM) return;
    const lost = change.kind === "token" && currentSitrep(change.scene)?.run?.names.has(idOf(change.token));
    // On load too, for a token that went while the module was off.
    if (lost || change.kind === "works") noteLosses(change.scene);
  });

  // Foundry lets any player move a token that has no actor.
  Hooks.on("preUpdateToken", (token) => game.user.isGM || !!token.actor || !isObjective(token));
}
