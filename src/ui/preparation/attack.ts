// This file ends a preparation: it reports unfinished works, offers to advance the clock, and closes the windows that
// are no longer needed.
import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { formatHours } from "../../foundry/interface/amounts.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { isJournalChange, onChange } from "../../state/changes.js";
import { findPreparation, type Preparation } from "../../state/preparation/preparation.js";
import { computeHoursPassed } from "../../state/preparation/spending.js";
import { type BoardSite, buildBoard } from "../../state/seen/board.js";
import { askQuestion } from "../framework/ask.js";
import { closePanels } from "../framework/panel.js";
import { submitCommand } from "../framework/submit-command.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { findViewedScene } from "../framework/viewport.js";
import type { ClockView } from "../works/building/clock.js";
import { describeSurplus } from "../works/work-text.js";

export const isPreparing = (scene: Scene): boolean => findPreparation(scene)?.attacked === false;

/**
 * Creates the text function for a question about the scene's preparation as it is now. The question closes once another
 * GM has begun the attack, taken it back, prepared again or put the preparation away.
 */
export function createTextForPreparation(scene: Scene, text: () => string[] | null): () => string[] | null {
  const initial = findPreparation(scene);
  return () => {
    const current = findPreparation(scene);
    return current?.id === initial?.id && current?.attacked === initial?.attacked ? text() : null;
  };
}

/** Counts the hours of a preparation that the GM has neither added to the world clock nor skipped. */
const countUnclockedHours = (preparation: Preparation): number =>
  Math.max(0, computeHoursPassed(preparation) - preparation.clocked);

const describeClockOffer = (hours: number): string => t("Preparation.clock", { hours: formatHours(hours) });

const buildClockAnswers = (): Record<"advance" | "skip", string> => ({
  advance: t("Clock.advance"),
  skip: t("Clock.skip"),
});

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
    title: t("Board.title"),
    text: createTextForPreparation(scene, () =>
      findPreparation(scene)?.clocked === preparation?.clocked ? [describeClockOffer(hours)] : null,
    ),
    answers: buildClockAnswers(),
  });
  if (choice) await settlePreparationClock(scene, choice);
  return !!choice;
}

function describeUnfinishedSite({ work, job, progress }: BoardSite): string {
  const { pool, cost, canFinish, surplus } = progress;
  const paidKey = describeSurplus(job.plan, surplus) ? "Preparation.paidWithSurplus" : "Preparation.paidFor";
  return t(canFinish ? paidKey : "Preparation.unfinished", { name: work.name, pool, dos: cost.dos });
}

const listBoardSites = (scene: Scene): BoardSite[] => buildBoard(scene)?.sites ?? [];

/**
 * Offers to finish the works that are paid for, because they give no cover until they are finished. Returns whether
 * there were any to ask about.
 */
async function offerToFinish(scene: Scene): Promise<boolean> {
  const listPaidSites = (): BoardSite[] => listBoardSites(scene).filter(({ progress }) => progress.canFinish);
  if (listPaidSites().length === 0) return false;
  const choice = await askQuestion({
    title: t("Preparation.attack"),
    text: createTextForPreparation(scene, () =>
      listPaidSites().length > 0 ? listBoardSites(scene).map(describeUnfinishedSite) : null,
    ),
    answers: { finish: t("Preparation.finishPaid") },
    cancel: t("Preparation.notYet"),
  });
  for (const { work } of choice ? listPaidSites() : [])
    await tryOrWarn(() => submitCommand(scene, "finishWork", { work: work.id }));
  return true;
}

export async function endPreparation(scene: Scene): Promise<void> {
  await submitCommand(scene, "beginAttack", {});
  const wasAsked = await offerToFinish(scene);
  const unfinished = listBoardSites(scene).map(describeUnfinishedSite);
  const title = t("Preparation.attack");
  const text = unfinished.length > 0 ? unfinished : [t("Preparation.allFinished")];
  const clock = buildPreparationClockView(scene);
  if (clock) {
    const choice = await askQuestion({
      title,
      text: () => (buildPreparationClockView(scene) ? [...text, clock.offer] : null),
      answers: buildClockAnswers(),
      cancel: t("Preparation.later"),
    });
    if (choice) await settlePreparationClock(scene, choice);
  } else if (unfinished.length > 0 && !wasAsked)
    await askQuestion({ title, text, answers: {}, cancel: t("Common.ok") });
}

/**
 * Closes the board and the builder window when an attack begins, because everyone needs the map from then on. Players
 * are also notified, because the card that says why may be far up the chat log.
 */
export function watchAttacks(): void {
  const preparing = new WeakSet<Scene>(game.scenes.filter(isPreparing));
  onChange(({ kind, scene }) => {
    if (!isJournalChange(kind)) return;
    const wasPreparing = preparing.delete(scene);
    if (isPreparing(scene)) preparing.add(scene);
    if (!wasPreparing || !findPreparation(scene)?.attacked) return;
    void closePanels(scene, "board", "builder");
    if (!game.user.isGM && scene === findViewedScene()) showNotification("info", t("Preparation.attacked"));
  });
}
