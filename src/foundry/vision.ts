// This file asks Foundry what the user can see of the map, given their tokens' vision and the light.
import type { Point } from "../geometry/plane.js";

/** Points this many spaces around a centre are tested too, because a wall hides its own centre. */
const TOLERANCE_SPACES = 0.75;

/** Returns whether the user sees the space around a point. Foundry knows this only for the scene in view. */
export function isSpaceInView(scene: Scene, { x, y }: Point): boolean {
  if (game.user.isGM || !scene.tokenVision) return true;
  const tolerance = TOLERANCE_SPACES * scene.grid.size;
  return canvas.scene === scene && canvas.visibility.testVisibility({ x, y }, { tolerance });
}
