// This file finds the part of the scene in which the user could read a badge or a pin.
import type { Box } from "../../geometry/plane.js";

/** A badge's text is about a fifth of a space high, so it is a speck when a space is smaller than this on screen. */
const SMALLEST_READABLE_SPACE_PX = 12;

/** Returns the part of the scene that is on screen, or undefined if the map is zoomed out too far for a badge. */
export function findReadableArea(scene: Scene): Box | undefined {
  const { stage } = canvas;
  if (!stage || stage.scale.x * scene.grid.size < SMALLEST_READABLE_SPACE_PX) return undefined;
  const [width, height] = [window.innerWidth / stage.scale.x, window.innerHeight / stage.scale.x];
  return { x: stage.pivot.x - width / 2, y: stage.pivot.y - height / 2, width, height };
}
