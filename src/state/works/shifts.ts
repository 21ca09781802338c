import type { Counting } from "../../rules/dice/model.js";
import { hoursOnClock } from "../../rules/works/building.js";
import { progressOf } from "../../storage/works/progress.js";
import { sceneJournal } from "../scene-journal.js";
import { worksOf } from "./works.js";

interface Unclocked {
  shifts: string[];
  hours: number;
  /** The works among them that have been finished. */
  finished: Set<string>;
}

/** The shifts worked on the scene that the GM has neither put on the world clock nor waved off, and how long they took. */
export function unclockedShifts(scene: Scene, counting: Counting): Unclocked {
  const clocked = new Set(
    sceneJournal(scene)?.entries.flatMap((entry) => (entry.type === "clock" ? entry.shifts : [])),
  );
  const worked = worksOf(scene)
    .flatMap((work) =>
      work.jobs.flatMap((job, number) => {
        const { tests, cost } = progressOf(job, counting);
        const key = `${work.id}:${work.opened}:${number}`;
        const finished = job.status === "finished" ? [work.id] : [];
        return tests.map(({ builder, shift }) => ({ builder, hours: cost.hours, shift: `${key}:${shift}`, finished }));
      }),
    )
    .filter(({ shift }) => !clocked.has(shift));
  return {
    shifts: [...new Set(worked.map(({ shift }) => shift))],
    hours: hoursOnClock(worked),
    finished: new Set(worked.flatMap(({ finished }) => finished)),
  };
}
