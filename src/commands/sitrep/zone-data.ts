// These helpers build the name and the Region data of a zone that Dig In draws.
import { flagged } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { numberedName, unusedName } from "../../foundry/interface/numbering.js";
import { polygon } from "../../foundry/regions.js";
import { onLevels } from "../../foundry/versions.js";
import { isFoughtOver, type ZoneRole } from "../../rules/sitrep/presets.js";
import { outlineOfBlock, type SpaceBlock } from "../../state/sitrep/blocks.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";

/**
 * No colour shows which side holds a zone or which zone is the true one, because every user sees the same Region
 * colour.
 */
const COLOURS: Record<ZoneRole, string> = {
  control: "#d9d2bd",
  extraction: "#4c9a54",
  allies: "#3d8bd4",
  enemy: "#b3261e",
  ingress: "#b3261e",
};

export function zoneData(
  scene: Scene,
  id: string,
  name: string,
  role: ZoneRole,
  block: SpaceBlock,
  level?: string,
): { _id: string } {
  const data = {
    name,
    color: COLOURS[role],
    ...(isFoughtOver(role) && { visibility: CONST.REGION_VISIBILITY.ALWAYS }),
    shapes: [polygon(outlineOfBlock(scene, block))],
    ...onLevels(level ? [level] : []),
    ...flagged({ role, made: FLAG_FORMAT }),
  };
  return { ...data, _id: id };
}

/** Returns an unused name for a zone. If a sitrep has several zones of the role, even the first one gets a number. */
export function zoneName(role: ZoneRole, takenNames: string[], hasSeveral: boolean): string {
  const name = t(`Zone.name.${role}`);
  return hasSeveral ? numberedName(name, takenNames) : unusedName(name, takenNames);
}
