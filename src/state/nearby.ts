// Which tokens and works are near each other, so that a move costs the same on a crowded scene as on an empty one.
import { boxAround } from "../foundry/grid.js";
import { type Placement, placementOf } from "../foundry/tokens.js";
import { type Box, grownBy, overlaps } from "../geometry/plane.js";
import { derived } from "./derived.js";
import { revisionOf } from "./revisions.js";
import type { Work } from "./works/work.js";
import { worksOf } from "./works/works.js";

/** A space wider than the token on each side, as a wall covers those who are next to it. */
export const reachAt = (scene: Scene, at: Placement): Box => grownBy(boxAround(scene, at), scene.grid.size);

const reachOf = (scene: Scene, token: TokenDocument): Box => reachAt(scene, placementOf(token));

/** Each token's reach. `worksPassed` updates the map one token at a time, so only a change of shape rebuilds it. */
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

/** Notes where a token now is, and gives the works that it is or was near. With no earlier note, it gives all. */
export function worksPassed(scene: Scene, token: TokenDocument, isOnScene: boolean): Work[] {
  const tokenBoxes = tokenBoxesOn.peek(scene);
  const before = tokenBoxes?.get(token);
  const now = reachOf(scene, token);
  if (isOnScene) tokenBoxes?.set(token, now);
  else tokenBoxes?.delete(token);
  return worksOf(scene).filter(({ extent }) => !before || overlaps(extent, before) || overlaps(extent, now));
}
