// This file reads Foundry's own walls, as opposed to the walls that are works.
import type { Segment } from "../geometry/plane.js";
import { mayBeOnLevel } from "./levels.js";
import { UNRESTRICTED } from "./versions.js";

export function getWallSegment(wall: WallDocument): Segment {
  const [x0, y0, x1, y1] = wall.c;
  return [
    { x: x0, y: y0 },
    { x: x1, y: y1 },
  ];
}

export const listWallsOnLevel = (scene: Scene, level: string | undefined): WallDocument[] =>
  scene.walls.contents.filter((wall) => mayBeOnLevel(wall, level));

/** Ruling: a door blocks movement unless it stands open, and a one-way wall blocks it in both directions. */
export function blocksMovement({ move, door, ds }: WallDocument): boolean {
  const isOpenDoor = door !== CONST.WALL_DOOR_TYPES.NONE && ds === CONST.WALL_DOOR_STATES.OPEN;
  return move !== UNRESTRICTED && !isOpenDoor;
}
