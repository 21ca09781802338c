// This file moves tokens on Dig In's behalf. No wall or creature stops these moves.
import type { Point } from "../geometry/plane.js";
import { idOf } from "./ids.js";
import { buildTabSignature } from "./tab.js";
import { getTokenPlacement } from "./tokens.js";
import type { Spot } from "./versions.js";

const UNCONSTRAINED = { constrainOptions: { ignoreWalls: true, ignoreTokens: true } };

/** Moves a token without crossing the ground in between, where a wall, or in dnd5e a creature, would stop it. */
export function displaceToken(token: TokenDocument, to: Point & Partial<Spot>, options?: object): Promise<unknown> {
  const unconstrained: object = { ...options, ...UNCONSTRAINED };
  return token.move({ ...to, x: Math.round(to.x), y: Math.round(to.y), action: "displace" }, unconstrained);
}

/** Displaces any number of tokens in one write. The write is signed as Dig In's own, so that it sets off no trap. */
export async function displaceTokens(scene: Scene, places: (readonly [TokenDocument, Spot])[]): Promise<void> {
  if (places.length === 0) return;
  const moves = places.map(([token, spot]) => ({
    _id: idOf(token),
    to: { ...spot, x: Math.round(spot.x), y: Math.round(spot.y) },
  }));
  const movement = Object.fromEntries(
    moves.map(({ _id, to }) => [
      _id,
      { waypoints: [{ ...to, action: "displace" }], ...UNCONSTRAINED, showRuler: false, autoRotate: false },
    ]),
  );
  const options: object = { ...buildTabSignature(scene), animate: false, movement };
  await scene.updateEmbeddedDocuments(
    "Token",
    moves.map(({ _id, to }) => ({ _id, ...to })),
    options,
  );
}

/** Moves a token straight up or down. The move is a climb, because dnd5e 6 marks any other as ending in a fall. */
export function climbToElevation(scene: Scene, token: TokenDocument, elevation: number): Promise<unknown> {
  const { x, y } = getTokenPlacement(token);
  const options: object = { ...buildTabSignature(scene), ...UNCONSTRAINED };
  return token.move({ x, y, elevation, action: "climb" }, options);
}

/**
 * Puts a token back where a trap or a barrier stopped it. The move is signed as Dig In's own, so that it meets no trap
 * on the way back.
 */
export const putTokenBack = (scene: Scene, token: TokenDocument, stop: Spot): Promise<unknown> =>
  displaceToken(token, stop, buildTabSignature(scene));
