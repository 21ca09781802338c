// This file ends a preparation: it reports unfinished works, offers to advance the clock, and closes the windows that
// are no longer needed.
import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { hoursText } from "../../foundry/interface/amounts.js";
import { notify } from "../../foundry/interface/notifications.js";
import { isOfJournals, onChange } from "../../state/changes.js";
import { preparationOn, type Preparation } from "../../state/preparation/preparation.js";
import { hoursPassed } from "../../state/preparation/spending.js";
import { boardOf, type BoardSite } from "../../state/seen/board.js";
import { ask } from "../framework/ask.js";
import { order } from "../framework/order.js";
import { closePanels } from "../framework/panel.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { viewedScene } from "../framework/viewport.js";
import type { ClockView } from "../works/building/clock.js";
import { surplusText } from "../works/work-text.js";

export const isPreparing = (scene: Scene): boolean => preparationOn(scene)?.attacked === false;

/** Counts the hours of a preparation that the GM has neither added to the world clock nor skipped. */
const hoursUnclocked = (preparation: Preparation): number =>
  Math.max(0, hoursPassed(preparation) - preparation.clocked);

const clockOffer = (hours: number): string => t("Preparation.clock", { hours: hoursText(hours) });

const clockAnswers = (): Record<"advance" | "skip", string> => ({ advance: t("Clock.advance"), skip: t("Clock.skip") });

export function dawnClockView(scene: Scene): ClockView | false {
  const preparation = game.user.isGM && preparationOn(scene);
  const hours = preparation && preparation.attacked ? hoursUnclocked(preparation) : 0;
  return hours > 0 && { offer: clockOffer(hours) };
}

/**
 * Records the preparation's hours as accounted for. `choice` is "advance", which also moves the world clock, or "skip".
 */
export async function settleDawnClock(scene: Scene, choice: string): Promise<void> {
  const preparation = preparationOn(scene) ?? refuse("no-preparation");
  const hours = hoursUnclocked(preparation);
  if (hours === 0) return;
  await order(scene, "clockPreparation", { from: preparation.clocked, hours });
  if (choice === "advance") await game.time.advance(Math.round(hours * 3600));
}

/**
 * Offers to advance the clock before a preparation is removed, because the offer of its hours would be removed with it.
 * Returns whether to go on.
 */
export async function offerClockFirst(scene: Scene): Promise<boolean> {
  const preparation = preparationOn(scene);
  const hours = preparation ? hoursUnclocked(preparation) : 0;
  if (hours === 0) return true;
  const choice = await ask({ title: t("Board.title"), text: [clockOffer(hours)], answers: clockAnswers() });
  if (choice) await settleDawnClock(scene, choice);
  return !!choice;
}

function unfinishedText({ work, job, progress }: BoardSite): string {
  const { pool, cost, canFinish, surplus } = progress;
  const paidKey = surplusText(job.plan, surplus) ? "Preparation.paidWithSurplus" : "Preparation.paidFor";
  return t(canFinish ? paidKey : "Preparation.unfinished", { name: work.name, pool, dos: cost.dos });
}

const sitesOn = (scene: Scene): BoardSite[] => boardOf(scene)?.sites ?? [];

/**
 * Offers to finish the works that are paid for, because they give no cover until they are finished. Returns whether
 * there were any to ask about.
 */
async function offerToFinish(scene: Scene): Promise<boolean> {
  const listPaidSites = (): BoardSite[] => sitesOn(scene).filter(({ progress }) => progress.canFinish);
  if (listPaidSites().length === 0) return false;
  const choice = await ask({
    title: t("Preparation.attack"),
    text: sitesOn(scene).map(unfinishedText),
    answers: { finish: t("Preparation.finishPaid") },
    cancel: t("Preparation.notYet"),
  });
  for (const { work } of choice ? listPaidSites() : [])
    await tryOrWarn(() => order(scene, "finishWork", { work: work.id }));
  return true;
}

export async function endPreparation(scene: Scene): Promise<void> {
  await order(scene, "beginAttack", {});
  const wasAsked = await offerToFinish(scene);
  const unfinished = sitesOn(scene).map(unfinishedText);
  const title = t("Preparation.attack");
  const text = unfinished.length > 0 ? unfinished : [t("Preparation.allFinished")];
  const clock = dawnClockView(scene);
  if (clock) {
    const choice = await ask({
      title,
      text: [...text, clock.offer],
      answers: clockAnswers(),
      cancel: t("Preparation.later"),
    });
    if (choice) await settleDawnClock(scene, choice);
  } else if (unfinished.length > 0 && !wasAsked) await ask({ title, text, answers: {}, cancel: t("Common.ok") });
}

/**
 * Closes the board and the builder window when an attack begins, because everyone needs the map from then on. Players
 * are also notified, because the card that says why may be far up the chat log.
 */
export function makeWayForAttacks(): void {
  const preparing = new WeakSet<Scene>(game.scenes.filter(isPreparing));
  onChange(({ kind, scene }) => {
    if (!isOfJournals(kind)) return;
    const wasPreparing = preparing.delete(scene);
    if (isPreparing(scene)) preparing.add(scene);
    if (!wasPreparing || !preparationOn(scene)?.attacked) return;
    void closePanels(scene, "board", "builder");
    if (!game.user.isGM && scene === viewedScene()) notify("info", t("Preparation.attacked"));
  });
}
