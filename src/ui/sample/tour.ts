// What to press next on the sample scene. Each window of the evening says its own step.
import { hasFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { preparationOn } from "../../state/preparation/preparation.js";
import { seenSitreps } from "../../state/seen/sitrep.js";

type Step = "deadline" | "build" | "begin" | "fight" | "debrief";

const BEFORE_THE_ATTACK: Step[] = ["deadline", "build"];

/** The tour ends with the first sitrep, or when the board is put away. */
export function tourText(scene: Scene, step: Step): string | false {
  const preparation = game.user.isGM && hasFlag(scene, "sample") && preparationOn(scene);
  if (!preparation || seenSitreps(scene).length !== 1) return false;
  return preparation.attacked !== BEFORE_THE_ATTACK.includes(step) && t(`Sample.tour.${step}`);
}
