// This file applies a work's entries to its jobs and their tests.
import type { Check } from "../../rules/dice/models.js";
import { haveSameBlueprint, lessensBuilding, type Plan } from "../../rules/works/plan.js";
import { isUpgrade } from "../../rules/works/quote.js";
import type { Stamped } from "../journal.js";
import type { WorkEntry } from "./entries.js";
import { answerCalls, dropCalls } from "./fold-requests.js";
import {
  findOpenJob,
  findReopenableJob,
  type Job,
  mayTest,
  type Test,
  type WorkEntryOf,
  type WorkRecord,
} from "./record.js";

/** Applies one entry to the work's jobs. `tests` holds every test so far, keyed by id. */
export function foldJobs(work: WorkRecord, entry: Stamped<WorkEntry>, tests: Map<string, Test>): void {
  switch (entry.type) {
    case "test":
      addTest(work, { ...entry, earlier: [] }, tests);
      break;
    case "amend":
      applyAmendment(tests.get(entry.test), entry.check);
      break;
    case "strike":
      if ("test" in entry) applyStrike(work, tests.get(entry.test));
      break;
    case "restore":
      applyRestore(work, tests.get(entry.test), !!entry.again);
      break;
    case "plan":
      changePlan(work, entry);
      break;
    case "finish":
      finishJob(work, entry);
      break;
    case "abandon":
      if (work.built) closeJob(work, entry.job, work.built, { status: "abandoned" });
      break;
    case "reopen":
      reopenJob(work, entry.job);
  }
}

function addTest(work: WorkRecord, test: Test, testsById: Map<string, Test>): void {
  const job = work.jobs[test.job];
  if (!job || !mayTest(work, job, test.builder, !!test.again)) return;
  job.tests.push(test);
  testsById.set(test.id, test);
  answerCalls(work, test.builder);
}

function applyAmendment(test: Test | undefined, check: Check): void {
  if (!test) return;
  test.earlier.push(test.check);
  test.check = check;
}

function applyStrike({ jobs }: WorkRecord, test: Test | undefined): void {
  const job = test && jobs[test.job];
  if (!test || !job?.tests.includes(test)) return;
  job.tests = job.tests.filter((other) => other !== test);
  job.struck.push(test);
}

function applyRestore(work: WorkRecord, test: Test | undefined, again: boolean): void {
  const job = test && work.jobs[test.job];
  if (!test || !job?.struck.includes(test) || !mayTest(work, job, test.builder, again)) return;
  job.struck = job.struck.filter((other) => other !== test);
  job.tests = [...job.tests, test].sort((a, b) => a.seq - b.seq);
}

/** A plan fits a work if it keeps the blueprint, and takes nothing away from what is already built. */
const fitsWork = (work: WorkRecord, plan: Plan): boolean =>
  haveSameBlueprint(work.plan, plan) && (!work.built || isUpgrade(work.built, plan));

function changePlan(work: WorkRecord, { plan, corrects }: WorkEntryOf<"plan">): void {
  const built = corrects && work.built ? { ...work.built, building: plan.building } : work.built;
  if (!fitsWork({ ...work, built }, plan)) return;
  const job = findOpenJob(work);
  const onlyCorrects = corrects && built && !job && isUpgrade(plan, built);
  work.built = built;
  work.plan = onlyCorrects ? built : plan;
  if (job) Object.assign(job, { plan, from: built });
  else if (!onlyCorrects) work.jobs.push({ plan, from: built, tests: [], struck: [], status: "open" });
}

function closeJob(work: WorkRecord, jobIndex: number, built: Plan, ending: Partial<Job>): void {
  const job = work.jobs[jobIndex];
  if (job?.status !== "open") return;
  Object.assign(job, ending);
  work.built = built;
  work.plan = built;
  dropCalls(work);
}

function finishJob(work: WorkRecord, entry: WorkEntryOf<"finish">): void {
  const { id, job, plan, counting, outright, settled, prepared } = entry;
  const finish = prepared ? { id, prepared } : undefined;
  const intended = settled && work.jobs[job]?.plan;
  if (fitsWork(work, plan))
    closeJob(work, job, plan, { status: "finished", plan, counting, outright, intended, finish });
}

function reopenJob(work: WorkRecord, jobIndex: number): void {
  const job = findReopenableJob(work);
  if (!job || job !== work.jobs[jobIndex]) return;
  // The building's figures may have been corrected since the job was finished.
  const applyCorrection = (plan: Plan): Plan => (work.plan.building ? { ...plan, building: work.plan.building } : plan);
  const from = job.from && lessensBuilding(job.from, work.plan) ? applyCorrection(job.from) : job.from;
  Object.assign(job, {
    status: "open",
    counting: undefined,
    outright: false,
    finish: undefined,
    intended: undefined,
    plan: applyCorrection(job.intended ?? job.plan),
    from,
  });
  work.built = job.from;
  work.plan = job.plan;
}
