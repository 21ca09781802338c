import { t } from "../../../foundry/i18n.js";
import { buildUnusedName } from "../../../foundry/interface/numbering.js";
import type { ObjectiveArt } from "../../../rules/sitrep/markers.js";
import { formatTokenName } from "../../../state/seen/names.js";
import { listMarkedObjectives } from "../../../state/seen/sitrep.js";

/** Returns a name that no other objective has, such as "Terminal" and then "Terminal 2". */
export function getUnusedObjectiveName(scene: Scene, art: ObjectiveArt): string {
  return buildUnusedName(
    t(`Objective.${art}`),
    listMarkedObjectives(scene).map((token) => formatTokenName(token)),
  );
}
