import { buildSafeguardUpdate } from "../../commands/stand-in.js";
import { idOf } from "../../foundry/ids.js";
import { isObjective } from "../../foundry/tokens.js";
import { updateSceneDocuments } from "../../foundry/writes.js";
import { system } from "../../systems/system.js";
import type { UpkeepTask } from "../upkeep-task.js";

/**
 * Gives the stand-in actor and the objective's `sort` to tokens that lack them. Such tokens come from an earlier
 * release or another world, or their stand-in was deleted.
 */
async function syncStandIns(scene: Scene): Promise<void> {
  const updates = [];
  for (const token of scene.tokens.filter((candidate) => isObjective(candidate) || !candidate.actor)) {
    const update = await buildSafeguardUpdate(token);
    // Without these flags, Lancer would resize the token to match the actor that it is given.
    const flags = "actorId" in update ? system.objectiveFlags() : {};
    if (Object.keys(update).length > 0) updates.push({ ...update, flags, _id: idOf(token) });
  }
  await updateSceneDocuments(scene, "Token", updates);
}

export const standInsTask: UpkeepTask = {
  runsAfter: ["anything"],
  run: syncStandIns,
  watch(schedule) {
    Hooks.on("createScene", schedule);
    Hooks.on("createToken", ({ actor, parent }) => {
      if (parent && !actor) schedule(parent);
    });
    Hooks.on("deleteActor", () => {
      for (const scene of game.scenes) schedule(scene);
    });
  },
};
