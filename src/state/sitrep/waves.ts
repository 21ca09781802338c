// Enemies who wait hidden, and where they come on.
import { cornerFor, isOnMap, spacesInBox, spacesOf } from "../../foundry/grid.js";
import { floorOf } from "../../foundry/regions.js";
import { placementOf, tokensById } from "../../foundry/tokens.js";
import { isOnLevel, levelOf, levelsOf, Spot } from "../../foundry/versions.js";
import { centreOf, contains, distance, gapTo, grownBy, type Point } from "../../geometry/plane.js";
import type { Wave } from "../../storage/sitrep/record.js";
import type { SitrepInPlay, Zone } from "./sitrep.js";
import { currentSitrep } from "./sitreps.js";

export const wavesOn = (scene: Scene): Wave[] => currentSitrep(scene)?.waves ?? [];

/** Those whose round has come and that have yet to come on. */
export const dueWaves = ({ sitrep, round, state }: SitrepInPlay): Wave[] =>
  sitrep.waves.filter(
    (wave) => !state.outcome && !wave.from && wave.round <= round && tokensById(sitrep.scene, wave.tokens).length > 0,
  );

/** How far outside a full zone the rest are put, in spaces. */
const OVERFLOW = 6;

/** A place for each token: wholly in the zone, nearest its middle and on nobody; or else as near to that as there is room. */
export function placesIn(scene: Scene, zone: Zone, tokens: TokenDocument[]): Map<TokenDocument, Spot> {
  const { size } = scene.grid;
  const { region, outline, bounds } = zone;
  const middle = centreOf(bounds);
  const spaces = spacesInBox(scene, grownBy(bounds, OVERFLOW * size))
    .map((space) => ({ space, gap: gapTo(space, outline), away: distance(space, middle) }))
    .sort((a, b) => a.gap - b.gap || a.away - b.away);
  const [level] = levelsOf(region);
  const others = scene.tokens.filter((other) => !tokens.includes(other) && isOnLevel(region, levelOf(other)));
  const taken = others.flatMap((other) => spacesOf(scene, other, placementOf(other)));
  const isFree = (space: Point): boolean =>
    isOnMap(scene, space) && taken.every((other) => distance(other, space) > 0.9 * size);

  const places = new Map<TokenDocument, Spot>();
  for (const token of tokens.toSorted((a, b) => b.width * b.height - a.width * a.height)) {
    const at = placementOf(token);
    const filledFrom = (space: Point): Point[] => spacesOf(scene, token, { ...at, ...cornerFor(token, space) });
    const fits =
      (inside: boolean) =>
      ({ space }: { space: Point }): boolean =>
        filledFrom(space).every((filled) => isFree(filled) && (!inside || contains(outline, filled)));
    const { space = middle } = spaces.find(fits(true)) ?? spaces.find(fits(false)) ?? {};
    taken.push(...filledFrom(space));
    // A flier that waits in the air comes on in the air.
    const keepsHeight = isOnLevel(region, at.level) && at.elevation >= floorOf(region);
    const floor = keepsHeight ? { elevation: at.elevation } : { elevation: floorOf(region), ...(level && { level }) };
    places.set(token, { ...cornerFor(token, space), ...floor });
  }
  return places;
}
