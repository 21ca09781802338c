// A wave is a group of enemies that waits hidden. This file finds the waves that are due, and where their tokens
// arrive.
import { computeTokenCorner, isOnMap, listSpacesInBox, listTokenSpaces } from "../../foundry/grid.js";
import { getFloorElevation } from "../../foundry/regions.js";
import { getTokenPlacement, listTokensById } from "../../foundry/tokens.js";
import { findTokenLevel, isOnLevel, listLevelIds, Spot } from "../../foundry/versions.js";
import {
  containsPoint,
  getBoxCentre,
  growBox,
  measureDistance,
  measureDistanceToShape,
  type Point,
} from "../../geometry/plane.js";
import type { Wave } from "../../storage/sitrep/record.js";
import type { SitrepInPlay, Zone } from "./sitrep.js";
import { findCurrentSitrep } from "./sitreps.js";

export const listWaves = (scene: Scene): Wave[] => findCurrentSitrep(scene)?.waves ?? [];

/** Lists the waves whose round has come and that have yet to arrive. */
export const listDueWaves = ({ sitrep, round, state }: SitrepInPlay): Wave[] =>
  sitrep.waves.filter(
    (wave) =>
      !state.outcome && !wave.from && wave.round <= round && listTokensById(sitrep.scene, wave.tokens).length > 0,
  );

/** When a zone is full, the remaining tokens are placed up to this many spaces outside it. */
const OVERFLOW_SPACES = 6;

/**
 * Finds a spot for each token that is wholly inside the zone, on no other token, and nearest to the zone's centre. If
 * there is no such spot, the nearest one with room is used.
 */
export function findArrivalSpots(scene: Scene, zone: Zone, tokens: TokenDocument[]): Map<TokenDocument, Spot> {
  const { size } = scene.grid;
  const { region, outline, bounds } = zone;
  const middle = getBoxCentre(bounds);
  const spaces = listSpacesInBox(scene, growBox(bounds, OVERFLOW_SPACES * size))
    .map((space) => ({
      space,
      gap: measureDistanceToShape(space, outline),
      fromCentre: measureDistance(space, middle),
    }))
    .sort((a, b) => a.gap - b.gap || a.fromCentre - b.fromCentre);
  const [level] = listLevelIds(region);
  const others = scene.tokens.filter((other) => !tokens.includes(other) && isOnLevel(region, findTokenLevel(other)));
  const taken = others.flatMap((other) => listTokenSpaces(scene, other, getTokenPlacement(other)));
  const isFree = (space: Point): boolean =>
    isOnMap(scene, space) && taken.every((other) => measureDistance(other, space) > 0.9 * size);

  const spots = new Map<TokenDocument, Spot>();
  for (const token of tokens.toSorted((a, b) => b.width * b.height - a.width * a.height)) {
    const placement = getTokenPlacement(token);
    const listFilledSpaces = (space: Point): Point[] =>
      listTokenSpaces(scene, token, { ...placement, ...computeTokenCorner(token, space) });
    const fits =
      (mustBeInside: boolean) =>
      ({ space }: { space: Point }): boolean =>
        listFilledSpaces(space).every((filled) => isFree(filled) && (!mustBeInside || containsPoint(outline, filled)));
    const { space = middle } = spaces.find(fits(true)) ?? spaces.find(fits(false)) ?? {};
    taken.push(...listFilledSpaces(space));
    // A flier that waits in the air also arrives in the air.
    const keepsHeight = isOnLevel(region, placement.level) && placement.elevation >= getFloorElevation(region);
    const floor = keepsHeight
      ? { elevation: placement.elevation }
      : { elevation: getFloorElevation(region), ...(level && { level }) };
    spots.set(token, { ...computeTokenCorner(token, space), ...floor });
  }
  return spots;
}
