// These helpers build the name and the Region data of a zone that Dig In draws.
import { buildFlagData } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { buildNumberedName, buildUnusedName } from "../../foundry/interface/numbering.js";
import { toPolygonShape } from "../../foundry/regions.js";
import { buildLevelsData } from "../../foundry/versions.js";
import { isFoughtOver, type ZoneRole } from "../../rules/sitrep/presets.js";
import { computeBlockOutline, type SpaceBlock } from "../../state/sitrep/blocks.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";

/**
 * No colour shows which side holds a zone or which zone is the true one, because every user sees the same Region
 * colour.
 */
const ZONE_COLOURS: Record<ZoneRole, string> = {
  control: "#d9d2bd",
  extraction: "#4c9a54",
  allies: "#3d8bd4",
  enemy: "#b3261e",
  ingress: "#b3261e",
};

export function buildZoneData(
  scene: Scene,
  id: string,
  name: string,
  role: ZoneRole,
  block: SpaceBlock,
  level?: string,
): { _id: string } {
  const data = {
    name,
    color: ZONE_COLOURS[role],
    ...(isFoughtOver(role) && { visibility: CONST.REGION_VISIBILITY.ALWAYS }),
    shapes: [toPolygonShape(computeBlockOutline(scene, block))],
    ...buildLevelsData(level ? [level] : []),
    ...buildFlagData({ role, made: FLAG_FORMAT }),
  };
  return { ...data, _id: id };
}

/** Returns an unused name for a zone. If a sitrep has several zones of the role, even the first one gets a number. */
export function chooseZoneName(role: ZoneRole, takenNames: string[], hasSeveral: boolean): string {
  const name = t(`Zone.name.${role}`);
  return hasSeveral ? buildNumberedName(name, takenNames) : buildUnusedName(name, takenNames);
}
