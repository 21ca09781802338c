// A work's one card, and the offer to put its hours on the clock.
import { t, tn } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { isPublic, nameOf } from "../../state/visibility.js";
import { unclockedShifts } from "../../state/works/shifts.js";
import type { Work } from "../../state/works/work.js";
import { worksOf } from "../../state/works/works.js";
import { progressOf } from "../../storage/works/progress.js";
import type { Card } from "../../sync/chat.js";
import { counting } from "../../systems/system.js";
import type { BarView } from "../framework/bar.js";
import type { ClockView } from "./building/clock.js";
import { iconOf, materialsText, planText } from "./planning/plan-text.js";
import {
  progressBar,
  statusOf,
  surplusText,
  testText,
  unplacedText,
  waitingText,
  type StatusView,
} from "./work-text.js";

interface WorkCardView extends StatusView {
  name: string;
  icon: string;
  plan: string;
  time: string;
  materials: string;
  bar: BarView;
  builders: { name: string; dos: number; detail: string | undefined }[];
  open: boolean;
  canFinish: boolean;
  unplaced: string | false;
  surplus: string | false;
  waiting: string | false;
}

type ClockCardView = ClockView;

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
  const context: WorkCardView = {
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
  const context: ClockCardView = { offer: tn("Clock.offer", hours) };
  return work ? [{ subject: work.id, key: "clock", template: template("cards/clock"), context, secret: true }] : [];
}
