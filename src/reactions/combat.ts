import { send } from "../commands/road.js";
import { idOf, stableId } from "../world/documents.js";
import { currentSitrep, follows, isCombatOf, roundIn } from "../world/sitreps.js";
import { react } from "./react.js";

/** Rounds need no reaction: the score is worked out from the combat's round whenever it is read. */
export function watchCombats(onCombatEnded: (scene: Scene) => void): void {
  Hooks.on("updateCombat", (combat, changed) => {
    if (changed.round !== 1 || !game.user.isActiveGM) return;
    for (const scene of game.scenes) {
      const run = currentSitrep(scene)?.run;
      if (!run?.awaitingCombat || !isCombatOf(scene, combat)) continue;
      react(send(scene, "attachCombat", { combat: idOf(combat) }, stableId("attach", run.id)));
    }
  });

  Hooks.on("deleteCombat", (combat, _options, userId) => {
    if (userId !== game.user.id) return;
    for (const scene of game.scenes) {
      const run = currentSitrep(scene)?.run;
      if (!run || !follows(scene, run, combat)) continue;
      const paused = send(scene, "pauseSitrep", { round: roundIn(run, combat) }, stableId("pause", run.mark.id));
      react(
        paused.then(() => {
          onCombatEnded(scene);
        }),
      );
    }
  });
}
