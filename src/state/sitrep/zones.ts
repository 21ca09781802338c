// The Regions that are a scene's zones.
import { flagsOf } from "../../foundry/flags.js";
import { boxAround, spacesOf } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { outlineOf } from "../../foundry/regions.js";
import { placementOf } from "../../foundry/tokens.js";
import { isOnLevel, playersOwn } from "../../foundry/versions.js";
import { boundsOf, overlaps } from "../../geometry/plane.js";
import { ZONE_ROLES, type ZoneRole } from "../../rules/sitrep/presets.js";
import { cacheOf } from "../cache.js";
import type { Zone } from "./sitrep.js";

function read(region: RegionDocument): Zone[] {
  const role = ZONE_ROLES.find((one) => one === flagsOf(region).role);
  if (!role || playersOwn(region)) return [];
  const outline = outlineOf(region);
  return [{ id: idOf(region), region, role, outline, bounds: boundsOf(outline.flat()) }];
}

export function zonesOf(scene: Scene): Zone[] {
  const cache = cacheOf(scene);
  cache.zones ??= scene.regions.contents.flatMap(read);
  return cache.zones;
}

export const zonesFor = (scene: Scene, role: ZoneRole): Zone[] => zonesOf(scene).filter((zone) => zone.role === role);

export const zoneById = (scene: Scene, id: string | null): Zone | undefined =>
  zonesOf(scene).find((zone) => zone.id === id);

/** Ruling: a token is in a zone if the centre of any of its spaces is, at any height that the Region reaches. */
export function isInZone(
  scene: Scene,
  { region, bounds }: Zone,
  token: TokenDocument,
  at = placementOf(token),
): boolean {
  if (!overlaps(bounds, boxAround(scene, at)) || !isOnLevel(region, at.level)) return false;
  return spacesOf(scene, token, at).some(({ x, y }) => region.testPoint({ x, y, elevation: at.elevation }));
}

export const isMadeZone = ({ region }: Zone): boolean => !!flagsOf(region).made;
