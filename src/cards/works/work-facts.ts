// These facts describe the construction of a work. The work's own card and the preparation's card both use them.
import * as v from "valibot";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { countUnplacedHazards } from "../../state/seen/hazards.js";
import { diceSeenBy, named, namedToken } from "../../state/seen/names.js";
import type { Viewer } from "../../state/seen/viewer.js";
import { calledOn } from "../../state/seen/works.js";
import { stageOf } from "../../state/works/cover.js";
import type { SeenWork } from "../../state/works/work.js";
import { Named } from "../../storage/card-values.js";
import { StoredMaterials } from "../../storage/preparation/entries.js";
import { SeenBy } from "../../storage/requests.js";
import { Finite, StoredCheck } from "../../storage/values.js";
import { StoredPlan } from "../../storage/works/plan.js";
import { progressOf } from "../../storage/works/progress.js";
import type { Job } from "../../storage/works/record.js";
import { counting } from "../../systems/system.js";

const Builder = v.object({
  who: Named,
  seenBy: SeenBy,
  dos: Finite,
  tests: v.array(v.object({ check: StoredCheck, earlier: v.array(StoredCheck) })),
  /** This number counts the builder's older tests, which `tests` leaves out. */
  unshown: v.optional(Finite),
});

export const WorkFacts = v.object({
  kind: v.literal("work"),
  name: v.string(),
  plan: StoredPlan,
  condition: v.picklist(["site", "finished", "worn"]),
  upgrading: v.boolean(),
  pool: Finite,
  cost: v.object({
    dos: Finite,
    hours: Finite,
    materials: StoredMaterials,
  }),
  builders: v.array(Builder),
  /** These builders worked on the jobs before the latest one. */
  earlier: v.array(Builder),
  canFinish: v.boolean(),
  unplaced: v.object({ trap: Finite, wire: Finite }),
  waiting: v.array(Named),
});

export type WorkFacts = v.InferOutput<typeof WorkFacts>;

/** A card shows the dice of only this many of each builder's latest tests. The work's window shows them all. */
const TESTS_SHOWN = 6;

function buildersOf({ scene }: SeenWork, job: Job, viewer: Viewer): WorkFacts["builders"] {
  const byBuilder = groupBy(progressOf(job, counting()).tests, ({ builder }) => builder);
  return [...byBuilder.values()].flatMap((tests) =>
    tests.slice(0, 1).map(({ who }) => ({
      who: named(scene, who, viewer),
      seenBy: diceSeenBy(...tests.map((test) => test.who)),
      dos: sum(tests.map(({ dos }) => dos)),
      tests: tests.slice(-TESTS_SHOWN).map(({ check, earlier }) => ({ check, earlier })),
      ...(tests.length > TESTS_SHOWN && { unshown: tests.length - TESTS_SHOWN }),
    })),
  );
}

const latestJob = ({ jobs }: SeenWork): Job | undefined => jobs.findLast(({ status }) => status !== "abandoned");

/** Returns undefined for a work that was placed already finished, because such a work is only scenery. */
export function factsOfWork(work: SeenWork, viewer: Viewer): WorkFacts | undefined {
  const job = latestJob(work);
  const isScenery = job?.status === "finished" && !job.counting && !job.from && job.tests.length === 0;
  if (!job || isScenery) return undefined;
  const { pool, cost, canFinish } = progressOf(job, counting());
  return {
    kind: "work",
    name: work.name,
    plan: job.plan,
    ...stageOf(work),
    pool,
    cost,
    canFinish,
    builders: buildersOf(work, job, viewer),
    earlier: work.jobs
      .filter((other) => other !== job && other.status === "finished")
      .flatMap((other) => buildersOf(work, other, viewer)),
    unplaced: countUnplacedHazards(work),
    waiting: calledOn(work, viewer).map((token) => namedToken(token, viewer)),
  };
}

/**
 * Returns the id of the preparation's setting under which the work's latest job was finished, or undefined if it was
 * not finished in a preparation.
 */
export const preparationFinishedIn = (work: SeenWork): string | undefined => latestJob(work)?.finish?.prepared;

export const hasNoBuilders = ({ builders, earlier }: WorkFacts): boolean => builders.length + earlier.length === 0;
