// This file decides where there is room for a token that Dig In puts on the map.
import { computeTokenCorner, isOnMap, listTokenSpaces } from "../../foundry/grid.js";
import { isSameLevel, mayBeOnLevel } from "../../foundry/levels.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { findTokenLevel } from "../../foundry/versions.js";
import { measureDistance, type Point } from "../../geometry/plane.js";
import { isWall } from "../../rules/works/plan.js";
import { listSections } from "../fighting/sections.js";
import { listWorks } from "../works/works.js";
import { SURROUNDING_OFFSETS } from "./blocks.js";

/** Two centres are in the same place if they are no more than this many spaces apart. */
const OVERLAP_SPACES = 0.9;

/** This class indexes the taken spaces by where they lie, so that a test costs the same however many there are. */
export class TakenSpaces {
  readonly #byCell = new Map<string, Point[]>();

  constructor(readonly scene: Scene) {}

  #getCellKey({ x, y }: Point, columns = 0, rows = 0): string {
    const { size } = this.scene.grid;
    return [Math.floor(x / size) + columns, Math.floor(y / size) + rows].join();
  }

  add(spaces: Point[]): void {
    for (const space of spaces)
      this.#byCell.set(this.#getCellKey(space), [...(this.#byCell.get(this.#getCellKey(space)) ?? []), space]);
  }

  #isTaken(space: Point): boolean {
    const overlapsSpace = (other: Point): boolean =>
      measureDistance(other, space) <= OVERLAP_SPACES * this.scene.grid.size;
    return SURROUNDING_OFFSETS.some(({ columns, rows }) =>
      this.#byCell.get(this.#getCellKey(space, columns, rows))?.some(overlapsSpace),
    );
  }

  /** Returns whether all the spaces are on the map, and none of them is taken. */
  areFree(spaces: Point[]): boolean {
    return spaces.every((space) => isOnMap(this.scene, space) && !this.#isTaken(space));
  }
}

/**
 * Finds the spaces of a level that hold a wall work, or a token other than those that are `ignored`. Height does not
 * matter, because everything on one level is drawn on the same map, where one token would hide another.
 */
export function findTakenSpaces(scene: Scene, level: string | undefined, ignored: TokenDocument[]): TakenSpaces {
  const ignoredSet = new Set(ignored);
  const tokens = scene.tokens.filter((token) => !ignoredSet.has(token) && isSameLevel(findTokenLevel(token), level));
  const walls = listWorks(scene).filter(({ plan, region }) => isWall(plan) && mayBeOnLevel(region, level));
  const taken = new TakenSpaces(scene);
  taken.add(tokens.flatMap((token) => listTokenSpaces(scene, token, getTokenPlacement(token))));
  taken.add(walls.flatMap(listSections).filter(({ state }) => state !== "fallen"));
  return taken;
}

/** Lists the spaces that a token would fill if it were centred on a point. */
export const listSpacesFilledAt = (scene: Scene, token: TokenDocument, centre: Point): Point[] =>
  listTokenSpaces(scene, token, { ...getTokenPlacement(token), ...computeTokenCorner(token, centre) });
