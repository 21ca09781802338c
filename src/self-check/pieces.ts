// Checks use these helpers to put things on a scratch scene. Positions are given as a column and a row.
import { type Args, send } from "../commands/transport/send.js";
import { readFlag } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { asset } from "../foundry/module.js";
import type { Spot } from "../foundry/versions.js";
import type { Point } from "../geometry/plane.js";
import type { Plan } from "../rules/works/plan.js";
import { expectSoon, requireValue } from "./expect.js";

export const GRID_SIZE = 100;

export const getCellCorner = (column: number, row: number): Point => ({ x: column * GRID_SIZE, y: row * GRID_SIZE });

export const getCellCentre = (column: number, row: number): Point => getCellCorner(column + 0.5, row + 0.5);

export const getCellSpot = (column: number, row: number): Spot => ({ ...getCellCentre(column, row), elevation: 0 });

export const buildRectangleData = (column: number, row: number, columns = 1, rows = 1): object => ({
  shapes: [{ type: "rectangle", ...getCellCorner(column, row), width: columns * GRID_SIZE, height: rows * GRID_SIZE }],
});

/** Creates a friendly token. The token has no actor unless `data` gives it one. */
export async function addToken(scene: Scene, column: number, row: number, data: object = {}): Promise<TokenDocument> {
  const defaults = { name: scene.name, ...getCellCorner(column, row), texture: { src: asset("soldier-pc") } };
  const side = { disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY };
  const [token] = await scene.createEmbeddedDocuments("Token", [{ ...defaults, ...side, ...data }]);
  return requireValue("Token", token);
}

export async function addRegion(scene: Scene, data: object): Promise<RegionDocument> {
  const [region] = await scene.createEmbeddedDocuments("Region", [{ name: scene.name, ...data }]);
  return requireValue("Region", scene.regions.get(region?.id ?? ""));
}

export async function addWall(scene: Scene, from: Point, to: Point, data: object = {}): Promise<WallDocument> {
  const [wall] = await scene.createEmbeddedDocuments("Wall", [{ c: [from.x, from.y, to.x, to.y], ...data }]);
  return requireValue("Wall", wall);
}

export async function addTile(scene: Scene, data: object, options: object = {}): Promise<TileDocument> {
  const defaults = { ...getCellCorner(1, 1), width: GRID_SIZE, height: GRID_SIZE, texture: { src: asset("wire") } };
  const [tile] = await scene.createEmbeddedDocuments("Tile", [{ ...defaults, ...data }], options);
  return requireValue("Tile", scene.tiles.get(tile?.id ?? ""));
}

/** Places a work and returns its id. The work is finished unless `args` says otherwise. */
export function addWork(
  scene: Scene,
  plan: Plan,
  column: number,
  row: number,
  args: Partial<Args<"placeWork">> = {},
): Promise<string> {
  return send(scene, "placeWork", { name: scene.name, plan, spot: getCellSpot(column, row), finished: true, ...args });
}

/** Places an objective with its centre on a point. */
export async function addObjective(scene: Scene, point: Point, size = 1): Promise<TokenDocument> {
  const id = await send(scene, "placeObjective", { name: scene.name, spot: { ...point, elevation: 0 }, size });
  return requireValue("Token", scene.tokens.get(id));
}

export const walkToken = (token: TokenDocument, column: number, row: number): Promise<unknown> =>
  token.move({ ...getCellCorner(column, row), action: "walk" });

/** Lists the elements that match a selector in the stored content of all of a scene's chat cards. */
export function queryCards(scene: Scene, selector: string): Element[] {
  const cards = game.messages.filter((message) => readFlag(message, "card")?.scene === scene.id);
  const page = new DOMParser().parseFromString(cards.map(({ content }) => content).join(""), "text/html");
  return [...page.querySelectorAll(selector)];
}

export async function waitForPlaceable(token: TokenDocument): Promise<foundry.canvas.placeables.Token> {
  await expectSoon(() => ({ drawn: canvas.tokens?.get(idOf(token))?.visible }), { drawn: true });
  return requireValue("canvas.tokens.get", canvas.tokens?.get(idOf(token)));
}

/** Returns the topmost element at a point of the screen, looking through any window or notification. */
export const findElementUnderWindows = ({ x, y }: Point): Element | undefined =>
  document.elementsFromPoint(x, y).find((element) => !element.closest(".application, #notifications"));
