// These helpers create the tokens that mark objectives, and the deployment zones around them.
import { flagged, hasFlag } from "../../foundry/flags.js";
import { cornerFor, directionsOf, middleOf } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { asset } from "../../foundry/module.js";
import { polygon } from "../../foundry/regions.js";
import { onLevels, Spot, tokenVolume } from "../../foundry/versions.js";
import { deletePresent } from "../../foundry/writes.js";
import { stepFrom } from "../../geometry/plane.js";
import { type ObjectiveArt, usableObjectives, zoneIdOf } from "../../state/sitrep/objectives.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";
import { system } from "../../systems/system.js";
import { needCreated } from "../command.js";
import { OBJECTIVE_SORT, withStandIn } from "../stand-in.js";

export interface Marker {
  id: string;
  name: string;
  art: ObjectiveArt;
  spot: Spot;
  size: number;
}

function markerData(scene: Scene, { id, name, art, spot, size }: Marker): { _id: string } {
  const sized = { name, width: size, height: size };
  const data = {
    ...sized,
    ...cornerFor(new CONFIG.Token.documentClass({ ...sized, x: 0, y: 0 }, { parent: scene }), spot),
    elevation: spot.elevation,
    sort: OBJECTIVE_SORT,
    ...tokenVolume(spot.level, size),
    texture: { src: asset(`objective-${art}`) },
    disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL,
    displayName: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
    flags: { ...system.objectiveFlags(), ...flagged({ objective: true, made: FLAG_FORMAT }).flags },
  };
  return { ...data, _id: id };
}

export async function placeMarkers(scene: Scene, markers: Marker[]): Promise<void> {
  const standIn = markers.length > 0 ? await withStandIn() : {};
  await needCreated(scene, "Token", ...markers.map((marker) => ({ ...markerData(scene, marker), ...standIn })));
  await clearStrayZones(scene);
}

/**
 * Lists the bearings, in degrees, of a deployment zone's corners. Depending on the grid, the zone is a square, a
 * hexagon or roughly a circle.
 */
function cornersOfZone(scene: Scene): number[] {
  if (scene.grid.isSquare) return [45, 135, 225, 315];
  return scene.grid.isHexagonal ? directionsOf(scene) : Array.from({ length: 24 }, (_, index) => index * 15);
}

/** Ruling: the allied deployment zone reaches two spaces past the objective. */
export function zoneAround(scene: Scene, token: TokenDocument, { level }: Spot): { _id: string } {
  const { grid } = scene;
  const centre = middleOf(scene, token);
  const reach = (token.width / 2 + 2) * grid.size;
  const corners = cornersOfZone(scene);
  const data = {
    name: t("Sitrep.zone"),
    color: "#3d8bd4",
    visibility: CONST.REGION_VISIBILITY.ALWAYS,
    shapes: [polygon(corners.map((degrees) => stepFrom(centre, degrees, grid.isSquare ? reach * Math.SQRT2 : reach)))],
    ...onLevels(level ? [level] : []),
    ...flagged({ zone: FLAG_FORMAT }),
  };
  return { ...data, _id: zoneIdOf(token) };
}

/** Deletes each deployment zone whose objective is gone. */
export function clearStrayZones(scene: Scene): Promise<void> {
  const wanted = usableObjectives(scene).map(zoneIdOf);
  const stray = scene.regions.filter((region) => hasFlag(region, "zone") && !wanted.includes(idOf(region)));
  return deletePresent(scene, "Region", stray.map(idOf));
}
