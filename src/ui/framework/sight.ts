// Keeps what the user is working on in the part of the map that no window covers.
import { isOnMap } from "../../foundry/grid.js";
import type { Spot } from "../../foundry/versions.js";
import { allOf, areaOf, around, grownBy, nearest, sharedArea, type Box, type Point } from "../../geometry/plane.js";
import { areaUnder, mapArea, toScreen, windowBoxes } from "./placement.js";
import { chosenSpot, isDrawn, panTo } from "./viewport.js";

const GAP_PX = 10;

/** The shortest way, in scene pixels, by which a part of the map would come into sight. None, if that gains little. */
function wayIntoSight(scene: Scene, part: Box): Point | undefined {
  const windows = isDrawn(scene) ? windowBoxes() : [];
  if (windows.length === 0) return undefined;
  const box = toScreen()(part);
  const view = mapArea();
  const hiddenAfter = ({ x, y }: Point): number => {
    const moved = { x: box.x + x, y: box.y + y, width: box.width, height: box.height };
    return Math.round(areaOf(box) - sharedArea(moved, view) + areaUnder(moved, windows));
  };
  const ways = (start: "x" | "y", length: "width" | "height"): number[] =>
    [view, ...windows.map((frame) => grownBy(frame, GAP_PX))]
      .flatMap((other) => [other[start], other[start] + other[length]])
      .flatMap((edge) => [edge - box[start], edge - box[start] - box[length]])
      .concat(0);
  const shortestFirst = ways("x", "width")
    .flatMap((x) => ways("y", "height").map((y) => ({ x, y })))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  const best = nearest(shortestFirst, hiddenAfter);
  const scale = part.width / box.width;
  return best && hiddenAfter(best) < hiddenAfter({ x: 0, y: 0 }) / 2
    ? { x: best.x * scale, y: best.y * scale }
    : undefined;
}

/** Pans the map, if this part of it is under a window or out of view. */
export async function keepInSight(scene: Scene, part: Box): Promise<void> {
  const way = wayIntoSight(scene, part);
  const { x, y } = chosenSpot(scene, undefined);
  if (way) await panTo(scene, { x: x - way.x, y: y - way.y });
}

/** Nobody has asked for a pan, so the map stays where it is unless a window hides much of one of these parts. */
export function uncover(scene: Scene, parts: Box[]): void {
  if (parts.length === 0) return;
  const windows = windowBoxes();
  const isHidden = (box: Box): boolean => areaUnder(box, windows) > areaOf(box) / 3;
  if (parts.map(toScreen()).some(isHidden)) void keepInSight(scene, allOf(parts));
}

/** A point, and enough around it to see what stands there. */
export const surroundings = (scene: Scene, point: Point): Box => around(point, 1.5 * scene.grid.size);

const wayFromMiddle = (scene: Scene): Point =>
  wayIntoSight(scene, surroundings(scene, chosenSpot(scene, undefined))) ?? { x: 0, y: 0 };

/** Pans a point to the middle of the view, or beside the window that lies there. */
export function showOnMap(scene: Scene, { x, y }: Point): Promise<void> {
  const way = wayFromMiddle(scene);
  return panTo(scene, { x: x - way.x, y: y - way.y });
}

/** Where a button puts what would otherwise be dragged: at the token, or else as near the middle as is in sight. */
export function spotInSight(scene: Scene, token: TokenDocument | undefined): Spot {
  const spot = chosenSpot(scene, token);
  if (token) return spot;
  const way = wayFromMiddle(scene);
  const beside = { ...spot, x: spot.x + way.x, y: spot.y + way.y };
  return isOnMap(scene, beside) ? beside : spot;
}
