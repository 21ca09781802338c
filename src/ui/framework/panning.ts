// This file pans the map so that what the user is working on stays in the area that no window covers.
import { isOnMap } from "../../foundry/grid.js";
import type { Spot } from "../../foundry/versions.js";
import {
  type Box,
  buildBoxAround,
  findNearest,
  getBoxCentre,
  growBox,
  measureBoxArea,
  measureSharedArea,
  mergeBoxes,
  type Point,
} from "../../geometry/plane.js";
import { getMapArea, listWindowBoxes, measureCoveredArea } from "./placement.js";
import { createScreenConverter } from "./screen-coordinates.js";
import { getTokenOrViewSpot, isSceneDrawn, panTo } from "./viewport.js";

const GAP_PX = 10;
/** The map would be too small to use if it were fitted into a narrower strip than this. */
const MIN_STRIP_PX = 300;

/**
 * Returns the shortest offset, in scene pixels, by which a part of the map must move to be as visible as it can be.
 * Returns undefined if no Dig In window is open over this scene, or if no offset would uncover more than half of the
 * hidden area.
 */
function findOffsetIntoSight(scene: Scene, part: Box): Point | undefined {
  const windows = isSceneDrawn(scene) ? listWindowBoxes() : [];
  if (windows.length === 0) return undefined;
  const box = createScreenConverter()(part);
  const view = getMapArea();
  const measureHiddenArea = ({ x, y }: Point): number => {
    const moved = { x: box.x + x, y: box.y + y, width: box.width, height: box.height };
    return Math.round(measureBoxArea(box) - measureSharedArea(moved, view) + measureCoveredArea(moved, windows));
  };
  /** Lists the offsets along one axis that line the box up with an edge of the view or of a window, and zero. */
  const listOffsets = (start: "x" | "y", length: "width" | "height"): number[] =>
    [view, ...windows.map((frame) => growBox(frame, GAP_PX))]
      .flatMap((other) => [other[start], other[start] + other[length]])
      .flatMap((edge) => [edge - box[start], edge - box[start] - box[length]])
      .concat(0);
  const shortestFirst = listOffsets("x", "width")
    .flatMap((x) => listOffsets("y", "height").map((y) => ({ x, y })))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  const best = findNearest(shortestFirst, measureHiddenArea);
  const scale = part.width / box.width;
  return best && measureHiddenArea(best) < measureHiddenArea({ x: 0, y: 0 }) / 2
    ? { x: best.x * scale, y: best.y * scale }
    : undefined;
}

/** Pans the map if the given part of it is under a window or out of view. */
export async function keepInSight(scene: Scene, part: Box): Promise<void> {
  const offset = findOffsetIntoSight(scene, part);
  const { x, y } = getTokenOrViewSpot(scene, undefined);
  if (offset) await panTo(scene, { x: x - offset.x, y: y - offset.y });
}

/**
 * Pans the map only if windows hide more than a third of one of these parts. The user has not asked for a pan, so the
 * map otherwise stays where it is.
 */
export function panIfCovered(scene: Scene, parts: Box[]): void {
  if (parts.length === 0) return;
  const windows = listWindowBoxes();
  const isHidden = (box: Box): boolean => measureCoveredArea(box, windows) > measureBoxArea(box) / 3;
  if (parts.map(createScreenConverter()).some(isHidden)) void keepInSight(scene, mergeBoxes(parts));
}

/**
 * Brings all of these parts into the widest strip of the map that the windows leave free, and zooms out if they would
 * not fit. Does nothing if they are in sight already.
 */
export async function fitIntoSight(scene: Scene, parts: Box[]): Promise<void> {
  if (!isSceneDrawn(scene) || parts.length === 0) return;
  const windows = listWindowBoxes();
  const toScreen = createScreenConverter();
  if (parts.every((part) => measureCoveredArea(toScreen(part), windows) === 0)) return;
  const view = getMapArea();
  const taken = mergeBoxes(windows);
  const [roomOnLeft, roomOnRight] = [taken.x - view.x, view.x + view.width - taken.x - taken.width];
  const width = Math.max(roomOnLeft, roomOnRight) - 2 * GAP_PX;
  if (width < MIN_STRIP_PX) return;
  const strip = { ...view, x: GAP_PX + (roomOnLeft > roomOnRight ? view.x : taken.x + taken.width), width };
  const whole = mergeBoxes(parts);
  const scale = Math.min(toScreen(whole).width / whole.width, strip.width / whole.width, strip.height / whole.height);
  const pivotOnScreen = toScreen(buildBoxAround(getTokenOrViewSpot(scene, undefined), 0));
  const [from, to] = [getBoxCentre(whole), getBoxCentre(strip)];
  const pivot = { x: from.x - (to.x - pivotOnScreen.x) / scale, y: from.y - (to.y - pivotOnScreen.y) / scale };
  await panTo(scene, pivot, scale);
}

/** Returns a box around a point that is large enough to show what stands there. */
export const getBoxAroundPoint = (scene: Scene, point: Point): Box => buildBoxAround(point, 1.5 * scene.grid.size);

const computeOffsetFromMiddle = (scene: Scene): Point =>
  findOffsetIntoSight(scene, getBoxAroundPoint(scene, getTokenOrViewSpot(scene, undefined))) ?? { x: 0, y: 0 };

/** Pans the map to put a point in the middle of the view, or beside a window that covers the middle. */
export function showOnMap(scene: Scene, { x, y }: Point): Promise<void> {
  const offset = computeOffsetFromMiddle(scene);
  return panTo(scene, { x: x - offset.x, y: y - offset.y });
}

/**
 * Returns the spot at which a Place button puts something that could also be dragged. The spot is at the token if there
 * is one, and otherwise as near to the middle of the view as the windows leave visible.
 */
export function chooseVisibleSpot(scene: Scene, token: TokenDocument | undefined): Spot {
  const spot = getTokenOrViewSpot(scene, token);
  if (token) return spot;
  const offset = computeOffsetFromMiddle(scene);
  const beside = { ...spot, x: spot.x + offset.x, y: spot.y + offset.y };
  return isOnMap(scene, beside) ? beside : spot;
}

/** Encodes a point as the id of a button that pans to it. */
export const toPlaceId = ({ x, y }: Point): string => `${x},${y}`;

export function showPlaceOnMap(scene: Scene, placeId: string): Promise<void> {
  const [x = 0, y = 0] = placeId.split(",").map(Number);
  return showOnMap(scene, { x, y });
}
