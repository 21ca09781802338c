// These helpers build the name and the Region data of a zone that Dig In draws, and take zones away.
import { buildFlagData } from "../../foundry/flags.js";
import { type KeyIn, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { buildNumberedName, buildUnusedName } from "../../foundry/interface/numbering.js";
import { toPolygonShapes } from "../../foundry/regions.js";
import { buildLevelsData } from "../../foundry/versions.js";
import { deleteExistingDocuments, updateSceneDocuments } from "../../foundry/writes.js";
import { computeBounds, findNearest, getBoxCentre, type Ring } from "../../geometry/plane.js";
import { isFoughtOver, type ZoneRole } from "../../rules/sitrep/presets.js";
import { computeBlockOutline, computeZoneBlock, type SpaceBlock } from "../../state/sitrep/blocks.js";
import type { Zone } from "../../state/sitrep/sitrep.js";
import { isGeneratedZone, listZones } from "../../state/sitrep/zones.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";

/**
 * No colour shows which side holds a zone or which zone is the true one, because every user sees the same Region
 * colour.
 */
export const ZONE_COLOURS: Record<ZoneRole, string> = {
  control: "#d9d2bd",
  extraction: "#4c9a54",
  allies: "#3d8bd4",
  enemy: "#b3261e",
  ingress: "#b3261e",
};

export function buildZoneData(
  id: string,
  name: string,
  role: ZoneRole,
  outline: Ring[],
  level?: string,
): { _id: string } {
  const data = {
    name,
    color: ZONE_COLOURS[role],
    ...(isFoughtOver(role) && { visibility: CONST.REGION_VISIBILITY.ALWAYS }),
    shapes: toPolygonShapes(outline),
    ...buildLevelsData(level ? [level] : []),
    ...buildFlagData({ role, made: FLAG_FORMAT }),
  };
  return { ...data, _id: id };
}

type Edge = KeyIn<"Zone.ingress">;

/** Returns the edge of the map that is nearest to the middle of a block. */
function findNearestEdge(scene: Scene, block: SpaceBlock): Edge {
  const { x, y } = getBoxCentre(computeBounds(computeBlockOutline(scene, block)));
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  const distances: Record<Edge, number> = {
    north: y - sceneY,
    south: sceneY + sceneHeight - y,
    west: x - sceneX,
    east: sceneX + sceneWidth - x,
  };
  return findNearest(Object.keys(distances) as Edge[], (edge) => distances[edge]) ?? "north";
}

const getIngressName = (scene: Scene, block: SpaceBlock): string => t(`Zone.ingress.${findNearestEdge(scene, block)}`);

/**
 * Returns an unused name for a zone. An ingress zone is named after its edge of the map. If a sitrep has several zones
 * of another role, even the first one gets a number.
 */
export function chooseZoneName(
  scene: Scene,
  { role, block, hasSeveral }: { role: ZoneRole; block: SpaceBlock; hasSeveral: boolean },
  takenNames: string[],
): string {
  if (role === "ingress") return buildUnusedName(getIngressName(scene, block), takenNames);
  const name = t(`Zone.name.${role}`);
  return hasSeveral ? buildNumberedName(name, takenNames) : buildUnusedName(name, takenNames);
}

/** Returns the name of a zone after a move. A name that was taken from the zone's edge follows it to another edge. */
export function chooseNameAfterMove(scene: Scene, zone: Zone, block: SpaceBlock): string {
  const { name } = zone.region;
  const before = getIngressName(scene, computeZoneBlock(scene, zone));
  const after = getIngressName(scene, block);
  if (zone.role !== "ingress" || after === before || name.replace(/ \d+$/, "") !== before) return name;
  const takenNames = listZones(scene).map(({ region }) => region.name);
  return buildUnusedName(after, takenNames);
}

/** Deletes the zones that Dig In drew, and takes the role from those that are the GM's own Regions. */
export async function unmarkOrDeleteZones(scene: Scene, zones: Zone[]): Promise<void> {
  const ownZones = zones.filter((zone) => !isGeneratedZone(zone));
  await updateSceneDocuments(
    scene,
    "Region",
    ownZones.map(({ id }) => ({ _id: id, ...buildFlagData({ role: null }) })),
  );
  await deleteExistingDocuments(scene, "Region", zones.filter(isGeneratedZone).map(idOf));
}
