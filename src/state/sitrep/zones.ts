// This file reads the Regions that are a scene's zones.
import { hasFlag, readFlag } from "../../foundry/flags.js";
import { boxAround, spacesOf } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { outlineOf } from "../../foundry/regions.js";
import { placementOf } from "../../foundry/tokens.js";
import { isOnLevel, playersOwn } from "../../foundry/versions.js";
import { boundsOf, overlaps } from "../../geometry/plane.js";
import type { ZoneRole } from "../../rules/sitrep/presets.js";
import { derived } from "../derived.js";
import { revisionOf } from "../revisions.js";
import type { Zone } from "./sitrep.js";

function read(region: RegionDocument): Zone[] {
  const role = readFlag(region, "role");
  if (!role || playersOwn(region)) return [];
  const outline = outlineOf(region);
  return [{ id: idOf(region), region, role, outline, bounds: boundsOf(outline.flat()) }];
}

export const zonesOf = derived(
  (scene: Scene) => [revisionOf(scene, "regions"), revisionOf(scene, "sceneShape")],
  (scene): Zone[] => scene.regions.contents.flatMap(read),
);

export const zonesFor = (scene: Scene, role: ZoneRole): Zone[] => zonesOf(scene).filter((zone) => zone.role === role);

export const zoneById = (scene: Scene, id: string | null): Zone | undefined =>
  zonesOf(scene).find((zone) => zone.id === id);

/** Ruling: a token is in a zone if the centre of any of its spaces is inside, at any height that the Region reaches. */
export function isInZone(
  scene: Scene,
  { region, bounds }: Zone,
  token: TokenDocument,
  placement = placementOf(token),
): boolean {
  if (!overlaps(bounds, boxAround(scene, placement)) || !isOnLevel(region, placement.level)) return false;
  return spacesOf(scene, token, placement).some(({ x, y }) =>
    region.testPoint({ x, y, elevation: placement.elevation }),
  );
}

export const isMadeZone = ({ region }: Zone): boolean => hasFlag(region, "made");
