import { t } from "../../../foundry/i18n.js";
import { unusedName } from "../../../foundry/interface/numbering.js";
import { nameOf } from "../../../state/seen/names.js";
import { markedObjectives } from "../../../state/seen/sitrep.js";
import type { ObjectiveArt } from "../../../state/sitrep/objectives.js";

/** Returns a name that no other objective has, such as "Terminal" and then "Terminal 2". */
export function objectiveNameFor(scene: Scene, art: ObjectiveArt): string {
  return unusedName(
    t(`Objective.${art}`),
    markedObjectives(scene).map((token) => nameOf(token)),
  );
}
