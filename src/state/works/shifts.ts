// This file computes the hours that building has taken, and which of them are on the world clock.
import { hoursOnClock } from "../../rules/works/building.js";
import type { Worked } from "../../storage/scene-entries.js";
import type { SceneRecord } from "../../storage/scene-record.js";
import { progressOf } from "../../storage/works/progress.js";
import type { Job } from "../../storage/works/record.js";
import { counting } from "../../systems/system.js";
import { memoized } from "../derived.js";
import { sceneRecord } from "../scene-journal.js";
import type { Work } from "./work.js";
import { worksOf } from "./works.js";

/** A shift holds a building test's hours, and says whether the test's job is finished. */
type Shift = Worked & { shift: string; finished: boolean };

function shiftsIn(work: Work, job: Job): Shift[] {
  const { tests, cost } = progressOf(job, counting());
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

const finishedShifts = memoized((work: Work): Shift[] =>
  work.jobs.flatMap((job) => (job.status === "finished" ? shiftsIn(work, job) : [])),
);

const hoursLeft = ({ clockedHours }: SceneRecord, { id, hours }: Worked): number => hours - (clockedHours.get(id) ?? 0);

export interface Unclocked {
  /** These tests have hours that are not on the clock yet. */
  worked: Worked[];
  hours: number;
  /** The hours are due if some of that work is over, because it was finished or demolished. */
  due: boolean;
}

/** Returns the hours worked on the scene that the GM has neither put on the world clock nor dismissed. */
export function unclockedShifts(scene: Scene): Unclocked {
  const record = sceneRecord(scene);
  const standing = worksOf(scene)
    .flatMap((work) => work.jobs.flatMap((job) => shiftsIn(work, job)))
    .filter(({ shift }) => !record.clockedShifts.has(shift));
  const demolished = [...record.demolished.values()].map((test) => ({ ...test, finished: true }));
  const byId = new Map([...demolished, ...standing].map((test) => [test.id, test]));
  const worked = [...byId.values()].filter((test) => hoursLeft(record, test) > 0);
  return {
    worked,
    hours: hoursOnClock(worked.map((test) => ({ builder: test.builder, hours: hoursLeft(record, test) }))),
    due: worked.some(({ finished }) => finished),
  };
}

/**
 * Returns whether `unclockedShifts` could report that hours are due. This check is quick, because it skips the jobs
 * that are still being built.
 */
export function mayBeDue(scene: Scene): boolean {
  const record = sceneRecord(scene);
  const isUnclocked = (test: Worked): boolean => hoursLeft(record, test) > 0;
  const hasUnclockedTest = (work: Work): boolean =>
    finishedShifts(work).some((test) => isUnclocked(test) && !record.clockedShifts.has(test.shift));
  return worksOf(scene).some(hasUnclockedTest) || [...record.demolished.values()].some(isUnclocked);
}
