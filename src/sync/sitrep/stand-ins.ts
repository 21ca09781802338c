import { hasFixedSize } from "../../commands/fixed-size.js";
import { buildSafeguardUpdate } from "../../commands/stand-in.js";
import { hasFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { markTokens } from "../../foundry/token-marks.js";
import { hasActor, isObjective, isStandIn } from "../../foundry/tokens.js";
import { updateSceneDocuments } from "../../foundry/writes.js";
import { HOLDOUT_SIZE } from "../../rules/sitrep/presets.js";
import { listTrackedScenes } from "../../state/tracked-scenes.js";
import { system } from "../../systems/system.js";
import type { UpkeepTask } from "../upkeep-task.js";

const listTokensToSafeguard = (scene: Scene): TokenDocument[] =>
  scene.tokens.filter((token) => isObjective(token) || (!hasActor(token) && hasFlag(token, "pc")));

/**
 * Fixes the size of each large objective that was marked before its game system had a flag for that. This is done once,
 * so that the GM can still make the size automatic.
 */
async function fixLargeObjectives(scene: Scene): Promise<void> {
  const unfixed = scene.tokens.filter(
    (token) =>
      isObjective(token) && token._source.width >= HOLDOUT_SIZE && !hasFlag(token, "sizeFixed") && !hasFixedSize(token),
  );
  await markTokens(
    scene,
    unfixed.map((token) => ({ token, marks: { sizeFixed: true }, changes: { flags: system.objectiveFlags() } })),
  );
}

/**
 * Gives the stand-in actor, the objective's `sort` and the game system's flags for a fixed size to tokens that lack
 * them. Such tokens come from an earlier release or another world, or their stand-in was deleted.
 */
async function syncStandIns(scene: Scene): Promise<void> {
  const updates = [];
  for (const token of listTokensToSafeguard(scene)) {
    const update = await buildSafeguardUpdate(token);
    const usesStandIn = "actorId" in update || isStandIn(token.actor);
    const sizeUpdate = usesStandIn && !hasFixedSize(token) ? { flags: system.objectiveFlags() } : {};
    if (Object.keys({ ...update, ...sizeUpdate }).length > 0)
      updates.push({ ...update, ...sizeUpdate, _id: idOf(token) });
  }
  await updateSceneDocuments(scene, "Token", updates);
  await fixLargeObjectives(scene);
}

export const standInsTask: UpkeepTask = {
  runsAfter: ["anything"],
  run: syncStandIns,
  watch(schedule) {
    Hooks.on("createToken", (token) => {
      if (token.parent && !hasActor(token)) schedule(token.parent);
    });
    Hooks.on("deleteActor", (actor) => {
      // The stand-in's tokens are mended on every scene at once, because a game system may throw as it draws them.
      for (const scene of isStandIn(actor) ? game.scenes : listTrackedScenes()) schedule(scene);
    });
  },
};
