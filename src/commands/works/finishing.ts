// These commands finish a job, and open it again.
import * as v from "valibot";
import { cutPlanToPool } from "../../rules/works/cut-plan.js";
import type { Plan } from "../../rules/works/plan.js";
import { buildPreparedField } from "../../state/preparation/preparation.js";
import { ANY_GM, toViewer } from "../../state/seen/viewer.js";
import type { Work } from "../../state/works/work.js";
import { Id } from "../../storage/values.js";
import { findSettlement, getJobProgress } from "../../storage/works/progress.js";
import { findReopenableJob, type Job, type WorkEntryOf } from "../../storage/works/record.js";
import { getWorldCounting } from "../../systems/system.js";
import { Overrule } from "../arguments.js";
import { checkSenderIsGm, command, type CommandContext } from "../command.js";
import { requireKnownWork, requireOpenJob } from "../lookups.js";
import { checkObjection, whyNotSupplied } from "../preparation/objections.js";
import { refuse } from "../refusal.js";
import { commitToWork } from "../writes.js";

function commitFinish(
  context: CommandContext,
  work: Work,
  fields: Pick<WorkEntryOf<"finish">, "plan" | "outright" | "settled">,
): Promise<void> {
  return commitToWork(context, work, {
    type: "finish",
    job: work.jobs.indexOf(requireOpenJob(work)),
    counting: getWorldCounting(),
    ...fields,
    ...buildPreparedField(work),
  });
}

/** Ruling: a plan that was cut down grows to what its pool pays for, if the stores allow. */
function growPlanToPool(work: Work, job: Job, pool: number): Plan {
  const grown = job.plan.budget === undefined ? undefined : cutPlanToPool(job, pool);
  return grown && !whyNotSupplied(work, { ...job, plan: grown }, ANY_GM) ? grown : job.plan;
}

function finishPaidJob(context: CommandContext, work: Work, overrule: boolean): Promise<void> {
  const job = requireOpenJob(work);
  const { canFinish, needed, pool } = getJobProgress(job, getWorldCounting());
  if (!canFinish) refuse(needed > 0 ? "pool-short" : "needs-shift", { needed });
  checkObjection(context, overrule, whyNotSupplied(work, job, toViewer(context.user)));
  return commitFinish(context, work, { plan: growPlanToPool(work, job, pool), outright: false });
}

export const finishWork = command({
  sender: "anyone",
  args: { work: Id, outright: v.optional(v.boolean(), false), overrule: Overrule },
  overrulable: true,
  run(context, { outright, overrule, ...args }) {
    const work = requireKnownWork(context, args.work);
    const { plan } = requireOpenJob(work);
    if (!outright) return finishPaidJob(context, work, overrule);
    checkSenderIsGm(context);
    return commitFinish(context, work, { plan, outright });
  },
});

/** Finishes what a job's pool pays for, which is all of it if the pool is full. */
export const settleWork = command({
  sender: "gm",
  args: { work: Id, overrule: Overrule },
  overrulable: true,
  run(context, { overrule, ...args }) {
    const work = requireKnownWork(context, args.work);
    const job = requireOpenJob(work);
    const { needed, pool } = getJobProgress(job, getWorldCounting());
    if (needed === 0) return finishPaidJob(context, work, overrule);
    const plan = findSettlement(job, getWorldCounting()) ?? refuse("nothing-paid-for", { name: work.name, pool });
    checkObjection(context, overrule, whyNotSupplied(work, { ...job, plan }, ANY_GM));
    return commitFinish(context, work, { plan, settled: true });
  },
});

/** Undoes "Finish it for free" or "Settle for less", so that the job is open again. */
export const reopenWork = command({
  sender: "gm",
  args: { work: Id },
  run(context, args) {
    const work = requireKnownWork(context, args.work);
    const job = findReopenableJob(work) ?? refuse("no-outright");
    return commitToWork(context, work, { type: "reopen", job: work.jobs.indexOf(job) });
  },
});
