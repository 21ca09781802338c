// This file reads what this user is looking at. Commands never use it, because each command is told its scene.
import { refuse } from "../../commands/refusal.js";
import { getSceneCentre, getTokenCentre } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { type Spot, toViewedSpot } from "../../foundry/versions.js";
import { type Box, buildBoxAround, computeBounds, getBoxCentre, type Point } from "../../geometry/plane.js";
import { seesToken } from "../../state/seen/tokens.js";

/** Returns the scene that the user is viewing, or the active scene if the canvas is switched off. */
export const findViewedScene = (): Scene | undefined => canvas.scene ?? game.scenes.active;

export const requireViewedScene = (): Scene => findViewedScene() ?? refuse("no-scene");

export const isSceneDrawn = (scene: Scene): boolean => canvas.ready && canvas.scene === scene;

export const listSelectedTokens = (scene: Scene): TokenDocument[] =>
  isSceneDrawn(scene) ? (canvas.tokens?.controlled ?? []).map((token) => token.document) : [];

export function requireSelectedTokenIds(scene: Scene): string[] {
  const ids = listSelectedTokens(scene).map(idOf);
  return ids.length > 0 ? ids : refuse("none-selected");
}

/** Selects these tokens and no others. A token on a level that is not in view cannot be selected. */
export function selectTokens(scene: Scene, tokens: TokenDocument[]): void {
  if (!isSceneDrawn(scene)) refuse("other-scene", { scene: scene.name });
  canvas.tokens?.activate();
  canvas.tokens?.releaseAll();
  for (const token of tokens) token.object?.control({ releaseOthers: false });
}

export const listTargetedTokens = (scene: Scene): TokenDocument[] =>
  [...game.user.targets].map((token) => token.document).filter((token) => token.parent === scene && seesToken(token));

/** Returns the spot at the token's centre, or the middle of the view if there is no token. */
export function getTokenOrViewSpot(scene: Scene, token: TokenDocument | undefined): Spot {
  if (token) return { ...toViewedSpot(getTokenCentre(scene, token)), elevation: getTokenPlacement(token).elevation };
  const pivot = isSceneDrawn(scene) ? canvas.stage?.pivot : undefined;
  return pivot ? toViewedSpot(pivot) : { ...getSceneCentre(scene), elevation: 0 };
}

export async function panTo(scene: Scene, { x, y }: Point, scale?: number): Promise<void> {
  if (!isSceneDrawn(scene)) refuse("other-scene", { scene: scene.name });
  await canvas.animatePan({ x, y, ...(scale && { scale }) });
}

export const computeMiddleOfTokens = (scene: Scene, tokens: TokenDocument[]): Point =>
  getBoxCentre(computeBounds(tokens.map((token) => getTokenCentre(scene, token))));

export const getTokenBox = (scene: Scene, token: TokenDocument): Box =>
  buildBoxAround(getTokenCentre(scene, token), (token.width * scene.grid.size) / 2);

/** Returns the HTML layer that Foundry keeps aligned with the map. Its contents are laid out in scene pixels. */
export const findMapLayer = (): Element | null =>
  document.querySelector("#hud #measurement") ?? document.querySelector("#hud");
