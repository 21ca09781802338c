// This file reads Foundry's own walls, as opposed to the walls that are works.
import { crosses, measureDistanceToSegment, type Point, type Segment } from "../geometry/plane.js";
import { hasFlag, readFlag } from "./flags.js";
import { mayBeOnLevel } from "./levels.js";
import { type Spot, UNRESTRICTED } from "./versions.js";

export function getWallSegment(wall: WallDocument): Segment {
  const [x0, y0, x1, y1] = wall.c;
  return [
    { x: x0, y: y0 },
    { x: x1, y: y1 },
  ];
}

/** Returns whether Dig In made the wall for one of its works. */
export const isWorkWall = (wall: WallDocument): boolean => hasFlag(wall, "part");

/** Returns the id of the work that Dig In made the wall for. */
export const findWallWorkId = (wall: WallDocument): string | undefined => readFlag(wall, "part")?.work;

export const listWallsOnLevel = (scene: Scene, level: string | undefined): WallDocument[] =>
  scene.walls.contents.filter((wall) => mayBeOnLevel(wall, level));

const isOpenDoor = ({ door, ds }: WallDocument): boolean =>
  door !== CONST.WALL_DOOR_TYPES.NONE && ds === CONST.WALL_DOOR_STATES.OPEN;

/** Ruling: a door blocks movement unless it stands open, and a one-way wall blocks it in both directions. */
export const blocksMovement = (wall: WallDocument): boolean => wall.move !== UNRESTRICTED && !isOpenDoor(wall);

/** A terrain wall has this value for sight. One such wall can be seen through, but two in a row cannot. */
const LIMITED_SIGHT = 10;

/** This value of a wall blocks movement, sight, light or sound outright. */
export const BLOCKED = 20;

export const blocksSight = (wall: WallDocument): boolean => wall.sight === BLOCKED && !isOpenDoor(wall);

/** Returns whether these walls, one behind the other, block sight. */
export const areOpaqueTogether = (walls: WallDocument[]): boolean =>
  walls.some(blocksSight) || walls.filter((wall) => wall.sight === LIMITED_SIGHT && !isOpenDoor(wall)).length > 1;

/**
 * Returns a function that tells whether a solid wall lies between `origin` and a point that is at most `reach` pixels
 * away. A wall is solid if it blocks both movement and sight, which a window and an open door do not. The walls are
 * read from the scene, because Foundry's own collision test knows only the scene in view. A work's own walls
 * are left out, because the work gives its cover instead.
 */
export function createSolidWallTest(scene: Scene, origin: Spot, reach: number): (point: Point) => boolean {
  const near = listWallsOnLevel(scene, origin.level).filter(
    (wall) =>
      blocksMovement(wall) && measureDistanceToSegment(origin, getWallSegment(wall)) <= reach && !isWorkWall(wall),
  );
  const listSegments = (sight: number): Segment[] => near.filter((wall) => wall.sight === sight).map(getWallSegment);
  const [solid, terrain] = [listSegments(BLOCKED), listSegments(LIMITED_SIGHT)];
  return (point) => {
    const isCrossed = (segment: Segment): boolean => crosses(segment, [origin, point]);
    return solid.some(isCrossed) || terrain.filter(isCrossed).length > 1;
  };
}
