// These functions create the tokens that mark objectives.
import { buildFlagData } from "../../foundry/flags.js";
import { computeTokenCorner, getTokenCentre } from "../../foundry/grid.js";
import { asset } from "../../foundry/module.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { buildTokenVolumeData, type Spot } from "../../foundry/versions.js";
import { createMissingDocuments } from "../../foundry/writes.js";
import type { Point } from "../../geometry/plane.js";
import type { ObjectiveArt } from "../../rules/sitrep/markers.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";
import { system } from "../../systems/system.js";
import { ensureStandInData, OBJECTIVE_SORT } from "../stand-in.js";
import { createDocumentsOrRefuse } from "../writes.js";
import { buildDeploymentZone, deleteOrphanedZones } from "./deployment-zones.js";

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
  const zones = markers
    .filter(({ hasZone }) => hasZone)
    .map((marker) => buildDeploymentZone(scene, marker, getTokenCentre(scene, createUnsavedToken(scene, marker))));
  await createMissingDocuments(scene, "Region", zones);
  await createDocumentsOrRefuse(
    scene,
    "Token",
    ...markers.map((marker) => ({ ...buildMarkerData(scene, marker), ...(marker.actorData ?? standIn) })),
  );
}
