// This file tracks which tokens and works are near each other, so that a move costs the same on a crowded scene as on
// an empty one.
import { boxAround } from "../foundry/grid.js";
import { type Placement, placementOf } from "../foundry/tokens.js";
import { type Box, grownBy, overlaps } from "../geometry/plane.js";
import { derived } from "./derived.js";
import { revisionOf } from "./revisions.js";
import type { Work } from "./works/work.js";
import { worksOf } from "./works/works.js";

/** Returns the token's box grown by one space on each side, because a wall covers the tokens that are next to it. */
export const reachAt = (scene: Scene, placement: Placement): Box =>
  grownBy(boxAround(scene, placement), scene.grid.size);

const reachOf = (scene: Scene, token: TokenDocument): Box => reachAt(scene, placementOf(token));

/**
 * Returns each token's reach box. `worksPassed` updates the cached map one token at a time, so the map is rebuilt only
 * when the scene's shape changes.
 */
const tokenBoxesOn = derived(
  (scene: Scene) => [revisionOf(scene, "sceneShape")],
  (scene) => new Map<TokenDocument, Box>(scene.tokens.map((token) => [token, reachOf(scene, token)])),
);

export function tokensNear({ scene, extent }: Work): TokenDocument[] {
  const near: TokenDocument[] = [];
  tokenBoxesOn(scene).forEach((box, token) => overlaps(extent, box) && near.push(token));
  return near;
}

export function worksNear(token: TokenDocument): Work[] {
  if (!token.parent) return [];
  const box = reachOf(token.parent, token);
  return worksOf(token.parent).filter(({ extent }) => overlaps(extent, box));
}

/**
 * Records a token's current position, and returns the works that it is or was near. If no earlier position was
 * recorded, all works are returned.
 */
export function worksPassed(scene: Scene, token: TokenDocument, isOnScene: boolean): Work[] {
  const tokenBoxes = tokenBoxesOn.peek(scene);
  const before = tokenBoxes?.get(token);
  const after = reachOf(scene, token);
  if (isOnScene) tokenBoxes?.set(token, after);
  else tokenBoxes?.delete(token);
  return worksOf(scene).filter(({ extent }) => !before || overlaps(extent, before) || overlaps(extent, after));
}
