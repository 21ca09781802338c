// These facts describe the construction of a work. The work's own card and the preparation's card both use them.
import * as v from "valibot";
import { sum } from "../../rules/arithmetic.js";
import { groupBy, type NonEmpty } from "../../rules/group-by.js";
import { countUnplacedHazards } from "../../state/seen/hazards.js";
import { getDiceVisibility, toSeenName, toSeenTokenName } from "../../state/seen/names.js";
import type { Viewer } from "../../state/seen/viewer.js";
import { listCalledBuilders } from "../../state/seen/works.js";
import { getWorkStage } from "../../state/works/cover.js";
import type { SeenWork } from "../../state/works/work.js";
import { SeenName } from "../../storage/card-values.js";
import { DiceSeenBy } from "../../storage/requests.js";
import { Finite, StoredCheck, StoredMaterials } from "../../storage/values.js";
import { StoredPlan } from "../../storage/works/plan.js";
import { getJobProgress } from "../../storage/works/progress.js";
import { findLatestJob, type Job, type Test } from "../../storage/works/record.js";
import { getWorldCounting } from "../../systems/system.js";

const BuilderFacts = v.object({
  who: SeenName,
  seenBy: DiceSeenBy,
  dos: Finite,
  tests: v.array(v.object({ check: StoredCheck, earlier: v.array(StoredCheck) })),
  /** This number counts the builder's older tests, which `tests` leaves out. */
  unshown: v.optional(Finite),
  /** If the facts are those of a crew, these are its members, and `tests` is empty. */
  crew: v.optional(v.array(SeenName)),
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
  builders: v.array(BuilderFacts),
  /** These builders worked on the jobs before the latest one. */
  earlier: v.array(BuilderFacts),
  canFinish: v.boolean(),
  unplaced: v.object({ trap: Finite, wire: Finite }),
  waiting: v.array(SeenName),
});

export type WorkFacts = v.InferOutput<typeof WorkFacts>;

/** A card shows the dice of only this many of each builder's latest tests. The work's page shows them all. */
const TESTS_SHOWN = 6;

/** Tests for which this function gives the same key are shown in one line. */
type TestGrouping = (test: Test) => string;

const BY_BUILDER: TestGrouping = ({ builder }) => builder;

function listBuilderFacts(
  { scene }: SeenWork,
  job: Job,
  viewer: Viewer,
  grouping: TestGrouping,
): WorkFacts["builders"] {
  const nameOf = ([{ who }]: NonEmpty<Test>): SeenName => toSeenName(scene, who, viewer);
  return [...groupBy(getJobProgress(job, getWorldCounting()).tests, grouping).values()].map((tests) => {
    const crew = grouping === BY_BUILDER ? [] : [...groupBy(tests, BY_BUILDER).values()].map(nameOf);
    const details =
      crew.length > 1
        ? { tests: [], crew }
        : {
            tests: tests.slice(-TESTS_SHOWN).map(({ check, earlier }) => ({ check, earlier })),
            ...(tests.length > TESTS_SHOWN && { unshown: tests.length - TESTS_SHOWN }),
          };
    return {
      who: nameOf(tests),
      seenBy: getDiceVisibility(...tests),
      dos: sum(tests.map(({ dos }) => dos)),
      ...details,
    };
  });
}

/** Returns undefined for a work that was placed already finished, because such a work is only scenery. */
export function buildWorkFacts(work: SeenWork, viewer: Viewer, grouping = BY_BUILDER): WorkFacts | undefined {
  const job = findLatestJob(work);
  const isScenery = job?.status === "finished" && !job.counting && !job.from && job.tests.length === 0;
  if (!job || isScenery) return undefined;
  const { pool, cost, canFinish } = getJobProgress(job, getWorldCounting());
  return {
    kind: "work",
    name: work.name,
    plan: job.plan,
    ...getWorkStage(work),
    pool,
    cost,
    canFinish,
    builders: listBuilderFacts(work, job, viewer, grouping),
    earlier: work.jobs
      .filter((other) => other !== job && other.status === "finished")
      .flatMap((other) => listBuilderFacts(work, other, viewer, grouping)),
    unplaced: countUnplacedHazards(work),
    waiting: listCalledBuilders(work, viewer).map((token) => toSeenTokenName(token, viewer)),
  };
}

export const hasNoBuilders = ({ builders, earlier }: WorkFacts): boolean => builders.length + earlier.length === 0;
