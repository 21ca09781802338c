// This upkeep task reacts when someone uses Foundry's own tools on a work's walls, such as a click on a gate's door.
import { send } from "../../commands/transport/send.js";
import { readFlag } from "../../foundry/flags.js";
import { hasTabSignature } from "../../foundry/tab.js";
import { isWorkWall } from "../../foundry/walls.js";
import type { GateState } from "../../rules/siege/actions.js";
import { isGate } from "../../state/fighting/sections.js";
import { findWork } from "../../state/works/works.js";
import { ignoreRefusal } from "../ignore-refusal.js";
import type { UpkeepTask } from "../upkeep-task.js";
import { syncWalls } from "./walls.js";

function toGateState({ ds }: WallDocument): GateState {
  if (ds === CONST.WALL_DOOR_STATES.OPEN) return "open";
  return ds === CONST.WALL_DOOR_STATES.LOCKED ? "barred" : "shut";
}

/** Makes the whole gate follow one of its doors. A player can work only the gates of the PCs' side in this way. */
async function followDoor(scene: Scene, wall: WallDocument, userId: string): Promise<void> {
  const work = findWork(scene, readFlag(wall, "part")?.work ?? "");
  const state = toGateState(wall);
  const mayWorkGate = game.users.get(userId)?.isGM === true || work?.side === "pc";
  if (work && isGate(work) && mayWorkGate && state !== work.gate)
    await send(scene, "setGate", { work: work.id, state });
}

export const wallEditsTask: UpkeepTask = {
  runsAfter: [],
  run: (scene) => syncWalls(scene),
  watch(schedule) {
    const findEditedScene = (wall: WallDocument, options: unknown): Scene | null =>
      game.user.isActiveGM && isWorkWall(wall) && !hasTabSignature(options) ? wall.parent : null;
    Hooks.on("deleteWall", (wall, options) => {
      const scene = findEditedScene(wall, options);
      if (scene) schedule(scene);
    });
    Hooks.on("updateWall", (wall, changed, options, userId) => {
      const scene = findEditedScene(wall, options);
      if (!scene) return;
      const followed = "ds" in changed ? followDoor(scene, wall, userId) : Promise.resolve();
      ignoreRefusal(
        followed.finally(() => {
          schedule(scene);
        }),
      );
    });
  },
};
