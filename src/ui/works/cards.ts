// A work's one card, and the offer to put its hours on the clock.
import { progressOf } from "../../storage/works/progress.js";
import { counting } from "../../state/characters.js";
import type { Card } from "../../sync/chat.js";
import { template } from "../../foundry/module.js";
import { unclockedShifts } from "../../state/works/shifts.js";
import { t, tn } from "../../foundry/i18n.js";
import { nameOf } from "../../foundry/tokens.js";
import { isPublic, worksOf, type Work } from "../../state/works/works.js";
import { iconOf, materialsText, planText } from "./planning/plan-text.js";
import { progressBar, statusOf, surplusText, testText, unplacedText, waitingText } from "./work-text.js";

export function workCards(work: Work): Card[] {
  const job = work.jobs.findLast(({ status }) => status !== "abandoned");
  // Works that were placed finished are scenery.
  if (!job || (job.status === "finished" && job.tests.length === 0)) return [];
  const secret = !isPublic(work);
  const progress = progressOf(job, counting());
  const builders = new Map<string, { name: string; dos: number; rolls: string[] }>();
  for (const test of progress.tests) {
    const { builder, who, dos } = test;
    const row = builders.get(builder) ?? { name: nameOf(work.scene, who, secret), dos: 0, rolls: [] };
    builders.set(builder, { ...row, dos: row.dos + dos, rolls: [...row.rolls, testText(test)] });
  }
  const open = job.status === "open";
  const context = {
    name: work.name,
    icon: iconOf(job.plan),
    ...statusOf(work),
    plan: planText(job.plan),
    bar: progressBar(progress),
    builders: [...builders.values()].map(({ rolls, ...row }) => ({
      ...row,
      detail: rolls.length > 1 ? tn("Card.tests", rolls.length, { last: rolls.at(-1) ?? "" }) : rolls[0],
    })),
    time: tn("Card.shift", progress.cost.hours),
    materials: t("Figure.materials", { materials: materialsText(progress.cost) }),
    unplaced: unplacedText(work),
    open,
    canFinish: progress.canFinish,
    surplus: open && surplusText(work, progress.surplus),
    waiting: waitingText(work, ({ hidden }) => secret || !hidden),
  };
  return [{ subject: work.id, key: work.opened, template: template("cards/work"), context, secret }];
}

/** Once a work is finished, the GMs are offered the hours worked, until one of them answers. */
export function clockCards(scene: Scene): Card[] {
  const { hours, finished } = unclockedShifts(scene, counting());
  const work = worksOf(scene).find(({ id }) => finished.has(id));
  const context = { offer: tn("Clock.offer", hours) };
  return work ? [{ subject: work.id, key: "clock", template: template("cards/clock"), context, secret: true }] : [];
}
