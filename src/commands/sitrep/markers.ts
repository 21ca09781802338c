// These helpers create the tokens that mark objectives, and the deployment zones around them.
import { buildFlagData, hasFlag } from "../../foundry/flags.js";
import { computeTokenCorner, getTokenCentre, listGridDirections } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { asset } from "../../foundry/module.js";
import { toPolygonShape } from "../../foundry/regions.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { buildLevelsData, buildTokenVolumeData, type Spot } from "../../foundry/versions.js";
import { createMissingDocuments, deleteExistingDocuments } from "../../foundry/writes.js";
import { offsetPoint, type Point } from "../../geometry/plane.js";
import type { ObjectiveArt } from "../../rules/sitrep/markers.js";
import { getDeploymentZoneId, listUsableObjectives } from "../../state/sitrep/objectives.js";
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
  /** If this is true, the marker gets an allied deployment zone around it. */
  hasZone?: boolean;
  hidden?: boolean;
  /** If this is given, the marker has this actor and this picture, and not the stand-in and Dig In's art. */
  actorData?: { actorId: string; actorLink: false; texture: { src: string | null } };
}

/** Returns a token of the marker's size at the marker's place, which is not stored and serves only for measuring. */
function createUnsavedToken(scene: Scene, { name, size, spot }: Marker): TokenDocument {
  const createAt = (corner: Point): TokenDocument =>
    new CONFIG.Token.documentClass({ name, width: size, height: size, ...corner }, { parent: scene });
  return createAt(computeTokenCorner(createAt({ x: 0, y: 0 }), spot));
}

function buildMarkerData(scene: Scene, marker: Marker): { _id: string } {
  const { id, name, art, spot, size } = marker;
  const { x, y } = getTokenPlacement(createUnsavedToken(scene, marker));
  const data = {
    name,
    width: size,
    height: size,
    x,
    y,
    elevation: spot.elevation,
    sort: OBJECTIVE_SORT,
    hidden: !!marker.hidden,
    ...buildTokenVolumeData(spot.level, size),
    texture: { src: asset(`objective-${art}`) },
    disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL,
    displayName: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
    flags: { ...system.objectiveFlags(), ...buildFlagData({ objective: true, made: FLAG_FORMAT }).flags },
  };
  return { ...data, _id: id };
}

/** Creates the markers last, so that an interrupted command leaves nothing that a second attempt would duplicate. */
export async function placeMarkers(scene: Scene, markers: Marker[]): Promise<void> {
  const standIn = markers.some(({ actorData }) => !actorData) ? await ensureStandInData() : {};
  await deleteOrphanedZones(scene);
  const zones = markers.filter(({ hasZone }) => hasZone).map((marker) => buildDeploymentZone(scene, marker));
  await createMissingDocuments(scene, "Region", zones);
  await createDocumentsOrRefuse(
    scene,
    "Token",
    ...markers.map((marker) => ({ ...buildMarkerData(scene, marker), ...(marker.actorData ?? standIn) })),
  );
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
function buildDeploymentZone(scene: Scene, marker: Marker): { _id: string } {
  const { grid } = scene;
  const { level } = marker.spot;
  const centre = getTokenCentre(scene, createUnsavedToken(scene, marker));
  const reach = (marker.size / 2 + 2) * grid.size;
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
  return { ...data, _id: getDeploymentZoneId(marker) };
}

/** Deletes each deployment zone whose objective is gone. */
export function deleteOrphanedZones(scene: Scene): Promise<void> {
  const wanted = listUsableObjectives(scene).map(getDeploymentZoneId);
  const stray = scene.regions.filter((region) => hasFlag(region, "zone") && !wanted.includes(idOf(region)));
  return deleteExistingDocuments(scene, "Region", stray.map(idOf));
}
