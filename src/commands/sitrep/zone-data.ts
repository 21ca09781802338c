// The name and the Region data of a zone that Dig In draws.
import { flagged } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { numberedName, unusedName } from "../../foundry/interface/numbering.js";
import { polygon } from "../../foundry/regions.js";
import { onLevels } from "../../foundry/versions.js";
import { isFoughtOver, type ZoneRole } from "../../rules/sitrep/presets.js";
import { outlineOfBlock, type SpaceBlock } from "../../state/sitrep/blocks.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";

/** No colour stands for a side or for the true zone, as a Region's own is the same for everyone. */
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

/** Those of which a sitrep has several are numbered from the first. */
export function zoneName(role: ZoneRole, taken: string[], several: boolean): string {
  const name = t(`Zone.name.${role}`);
  return several ? numberedName(name, taken) : unusedName(name, taken);
}
