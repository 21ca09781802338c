// The tour tells the GM what to press next in the first of the ready-made defences. Each page along the way shows its
// own step.
import { readFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { listSeenSitreps } from "../../state/seen/sitrep.js";
import type { ReadyMadeId } from "../../storage/flag-values.js";

const TOURED_DEFENCE: ReadyMadeId = "farm";

type TourStep = "build" | "begin" | "fight" | "debrief";

const STEPS_BEFORE_ATTACK: TourStep[] = ["build", "begin"];

/**
 * Returns the text of a tour step, or false if the step does not apply. The tour covers only the scene's first sitrep,
 * and also ends when the board is put away.
 */
export function describeTourStep(scene: Scene, step: TourStep): string | false {
  const preparation = game.user.isGM && readFlag(scene, "readyMade") === TOURED_DEFENCE && findPreparation(scene);
  if (!preparation || listSeenSitreps(scene).length !== 1) return false;
  return preparation.attacked !== STEPS_BEFORE_ATTACK.includes(step) && t(`ReadyMade.tour.${step}`);
}
