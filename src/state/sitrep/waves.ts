// A wave is a group of enemies that waits hidden. This file finds the waves that are due, and where their tokens
// arrive.
import { cornerFor, isOnMap, spacesInBox, spacesOf } from "../../foundry/grid.js";
import { floorOf } from "../../foundry/regions.js";
import { placementOf, tokensById } from "../../foundry/tokens.js";
import { isOnLevel, levelOf, levelsOf, Spot } from "../../foundry/versions.js";
import { centreOf, contains, distance, gapTo, grownBy, type Point } from "../../geometry/plane.js";
import type { Wave } from "../../storage/sitrep/record.js";
import type { SitrepInPlay, Zone } from "./sitrep.js";
import { currentSitrep } from "./sitreps.js";

export const wavesOn = (scene: Scene): Wave[] => currentSitrep(scene)?.waves ?? [];

/** Lists the waves whose round has come and that have yet to arrive. */
export const dueWaves = ({ sitrep, round, state }: SitrepInPlay): Wave[] =>
  sitrep.waves.filter(
    (wave) => !state.outcome && !wave.from && wave.round <= round && tokensById(sitrep.scene, wave.tokens).length > 0,
  );

/** When a zone is full, the remaining tokens are placed up to this many spaces outside it. */
const OVERFLOW = 6;

/**
 * Finds a spot for each token that is wholly inside the zone, on no other token, and nearest to the zone's centre. If
 * there is no such spot, the nearest one with room is used.
 */
export function placesIn(scene: Scene, zone: Zone, tokens: TokenDocument[]): Map<TokenDocument, Spot> {
  const { size } = scene.grid;
  const { region, outline, bounds } = zone;
  const middle = centreOf(bounds);
  const spaces = spacesInBox(scene, grownBy(bounds, OVERFLOW * size))
    .map((space) => ({ space, gap: gapTo(space, outline), fromCentre: distance(space, middle) }))
    .sort((a, b) => a.gap - b.gap || a.fromCentre - b.fromCentre);
  const [level] = levelsOf(region);
  const others = scene.tokens.filter((other) => !tokens.includes(other) && isOnLevel(region, levelOf(other)));
  const taken = others.flatMap((other) => spacesOf(scene, other, placementOf(other)));
  const isFree = (space: Point): boolean =>
    isOnMap(scene, space) && taken.every((other) => distance(other, space) > 0.9 * size);

  const spots = new Map<TokenDocument, Spot>();
  for (const token of tokens.toSorted((a, b) => b.width * b.height - a.width * a.height)) {
    const placement = placementOf(token);
    const listFilledSpaces = (space: Point): Point[] =>
      spacesOf(scene, token, { ...placement, ...cornerFor(token, space) });
    const fits =
      (mustBeInside: boolean) =>
      ({ space }: { space: Point }): boolean =>
        listFilledSpaces(space).every((filled) => isFree(filled) && (!mustBeInside || contains(outline, filled)));
    const { space = middle } = spaces.find(fits(true)) ?? spaces.find(fits(false)) ?? {};
    taken.push(...listFilledSpaces(space));
    // A flier that waits in the air also arrives in the air.
    const keepsHeight = isOnLevel(region, placement.level) && placement.elevation >= floorOf(region);
    const floor = keepsHeight
      ? { elevation: placement.elevation }
      : { elevation: floorOf(region), ...(level && { level }) };
    spots.set(token, { ...cornerFor(token, space), ...floor });
  }
  return spots;
}
