// The hours that building has taken, and which of them are on the world clock.
import { hoursOnClock } from "../../rules/works/building.js";
import type { Worked } from "../../storage/scene-entries.js";
import { progressOf } from "../../storage/works/progress.js";
import { counting } from "../../systems/system.js";
import { sceneJournal } from "../scene-journal.js";
import type { Work } from "./work.js";
import { worksOf } from "./works.js";

function shiftsOf(work: Work): (Worked & { finished: boolean })[] {
  return work.jobs.flatMap((job, number) => {
    const { tests, cost } = progressOf(job, counting());
    // A preparation offers its own hours, once, as the attack begins.
    return tests
      .filter(({ prepared }) => !prepared)
      .map(({ id, builder, shift }) => ({
        id: `${work.id}:${id}`,
        builder,
        hours: cost.hours,
        shift: `${work.id}:${work.opened}:${number}:${shift}`,
        finished: job.status === "finished",
      }));
  });
}

export interface Unclocked {
  /** The tests that have hours left over. */
  worked: Worked[];
  hours: number;
  /** Some of that work is over: it was finished or demolished. */
  due: boolean;
}

/** The hours worked on the scene that the GM has neither put on the world clock nor waved off. */
export function unclockedShifts(scene: Scene): Unclocked {
  const entries = sceneJournal(scene)?.entries ?? [];
  const clocks = entries.filter((entry) => entry.type === "clock");
  const clocked = new Map(clocks.flatMap(({ worked = [] }) => worked.map(({ id, hours }) => [id, hours])));
  const whole = new Set(clocks.flatMap(({ shifts, worked }) => (worked ? [] : shifts)));
  const left = ({ id, hours }: Worked): number => hours - (clocked.get(id) ?? 0);

  const standing = worksOf(scene)
    .flatMap(shiftsOf)
    .filter(({ shift }) => !whole.has(shift));
  const demolished = entries.flatMap((entry) => (entry.type === "receipt" ? (entry.worked ?? []) : []));
  const byId = new Map(
    [...demolished.map((test) => ({ ...test, finished: true })), ...standing].map((test) => [test.id, test]),
  );
  const worked = [...byId.values()].filter((test) => left(test) > 0);
  return {
    worked,
    hours: hoursOnClock(worked.map((test) => ({ builder: test.builder, hours: left(test) }))),
    due: worked.some(({ finished }) => finished),
  };
}
