// This upkeep task sets off each charge when its combat reaches the time for it.
import { withDamageLock } from "../../commands/fighting/damage-lock.js";
import { setOffCharge } from "../../commands/siege/charges.js";
import { isCombatOf } from "../../foundry/combats.js";
import { computeStableId } from "../../foundry/ids.js";
import { readSceneJournal } from "../../state/scene-journal.js";
import { listDueCharges } from "../../state/siege/charges.js";
import type { UpkeepTask } from "../upkeep-task.js";

async function setOffDueCharges(scene: Scene): Promise<void> {
  if (listDueCharges(scene).length === 0 || !readSceneJournal(scene)) return;
  // The lock keeps the GM's other tab from rolling the same blast.
  await withDamageLock(scene, async () => {
    for (const { action } of listDueCharges(scene)) {
      const context = { id: computeStableId("charge-blast", action.id), scene, user: game.user };
      await setOffCharge.run(context, { charge: action.id });
    }
  });
}

export const chargesTask: UpkeepTask = {
  runsAfter: ["anything"],
  run: setOffDueCharges,
  watch(schedule) {
    Hooks.on("updateCombat", (combat) => {
      if (!game.user.isActiveGM) return;
      for (const scene of game.scenes.filter((other) => isCombatOf(other, combat)))
        if (listDueCharges(scene).length > 0) schedule(scene);
    });
  },
};
