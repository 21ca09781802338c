import { sum } from "../../rules/arithmetic.js";
import { countDos } from "../../rules/dice/checks.js";
import type { Counting } from "../../rules/dice/model.js";
import { cutPlanToPool } from "../../rules/works/cut-plan.js";
import type { Plan } from "../../rules/works/plan.js";
import { type Quote, quotePlan, quotePlanChange } from "../../rules/works/quote.js";
import type { Job, Test } from "./record.js";

export interface Progress {
  cost: Quote;
  pool: number;
  /** `needed` is how many DoS the pool is short of the cost, and `surplus` is how many it has beyond the cost. */
  needed: number;
  surplus: number;
  shifts: number;
  canFinish: boolean;
  tests: (Test & { dos: number; shift: number })[];
}

/** Ruling: settling for less leaves the shifts as long as they were worked, even if it drops Half time. */
export function computeJobCost({ from, plan, intended }: Pick<Job, "from" | "plan" | "intended">): Quote {
  const cost = quotePlanChange({ from, plan });
  return intended ? { ...cost, hours: quotePlan(intended).hours } : cost;
}

/**
 * Progress is cached because every card, pin and window asks for it, and a job does not change once its journal is
 * folded.
 */
const progressCache = new WeakMap<Job, { counting: Counting; progress: Progress }>();

export function getJobProgress(job: Job, counting: Counting): Progress {
  const cached = progressCache.get(job);
  const progress = cached?.counting === counting ? cached.progress : computeProgress(job, counting);
  progressCache.set(job, { counting, progress });
  return progress;
}

/** A builder's nth test falls in the nth shift. */
function computeProgress(job: Job, counting: Counting): Progress {
  const testCounts = new Map<string, number>();
  const tests = job.tests.map((test) => {
    const shift = (testCounts.get(test.builder) ?? 0) + 1;
    testCounts.set(test.builder, shift);
    return { ...test, shift, dos: countDos(test.check, job.counting ?? counting) };
  });
  const cost = computeJobCost(job);
  const pool = sum(tests.map(({ dos }) => dos));
  return {
    cost,
    pool,
    tests,
    needed: Math.max(0, cost.dos - pool),
    surplus: Math.max(0, pool - cost.dos),
    shifts: Math.max(0, ...testCounts.values()),
    // An upgrade that costs nothing still takes its shift.
    canFinish: job.status === "open" && pool >= cost.dos && tests.length > 0,
  };
}

/** Returns what a job's pool pays for if it falls short of the plan, or undefined if there is nothing to settle for. */
export function findSettlement(job: Job, counting: Counting): Plan | undefined {
  const { pool, needed, tests } = getJobProgress(job, counting);
  return needed > 0 && tests.length > 0 ? cutPlanToPool(job, pool) : undefined;
}
