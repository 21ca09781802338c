// Objectives that were placed for another mode score nothing in the chosen one. This file lists and clears them.
import { formatList, t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { hasZones, isHaul } from "../../../rules/sitrep/mechanics.js";
import { formatTokenName } from "../../../state/seen/names.js";
import { listMarkedObjectives } from "../../../state/seen/sitrep.js";
import { listSeenObjectiveZones, listSeenZones } from "../../../state/seen/zones.js";
import type { Zone } from "../../../state/sitrep/sitrep.js";
import { getScenePreset } from "../../../state/sitrep/sitreps.js";
import { submitCommand } from "../../framework/submit-command.js";

function listLeftovers(scene: Scene): { markers: TokenDocument[]; zones: Zone[] } {
  const chosen = getScenePreset(scene);
  const inUse = listSeenObjectiveZones(scene, chosen);
  const isUnused = (zone: Zone): boolean =>
    (zone.role === "control" && !inUse.includes(zone)) || (zone.role === "extraction" && !isHaul(chosen));
  return { markers: hasZones(chosen) ? listMarkedObjectives(scene) : [], zones: listSeenZones(scene).filter(isUnused) };
}

export function describeLeftovers(scene: Scene): string | false {
  const { markers, zones } = listLeftovers(scene);
  const names = [...markers.map((token) => formatTokenName(token)), ...zones.map(({ region }) => region.name)];
  return names.length > 0 && t("Setup.leftovers", { names: formatList(names) });
}

export async function clearLeftovers(scene: Scene): Promise<void> {
  const { markers, zones } = listLeftovers(scene);
  if (markers.length > 0) await submitCommand(scene, "clearObjectives", { tokens: markers.map(idOf) });
  if (zones.length > 0) await submitCommand(scene, "clearZones", { zones: zones.map(idOf) });
}
