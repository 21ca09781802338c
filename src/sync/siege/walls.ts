// This file maintains the Foundry walls and doors of the works that block the way.
import { UNRESTRICTED } from "../../foundry/versions.js";
import { BLOCKED } from "../../foundry/walls.js";
import { updateSceneDocuments } from "../../foundry/writes.js";
import { memoized } from "../../state/derived.js";
import { isGate, listGates } from "../../state/fighting/sections.js";
import { blocksSightWithWalls, listWorkWalls } from "../../state/siege/outlines.js";
import type { Work } from "../../state/works/work.js";
import { buildPartData, syncParts } from "../works/parts.js";

interface WallData {
  _id: string;
  c: number[];
  ds: number;
}

/** Foundry lets any player open a door that is not locked, so an enemy's gate is locked whenever it is not open. */
function getDoorState({ gate, side }: Work): number {
  const { OPEN, CLOSED, LOCKED } = CONST.WALL_DOOR_STATES;
  if (gate === "open") return OPEN;
  return gate === "barred" || side !== "pc" ? LOCKED : CLOSED;
}

function buildWallParts(work: Work): WallData[] {
  const sight = blocksSightWithWalls(work) ? BLOCKED : UNRESTRICTED;
  return listWorkWalls(work).map(({ segment, isDoor }) => {
    const identity = {
      c: segment.flatMap(({ x, y }) => [x, y]),
      move: BLOCKED,
      sight,
      light: sight,
      sound: UNRESTRICTED,
      door: CONST.WALL_DOOR_TYPES[isDoor ? "DOOR" : "NONE"],
    };
    const ds = isDoor ? getDoorState(work) : CONST.WALL_DOOR_STATES.CLOSED;
    return buildPartData(work, work.region, { ...identity, ds }, identity);
  });
}

const listCachedWallParts = memoized(buildWallParts);

/** A gate's parts are not cached, because they also depend on the wall that it is set into. */
const listWallParts = (work: Work): WallData[] => (isGate(work) ? buildWallParts : listCachedWallParts)(work);

/** A wall that has been moved is put back, and a door follows its gate. Anything else that the GM sets on one stays. */
export async function syncWalls(scene: Scene, only?: string): Promise<void> {
  const wanted = await syncParts(scene, "Wall", listWallParts, listGates(scene).length > 0 ? undefined : only);
  const displaced = wanted.flatMap(({ _id, c, ds }) => {
    const wall = scene.walls.get(_id);
    return wall && (wall.ds !== ds || wall.c.join() !== c.join()) ? { _id, c, ds } : [];
  });
  await updateSceneDocuments(scene, "Wall", displaced);
}
