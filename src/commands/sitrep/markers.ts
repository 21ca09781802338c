// These helpers create the tokens that mark objectives, and the deployment zones around them.
import { buildFlagData, hasFlag } from "../../foundry/flags.js";
import { computeTokenCorner, getTokenCentre, listGridDirections } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { asset } from "../../foundry/module.js";
import { toPolygonShape } from "../../foundry/regions.js";
import { buildLevelsData, buildTokenVolumeData, Spot } from "../../foundry/versions.js";
import { deleteExistingDocuments } from "../../foundry/writes.js";
import { offsetPoint } from "../../geometry/plane.js";
import { getDeploymentZoneId, listUsableObjectives, type ObjectiveArt } from "../../state/sitrep/objectives.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";
import { system } from "../../systems/system.js";
import { createDocumentsOrRefuse } from "../command.js";
import { ensureStandInData, OBJECTIVE_SORT } from "../stand-in.js";

export interface Marker {
  id: string;
  name: string;
  art: ObjectiveArt;
  spot: Spot;
  size: number;
}

function buildMarkerData(scene: Scene, { id, name, art, spot, size }: Marker): { _id: string } {
  const sized = { name, width: size, height: size };
  const data = {
    ...sized,
    ...computeTokenCorner(new CONFIG.Token.documentClass({ ...sized, x: 0, y: 0 }, { parent: scene }), spot),
    elevation: spot.elevation,
    sort: OBJECTIVE_SORT,
    ...buildTokenVolumeData(spot.level, size),
    texture: { src: asset(`objective-${art}`) },
    disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL,
    displayName: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
    flags: { ...system.objectiveFlags(), ...buildFlagData({ objective: true, made: FLAG_FORMAT }).flags },
  };
  return { ...data, _id: id };
}

export async function placeMarkers(scene: Scene, markers: Marker[]): Promise<void> {
  const standIn = markers.length > 0 ? await ensureStandInData() : {};
  await createDocumentsOrRefuse(
    scene,
    "Token",
    ...markers.map((marker) => ({ ...buildMarkerData(scene, marker), ...standIn })),
  );
  await deleteOrphanedZones(scene);
}

/**
 * Lists the bearings, in degrees, of a deployment zone's corners. Depending on the grid, the zone is a square, a
 * hexagon or roughly a circle.
 */
function listZoneCornerBearings(scene: Scene): number[] {
  if (scene.grid.isSquare) return [45, 135, 225, 315];
  return scene.grid.isHexagonal ? listGridDirections(scene) : Array.from({ length: 24 }, (_, index) => index * 15);
}

/** Ruling: the allied deployment zone reaches two spaces past the objective. */
export function buildDeploymentZone(scene: Scene, token: TokenDocument, { level }: Spot): { _id: string } {
  const { grid } = scene;
  const centre = getTokenCentre(scene, token);
  const reach = (token.width / 2 + 2) * grid.size;
  const corners = listZoneCornerBearings(scene);
  const data = {
    name: t("Sitrep.zone"),
    color: "#3d8bd4",
    visibility: CONST.REGION_VISIBILITY.ALWAYS,
    shapes: [
      toPolygonShape(
        corners.map((degrees) => offsetPoint(centre, degrees, grid.isSquare ? reach * Math.SQRT2 : reach)),
      ),
    ],
    ...buildLevelsData(level ? [level] : []),
    ...buildFlagData({ zone: FLAG_FORMAT }),
  };
  return { ...data, _id: getDeploymentZoneId(token) };
}

/** Deletes each deployment zone whose objective is gone. */
export function deleteOrphanedZones(scene: Scene): Promise<void> {
  const wanted = listUsableObjectives(scene).map(getDeploymentZoneId);
  const stray = scene.regions.filter((region) => hasFlag(region, "zone") && !wanted.includes(idOf(region)));
  return deleteExistingDocuments(scene, "Region", stray.map(idOf));
}
