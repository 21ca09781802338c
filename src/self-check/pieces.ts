// Checks use these helpers to put things on a scratch scene. Positions are given as a column and a row.
import { type Args, send } from "../commands/transport/send.js";
import { readFlag } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { asset } from "../foundry/module.js";
import type { Spot } from "../foundry/versions.js";
import type { Point } from "../geometry/plane.js";
import type { Plan } from "../rules/works/plan.js";
import { expectSoon, need } from "./expect.js";

export const SIZE = 100;

export const corner = (column: number, row: number): Point => ({ x: column * SIZE, y: row * SIZE });

export const middle = (column: number, row: number): Point => corner(column + 0.5, row + 0.5);

export const spotAt = (column: number, row: number): Spot => ({ ...middle(column, row), elevation: 0 });

export const rectangle = (column: number, row: number, columns = 1, rows = 1): object => ({
  shapes: [{ type: "rectangle", ...corner(column, row), width: columns * SIZE, height: rows * SIZE }],
});

/** Creates a friendly token. The token has no actor unless `data` gives it one. */
export async function addToken(scene: Scene, column: number, row: number, data: object = {}): Promise<TokenDocument> {
  const defaults = { name: scene.name, ...corner(column, row), texture: { src: asset("soldier-pc") } };
  const side = { disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY };
  const [token] = await scene.createEmbeddedDocuments("Token", [{ ...defaults, ...side, ...data }]);
  return need("Token", token);
}

export async function addRegion(scene: Scene, data: object): Promise<RegionDocument> {
  const [region] = await scene.createEmbeddedDocuments("Region", [{ name: scene.name, ...data }]);
  return need("Region", scene.regions.get(region?.id ?? ""));
}

export async function addWall(scene: Scene, from: Point, to: Point, data: object = {}): Promise<WallDocument> {
  const [wall] = await scene.createEmbeddedDocuments("Wall", [{ c: [from.x, from.y, to.x, to.y], ...data }]);
  return need("Wall", wall);
}

export async function addTile(scene: Scene, data: object, options: object = {}): Promise<TileDocument> {
  const defaults = { ...corner(1, 1), width: SIZE, height: SIZE, texture: { src: asset("wire") } };
  const [tile] = await scene.createEmbeddedDocuments("Tile", [{ ...defaults, ...data }], options);
  return need("Tile", scene.tiles.get(tile?.id ?? ""));
}

/** Places a work and returns its id. The work is finished unless `args` says otherwise. */
export function addWork(
  scene: Scene,
  plan: Plan,
  column: number,
  row: number,
  args: Partial<Args<"placeWork">> = {},
): Promise<string> {
  return send(scene, "placeWork", { name: scene.name, plan, spot: spotAt(column, row), finished: true, ...args });
}

/** Places an objective with its centre on a point. */
export async function addObjective(scene: Scene, point: Point, size = 1): Promise<TokenDocument> {
  const id = await send(scene, "placeObjective", { name: scene.name, spot: { ...point, elevation: 0 }, size });
  return need("Token", scene.tokens.get(id));
}

export const walk = (token: TokenDocument, column: number, row: number): Promise<unknown> =>
  token.move({ ...corner(column, row), action: "walk" });

/** Lists the elements that match a selector in the stored content of all of a scene's chat cards. */
export function cardsOn(scene: Scene, selector: string): Element[] {
  const cards = game.messages.filter((message) => readFlag(message, "card")?.scene === scene.id);
  const page = new DOMParser().parseFromString(cards.map(({ content }) => content).join(""), "text/html");
  return [...page.querySelectorAll(selector)];
}

export async function placeableOf(token: TokenDocument): Promise<foundry.canvas.placeables.Token> {
  await expectSoon(() => ({ drawn: canvas.tokens?.get(idOf(token))?.visible }), { drawn: true });
  return need("canvas.tokens.get", canvas.tokens?.get(idOf(token)));
}
