// Who is to work where before the attack, and what is likely to come of it.
import { sum, tidy } from "../arithmetic.js";
import type { Counting } from "../dice/model.js";
import { pooled, spreadOf, type Attempt, type Spread } from "../dice/odds.js";

/** One builder at one project. */
export interface Hand {
  /** Null while their total is not known. */
  attempt: Attempt | null;
  /** The shifts that they are still to work there, and the most that they may. */
  shifts: number;
  most: number;
}

/** A job as the roster needs it. */
export interface Project {
  /** What its pool is short of its cost. */
  needed: number;
  /** One that costs nothing still takes a test. */
  tested: boolean;
  /** Of one shift. */
  hours: number;
  /** In the order of the roster's builders. */
  hands: Hand[];
}

export interface Roster {
  /** By builder. Infinite without a deadline. */
  hoursLeft: number[];
  /** In order of priority. */
  projects: Project[];
  counting: Counting;
}

const isPaidFor = ({ needed, tested }: Project): boolean => needed === 0 && tested;

/** Only the shifts that will be worked: none on a full pool, and where hours run out, those of the higher priority. */
export function workable(roster: Roster): Roster {
  const left = [...roster.hoursLeft];
  const projects = roster.projects.map((project) => ({
    ...project,
    hands: project.hands.map((hand, builder) => {
      const hours = Math.max(0, left[builder] ?? 0);
      const shifts = isPaidFor(project) ? 0 : Math.min(hand.shifts, hand.most, Math.floor(hours / project.hours));
      left[builder] = hours - shifts * project.hours;
      return { ...hand, shifts };
    }),
  }));
  return { ...roster, projects };
}

/** By builder: the hours that their shifts will take. */
export const hoursAssigned = ({ hoursLeft, projects }: Roster): number[] =>
  hoursLeft.map((_, builder) => sum(projects.map(({ hours, hands }) => hours * (hands[builder]?.shifts ?? 0))));

/** Of its pool being full once every shift is worked. Computed, not sampled. */
export function chanceOf({ needed, tested, hands }: Project, counting: Counting): number {
  if (needed === 0) return Number(tested || hands.some(({ shifts }) => shifts > 0));
  const spreads = hands.flatMap(({ attempt, shifts }) =>
    attempt && shifts > 0 ? new Array<Spread>(shifts).fill(spreadOf(attempt, counting)) : [],
  );
  return tidy(pooled(spreads, needed)[needed] ?? 0);
}
