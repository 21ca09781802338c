// This file computes the hours that building has taken, and which of them are on the world clock.
import { computeHoursOnClock } from "../../rules/works/building.js";
import type { WorkedHours } from "../../storage/scene-entries.js";
import type { SceneRecord } from "../../storage/scene-record.js";
import { getJobProgress } from "../../storage/works/progress.js";
import type { Job } from "../../storage/works/record.js";
import { getWorldCounting } from "../../systems/system.js";
import { memoized } from "../derived.js";
import { getSceneRecord } from "../scene-journal.js";
import type { Work } from "./work.js";
import { listWorks } from "./works.js";

/** A shift holds a building test's hours, and says whether the test's job is finished. */
type Shift = WorkedHours & { shift: string; finished: boolean };

function listJobShifts(work: Work, job: Job): Shift[] {
  const { tests, cost } = getJobProgress(job, getWorldCounting());
  const jobIndex = work.jobs.indexOf(job);
  // Tests made in a preparation are left out, because the preparation offers its own hours once, as the attack begins.
  return tests
    .filter(({ prepared }) => !prepared)
    .map(({ id, builder, shift }) => ({
      id: `${work.id}:${id}`,
      builder,
      hours: cost.hours,
      shift: `${work.id}:${work.opened}:${jobIndex}:${shift}`,
      finished: job.status === "finished",
    }));
}

const listFinishedShifts = memoized((work: Work): Shift[] =>
  work.jobs.flatMap((job) => (job.status === "finished" ? listJobShifts(work, job) : [])),
);

const computeUnclockedHours = ({ clockedHours }: SceneRecord, { id, hours }: WorkedHours): number =>
  hours - (clockedHours.get(id) ?? 0);

export interface UnclockedShifts {
  /** These tests have hours that are not on the clock yet. */
  worked: WorkedHours[];
  hours: number;
  /** The hours are due if some of that work is over, because it was finished or demolished. */
  due: boolean;
}

/** Returns the hours worked on the scene that the GM has neither put on the world clock nor dismissed. */
export function computeUnclockedShifts(scene: Scene): UnclockedShifts {
  const record = getSceneRecord(scene);
  const standing = listWorks(scene)
    .flatMap((work) => work.jobs.flatMap((job) => listJobShifts(work, job)))
    .filter(({ shift }) => !record.clockedShifts.has(shift));
  const demolished = [...record.demolished.values()].map((test) => ({ ...test, finished: true }));
  const byId = new Map([...demolished, ...standing].map((test) => [test.id, test]));
  const worked = [...byId.values()].filter((test) => computeUnclockedHours(record, test) > 0);
  return {
    worked,
    hours: computeHoursOnClock(
      worked.map((test) => ({ builder: test.builder, hours: computeUnclockedHours(record, test) })),
    ),
    due: worked.some(({ finished }) => finished),
  };
}

/**
 * Returns whether `computeUnclockedShifts` could report that hours are due. This check is quick, because it skips the
 * jobs that are still being built.
 */
export function mayHaveHoursDue(scene: Scene): boolean {
  const record = getSceneRecord(scene);
  const isUnclocked = (test: WorkedHours): boolean => computeUnclockedHours(record, test) > 0;
  const hasUnclockedTest = (work: Work): boolean =>
    listFinishedShifts(work).some((test) => isUnclocked(test) && !record.clockedShifts.has(test.shift));
  return listWorks(scene).some(hasUnclockedTest) || [...record.demolished.values()].some(isUnclocked);
}
