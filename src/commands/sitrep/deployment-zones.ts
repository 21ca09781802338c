// These functions build the allied deployment zone around an objective, and delete it once the objective is gone.
import { buildFlagData, hasFlag } from "../../foundry/flags.js";
import { listGridDirections } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { toPolygonShape } from "../../foundry/regions.js";
import { buildLevelsData, type Spot } from "../../foundry/versions.js";
import { deleteExistingDocuments } from "../../foundry/writes.js";
import { offsetPoint, type Point } from "../../geometry/plane.js";
import { getDeploymentZoneId, listUsableObjectives } from "../../state/sitrep/objectives.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";
import { ZONE_COLOURS } from "./zone-data.js";

/**
 * Lists the bearings, in degrees, of a deployment zone's corners. Depending on the grid, the zone is a square, a
 * hexagon or roughly a circle.
 */
function listZoneCornerBearings(scene: Scene): number[] {
  if (scene.grid.isSquare) return [45, 135, 225, 315];
  return scene.grid.isHexagonal ? listGridDirections(scene) : Array.from({ length: 24 }, (_, index) => index * 15);
}

/** Ruling: the allied deployment zone reaches two spaces past the objective. */
export function buildDeploymentZone(
  scene: Scene,
  marker: { id: string; size: number; spot: Spot },
  centre: Point,
): { _id: string } {
  const { grid } = scene;
  const { level } = marker.spot;
  const reach = (marker.size / 2 + 2) * grid.size;
  const corners = listZoneCornerBearings(scene);
  const data = {
    name: t("Sitrep.zone"),
    color: ZONE_COLOURS.allies,
    visibility: CONST.REGION_VISIBILITY.ALWAYS,
    shapes: [
      toPolygonShape(
        corners.map((degrees) => offsetPoint(centre, degrees, grid.isSquare ? reach * Math.SQRT2 : reach)),
      ),
    ],
    ...buildLevelsData(level ? [level] : []),
    ...buildFlagData({ zone: FLAG_FORMAT }),
  };
  return { ...data, _id: getDeploymentZoneId(marker) };
}

/** Deletes each deployment zone whose objective is gone. */
export function deleteOrphanedZones(scene: Scene): Promise<void> {
  const wanted = listUsableObjectives(scene).map(getDeploymentZoneId);
  const stray = scene.regions.filter((region) => hasFlag(region, "zone") && !wanted.includes(idOf(region)));
  return deleteExistingDocuments(scene, "Region", stray.map(idOf));
}
