// This file tracks which tokens and works are near each other, so that a move costs the same on a crowded scene as on
// an empty one.
import { computeTokenBox } from "../foundry/grid.js";
import { getTokenPlacement, type Placement } from "../foundry/tokens.js";
import { type Box, growBox, overlaps } from "../geometry/plane.js";
import { derived } from "./derived.js";
import { getRevision } from "./revisions.js";
import type { Work } from "./works/work.js";
import { listWorks } from "./works/works.js";

/** Returns the token's box grown by one space on each side, because a wall covers the tokens that are next to it. */
export const computeReachBox = (scene: Scene, placement: Placement): Box =>
  growBox(computeTokenBox(scene, placement), scene.grid.size);

const getTokenReachBox = (scene: Scene, token: TokenDocument): Box => computeReachBox(scene, getTokenPlacement(token));

/**
 * Returns each token's reach box. `updateNearbyWorks` updates the cached map one token at a time, so the map is rebuilt
 * only when the scene's shape changes.
 */
const getTokenReachBoxes = derived(
  (scene: Scene) => [getRevision(scene, "sceneShape")],
  (scene) => new Map<TokenDocument, Box>(scene.tokens.map((token) => [token, getTokenReachBox(scene, token)])),
);

/** Lists the tokens that are in a box or next to it. */
export function listTokensNearBox(scene: Scene, box: Box): TokenDocument[] {
  const near: TokenDocument[] = [];
  getTokenReachBoxes(scene).forEach((reach, token) => overlaps(box, reach) && near.push(token));
  return near;
}

export const listTokensNear = ({ scene, extent }: Work): TokenDocument[] => listTokensNearBox(scene, extent);

export function listWorksNear(token: TokenDocument): Work[] {
  if (!token.parent) return [];
  const box = getTokenReachBox(token.parent, token);
  return listWorks(token.parent).filter(({ extent }) => overlaps(extent, box));
}

/**
 * Records a token's current position, and returns the works that it is or was near. If no earlier position was
 * recorded, all works are returned.
 */
export function updateNearbyWorks(scene: Scene, token: TokenDocument, isOnScene: boolean): Work[] {
  const tokenBoxes = getTokenReachBoxes.peek(scene);
  const before = tokenBoxes?.get(token);
  const after = getTokenReachBox(scene, token);
  if (isOnScene) tokenBoxes?.set(token, after);
  else tokenBoxes?.delete(token);
  return listWorks(scene).filter(({ extent }) => !before || overlaps(extent, before) || overlaps(extent, after));
}
