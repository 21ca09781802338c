// What this user is looking at. Commands never ask: they are told their scene.
import { refuse } from "../../commands/refusal.js";
import { middleOf, sceneCentre } from "../../foundry/grid.js";
import { placementOf } from "../../foundry/tokens.js";
import { viewedSpot, type Spot } from "../../foundry/versions.js";
import type { Point } from "../../geometry/plane.js";

/** With the canvas switched off, the active scene. */
export const viewedScene = (): Scene | undefined => canvas.scene ?? game.scenes.active;

export const needViewedScene = (): Scene => viewedScene() ?? refuse("no-scene");

export const isDrawn = (scene: Scene): boolean => canvas.ready && canvas.scene === scene;

export const selectedTokens = (scene: Scene): TokenDocument[] =>
  isDrawn(scene) ? (canvas.tokens?.controlled ?? []).map((token) => token.document) : [];

export const targetedTokens = (scene: Scene): TokenDocument[] =>
  [...game.user.targets].map((token) => token.document).filter((token) => token.parent === scene);

/** Where a button puts what would otherwise be dragged: at the token, or else in the middle of the view. */
export function chosenSpot(scene: Scene, token: TokenDocument | undefined): Spot {
  if (token) return { ...viewedSpot(middleOf(scene, token)), elevation: placementOf(token).elevation };
  const pivot = isDrawn(scene) ? canvas.stage?.pivot : undefined;
  return pivot ? viewedSpot(pivot) : { ...sceneCentre(scene), elevation: 0 };
}

export async function panTo(scene: Scene, { x, y }: Point): Promise<void> {
  if (!isDrawn(scene)) refuse("other-scene", { scene: scene.name });
  await canvas.animatePan({ x, y });
}
