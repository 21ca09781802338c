// This file reads the Regions that are a scene's zones.
import { hasFlag, readFlag } from "../../foundry/flags.js";
import { computeTokenBox, listTokenSpaces } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { getRegionOutline } from "../../foundry/regions.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { isOnLevel, isRegionPlayerOwned } from "../../foundry/versions.js";
import { computeBounds, overlaps } from "../../geometry/plane.js";
import type { ZoneRole } from "../../rules/sitrep/presets.js";
import { derived } from "../derived.js";
import { getRevision } from "../revisions.js";
import type { Zone } from "./sitrep.js";

function readZone(region: RegionDocument): Zone[] {
  const role = readFlag(region, "role");
  if (!role || isRegionPlayerOwned(region)) return [];
  const outline = getRegionOutline(region);
  return [{ id: idOf(region), region, role, outline, bounds: computeBounds(outline.flat()) }];
}

export const listZones = derived(
  (scene: Scene) => [getRevision(scene, "regions"), getRevision(scene, "sceneShape")],
  (scene): Zone[] => scene.regions.contents.flatMap(readZone),
);

export const listZonesWithRole = (scene: Scene, role: ZoneRole): Zone[] =>
  listZones(scene).filter((zone) => zone.role === role);

export const findZone = (scene: Scene, id: string | null): Zone | undefined =>
  listZones(scene).find((zone) => zone.id === id);

/** Ruling: a token is in a zone if the centre of any of its spaces is inside, at any height that the Region reaches. */
export function isInZone(
  scene: Scene,
  { region, bounds }: Zone,
  token: TokenDocument,
  placement = getTokenPlacement(token),
): boolean {
  if (!overlaps(bounds, computeTokenBox(scene, placement)) || !isOnLevel(region, placement.level)) return false;
  return listTokenSpaces(scene, token, placement).some(({ x, y }) =>
    region.testPoint({ x, y, elevation: placement.elevation }),
  );
}

export const isGeneratedZone = ({ region }: Zone): boolean => hasFlag(region, "made");
