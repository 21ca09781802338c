// This file offers to put the hours of a preparation on the world clock.
import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { formatHours } from "../../foundry/interface/amounts.js";
import { findPreparation, type Preparation } from "../../state/preparation/preparation.js";
import { computeHoursPassed } from "../../state/preparation/spending.js";
import { askQuestion } from "../framework/ask.js";
import { submitCommand } from "../framework/submit-command.js";
import type { ClockView } from "../works/building/clock.js";
import { createTextForPreparation } from "./question-text.js";

/** Counts the hours of a preparation that the GM has neither added to the world clock nor skipped. */
export const countUnclockedHours = (preparation: Preparation): number =>
  Math.max(0, computeHoursPassed(preparation) - preparation.clocked);

const describeClockOffer = (hours: number): string => t("Preparation.clock", { hours: formatHours(hours) });

export function buildPreparationClockView(scene: Scene): ClockView | false {
  const preparation = game.user.isGM && findPreparation(scene);
  const hours = preparation && preparation.attacked ? countUnclockedHours(preparation) : 0;
  return hours > 0 && { offer: describeClockOffer(hours) };
}

/**
 * Records the preparation's hours as accounted for. `choice` is "advance", which also moves the world clock, or "skip".
 */
export async function settlePreparationClock(scene: Scene, choice: string): Promise<void> {
  const preparation = findPreparation(scene) ?? refuse("no-preparation");
  const hours = countUnclockedHours(preparation);
  if (hours === 0) return;
  await submitCommand(scene, "clockPreparation", { from: preparation.clocked, hours });
  if (choice === "advance") await game.time.advance(Math.round(hours * 3600));
}

/**
 * Offers to advance the clock before a preparation is removed, because the offer of its hours would be removed with it.
 * Returns whether to go on.
 */
export async function offerClockBeforeClearing(scene: Scene): Promise<boolean> {
  const preparation = findPreparation(scene);
  const hours = preparation ? countUnclockedHours(preparation) : 0;
  if (hours === 0) return true;
  const choice = await askQuestion({
    title: t("Clock.advance"),
    text: createTextForPreparation(scene, () =>
      findPreparation(scene)?.clocked === preparation?.clocked ? [describeClockOffer(hours)] : null,
    ),
    answers: { advance: t("Clock.advance"), skip: t("Clock.skip") },
  });
  if (choice) await settlePreparationClock(scene, choice);
  return !!choice;
}
