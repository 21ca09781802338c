// What this user is looking at. Commands never ask: they are told their scene.
import { refuse } from "../../commands/refusal.js";
import { isOnMap, middleOf, sceneCentre } from "../../foundry/grid.js";
import { placementOf } from "../../foundry/tokens.js";
import { viewedSpot, type Spot } from "../../foundry/versions.js";
import { around, distance, sharedArea, type Box, type Point } from "../../geometry/plane.js";
import { seesToken } from "../../state/seen/tokens.js";

/** With the canvas switched off, the active scene. */
export const viewedScene = (): Scene | undefined => canvas.scene ?? game.scenes.active;

export const needViewedScene = (): Scene => viewedScene() ?? refuse("no-scene");

export const isDrawn = (scene: Scene): boolean => canvas.ready && canvas.scene === scene;

export const selectedTokens = (scene: Scene): TokenDocument[] =>
  isDrawn(scene) ? (canvas.tokens?.controlled ?? []).map((token) => token.document) : [];

export const targetedTokens = (scene: Scene): TokenDocument[] =>
  [...game.user.targets].map((token) => token.document).filter((token) => token.parent === scene && seesToken(token));

/** At the token, or else in the middle of the view. */
export function chosenSpot(scene: Scene, token: TokenDocument | undefined): Spot {
  if (token) return { ...viewedSpot(middleOf(scene, token)), elevation: placementOf(token).elevation };
  const pivot = isDrawn(scene) ? canvas.stage?.pivot : undefined;
  return pivot ? viewedSpot(pivot) : { ...sceneCentre(scene), elevation: 0 };
}

export async function panTo(scene: Scene, { x, y }: Point): Promise<void> {
  if (!isDrawn(scene)) refuse("other-scene", { scene: scene.name });
  await canvas.animatePan({ x, y });
}

/** How far from where it was asked for a button may put something, in spaces. */
const FARTHEST = 12;

/** The nearest spot at which something would lie on nothing that is `taken`; or the same one, if there is none. */
export function freeSpot(scene: Scene, spot: Spot, boxAt: (spot: Spot) => Box, taken: Box[]): Spot {
  const { size } = scene.grid;
  const steps = Array.from({ length: 2 * FARTHEST + 1 }, (_, at) => (at - FARTHEST) * size);
  const spots = steps.flatMap((dx) => steps.map((dy) => ({ ...spot, x: spot.x + dx, y: spot.y + dy })));
  // The bounds of neighbouring hexes overlap a little.
  const isFree = (box: Box): boolean => taken.every((other) => sharedArea(box, other) < size ** 2 / 4);
  const nearestFirst = spots.sort((a, b) => distance(a, spot) - distance(b, spot));
  return nearestFirst.find((one) => (one === nearestFirst[0] || isOnMap(scene, one)) && isFree(boxAt(one))) ?? spot;
}

export const boxOfToken = (scene: Scene, token: TokenDocument): Box =>
  around(middleOf(scene, token), (token.width * scene.grid.size) / 2);

/** The HTML that Foundry keeps in step with the map, laid out in scene pixels. */
export const mapLayer = (): Element | null =>
  document.querySelector("#hud #measurement") ?? document.querySelector("#hud");
