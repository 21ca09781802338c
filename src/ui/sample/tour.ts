// The tour tells the GM what to press next on the sample scene. Each window along the way shows its own step.
import { hasFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { preparationOn } from "../../state/preparation/preparation.js";
import { seenSitreps } from "../../state/seen/sitrep.js";

type Step = "deadline" | "build" | "begin" | "fight" | "debrief";

const BEFORE_THE_ATTACK: Step[] = ["deadline", "build"];

/**
 * Returns the text of a tour step, or false if the step does not apply. The tour covers only the scene's first sitrep,
 * and also ends when the board is put away.
 */
export function tourText(scene: Scene, step: Step): string | false {
  const preparation = game.user.isGM && hasFlag(scene, "sample") && preparationOn(scene);
  if (!preparation || seenSitreps(scene).length !== 1) return false;
  return preparation.attacked !== BEFORE_THE_ATTACK.includes(step) && t(`Sample.tour.${step}`);
}
