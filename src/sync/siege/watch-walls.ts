// This upkeep task reacts when someone uses Foundry's own tools on a work's walls, such as a click on a gate's door.
import { Refusal } from "../../commands/refusal.js";
import { send } from "../../commands/transport/send.js";
import { buildFlagRemoval, updateDocument } from "../../foundry/flags.js";
import { isUndo } from "../../foundry/history.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { hasTabSignature } from "../../foundry/tab.js";
import { findWallWorkId, isWorkWall } from "../../foundry/walls.js";
import type { GateState } from "../../rules/siege/actions.js";
import { isGate } from "../../state/fighting/sections.js";
import { isGateHeldOpen } from "../../state/siege/targets.js";
import type { Work } from "../../state/works/work.js";
import { findWork } from "../../state/works/works.js";
import { ignoreRefusal } from "../ignore-refusal.js";
import type { UpkeepTask } from "../upkeep-task.js";
import { syncWalls } from "./walls.js";

function toGateState({ ds }: WallDocument): GateState {
  if (ds === CONST.WALL_DOOR_STATES.OPEN) return "open";
  return ds === CONST.WALL_DOOR_STATES.LOCKED ? "barred" : "shut";
}

const findWorkOfWall = (wall: WallDocument): Work | undefined =>
  wall.parent ? findWork(wall.parent, findWallWorkId(wall) ?? "") : undefined;

/** Tells whoever clicked a door why it is about to open again. */
function warnIfHeldOpen(wall: WallDocument): void {
  const work = findWorkOfWall(wall);
  if (work && toGateState(wall) !== "open" && isGateHeldOpen(work))
    showNotification("warn", new Refusal("gate-held-open").message);
}

/** Makes the whole gate follow one of its doors. A player can work only the gates of the PCs' side in this way. */
async function followDoor(scene: Scene, wall: WallDocument, userId: string): Promise<void> {
  const work = findWorkOfWall(wall);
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
    // A pasted copy of a work's wall becomes an ordinary wall, which upkeep would otherwise delete as a stray.
    Hooks.on("createWall", (wall, options) => {
      if (findEditedScene(wall, options) && !isUndo(options)) ignoreRefusal(updateDocument(wall, buildFlagRemoval()));
    });
    Hooks.on("deleteWall", (wall, options) => {
      const scene = findEditedScene(wall, options);
      if (scene) schedule(scene);
    });
    Hooks.on("updateWall", (wall, changed, options, userId) => {
      if ("ds" in changed && userId === game.user.id && !hasTabSignature(options)) warnIfHeldOpen(wall);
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
