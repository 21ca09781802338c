// This file begins and ends a lull, which gives the squad some hours in the middle of a sitrep.
import { whyNoLull } from "../../commands/preparation/objections.js";
import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { MAX_FIGURE } from "../../rules/limits.js";
import { findOpenLull } from "../../state/preparation/preparation.js";
import { showQuestion } from "../framework/ask.js";
import { FieldError, parseNumber } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { offerClockBeforeClearing } from "./clock.js";
import { confirmEndOfBuilding, endBuilding } from "./end-of-building.js";
import { createTextForPreparation } from "./question-text.js";

/** The prompt offers this many hours, which is one shift on a foxhole and one on wire. */
const USUAL_LULL_HOURS = 4;

export const canCallLull = (scene: Scene): boolean => game.user.isGM && !whyNoLull(scene);

function parseLullHours(typed: string): number {
  const hours = parseNumber(typed, 0, MAX_FIGURE);
  if (hours === 0) throw new FieldError("noHours");
  return hours;
}

/** Asks the GM for the hours, and begins the lull. Returns whether the GM went through with it. */
export async function callLull(scene: Scene): Promise<boolean> {
  const { answer, value: hours } = await showQuestion({
    title: t("Lull.title"),
    text: createTextForPreparation(scene, () => (canCallLull(scene) ? [t("Next.hint.lull")] : null)),
    field: { label: t("Board.hours"), read: parseLullHours, value: USUAL_LULL_HOURS },
    answers: { begin: t("Lull.begin") },
  });
  if (!answer || !hours || !(await offerClockBeforeClearing(scene))) return false;
  await submitCommand(scene, "beginLull", { hours });
  return true;
}

export async function endLull(scene: Scene): Promise<void> {
  if (!findOpenLull(scene)) refuse("moved-on");
  const choices = await confirmEndOfBuilding(scene, {
    action: t("Next.label.endLull"),
    actionWithSettling: t("Lull.settleAndEnd"),
    introduction: t("Next.hint.endLull"),
    listWarnings: () => [],
  });
  if (choices) await endBuilding(scene, choices);
}
