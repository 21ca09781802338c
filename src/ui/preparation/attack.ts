// The end of a preparation: what is unfinished, the clock, and the way to the sitrep.
import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { hoursText } from "../../foundry/interface/amounts.js";
import { preparationOn, type Preparation } from "../../state/preparation/preparation.js";
import { hoursPassed } from "../../state/preparation/spending.js";
import { boardOf, type BoardSite } from "../../state/seen/board.js";
import { ask } from "../framework/ask.js";
import { order } from "../framework/order.js";
import { openPanels } from "../framework/panel.js";
import { openSitrep } from "../sitrep/open.js";
import type { ClockView } from "../works/building/clock.js";

const hoursUnclocked = (preparation: Preparation): number =>
  Math.max(0, hoursPassed(preparation) - preparation.clocked);

const clockOffer = (hours: number): string => t("Preparation.clock", { hours: hoursText(hours) });

const clockAnswers = (): Record<"advance" | "skip", string> => ({ advance: t("Clock.advance"), skip: t("Clock.skip") });

export function dawnClockView(scene: Scene): ClockView | false {
  const preparation = game.user.isGM && preparationOn(scene);
  const hours = preparation && preparation.attacked ? hoursUnclocked(preparation) : 0;
  return hours > 0 && { offer: clockOffer(hours) };
}

/** `choice` is "advance" or "skip". */
export async function settleDawnClock(scene: Scene, choice: string): Promise<void> {
  const preparation = preparationOn(scene) ?? refuse("no-preparation");
  const hours = hoursUnclocked(preparation);
  if (hours === 0) return;
  await order(scene, "clockPreparation", { from: preparation.clocked, hours });
  if (choice === "advance") await game.time.advance(Math.round(hours * 3600));
}

/** For when a preparation is about to go, and the offer of its hours with it. Says whether to go on. */
export async function offerClockFirst(scene: Scene): Promise<boolean> {
  const preparation = preparationOn(scene);
  const hours = preparation ? hoursUnclocked(preparation) : 0;
  if (hours === 0) return true;
  const choice = await ask({ title: t("Board.title"), text: [clockOffer(hours)], answers: clockAnswers() });
  if (choice) await settleDawnClock(scene, choice);
  return !!choice;
}

function unfinishedText({ work, progress }: BoardSite): string {
  const { pool, cost, canFinish } = progress;
  return t(canFinish ? "Preparation.paidFor" : "Preparation.unfinished", { name: work.name, pool, dos: cost.dos });
}

export async function soundAttack(scene: Scene): Promise<void> {
  await order(scene, "beginAttack", {});
  for (const panel of openPanels()) if (panel.layout.key === "board") await panel.close();
  const unfinished = boardOf(scene)?.sites.map(unfinishedText) ?? [];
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
  } else if (unfinished.length > 0) await ask({ title, text, answers: {}, cancel: t("Common.ok") });
  await openSitrep(scene);
}
