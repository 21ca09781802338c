// A roster says which builders will work on which jobs before the attack. This file computes the likely results.
import { roundOffError, sum } from "../arithmetic.js";
import type { Counting } from "../dice/model.js";
import { type Attempt, computeDosDistribution, type DosDistribution, sumDistributions } from "../dice/odds.js";
import type { Materials } from "../works/materials.js";
import type { Stores } from "./stores.js";

/** A hand is one builder's assignment to one project. */
export interface Hand {
  /** The attempt is null while the builder's skill total is unknown. */
  attempt: Attempt | null;
  /** `shifts` is how many shifts the builder has yet to work on the project, and `most` is how many they may work. */
  shifts: number;
  most: number;
}

/** A project is a job, reduced to the data that the roster needs. */
export interface Project {
  /** The job's pool is this many DoS short of its cost. */
  needed: number;
  /** This is true once a test has been made on the job. Even a job that costs nothing takes one test. */
  tested: boolean;
  /** One shift takes this many hours. */
  hours: number;
  /** Finishing the job takes these materials from the stores. */
  materials: Materials;
  /** The hands are in the same order as the roster's builders. */
  hands: Hand[];
}

export interface Roster {
  /** The array holds the hours that each builder has left, which are infinite if there is no deadline. */
  hoursLeft: number[];
  /** The projects are in order of priority. */
  projects: Project[];
  stores: Stores;
  counting: Counting;
}

/** Users are warned of a work whose chance of being finished is under this. */
export const LOW_CHANCE = 0.25;

export const isPaidFor = ({ needed, tested }: Project): boolean => needed === 0 && tested;

/**
 * Returns a copy of the roster with only the shifts that will really be worked. A project whose pool is full gets none.
 * A builder who runs out of hours keeps the shifts on the projects of higher priority.
 */
export function trimToWorkableShifts(roster: Roster): Roster {
  const remainingHours = [...roster.hoursLeft];
  const projects = roster.projects.map((project) => ({
    ...project,
    hands: project.hands.map((hand, builder) => {
      const hours = Math.max(0, remainingHours[builder] ?? 0);
      const shifts = isPaidFor(project) ? 0 : Math.min(hand.shifts, hand.most, Math.floor(hours / project.hours));
      remainingHours[builder] = hours - shifts * project.hours;
      return { ...hand, shifts };
    }),
  }));
  return { ...roster, projects };
}

/** Returns, for each builder, the hours that their assigned shifts will take. */
export const computeAssignedHours = ({ hoursLeft, projects }: Roster): number[] =>
  hoursLeft.map((_, builder) => sum(projects.map(({ hours, hands }) => hours * (hands[builder]?.shifts ?? 0))));

/** Returns the distribution of the DoS that the assigned shifts will add to the pool, up to the DoS that it needs. */
export function computeGainDistribution(
  { needed, hands }: Pick<Project, "needed" | "hands">,
  counting: Counting,
): DosDistribution {
  const distributions = hands.flatMap(({ attempt, shifts }) =>
    attempt && shifts > 0 ? new Array<DosDistribution>(shifts).fill(computeDosDistribution(attempt, counting)) : [],
  );
  return sumDistributions(distributions, needed);
}

/**
 * Returns the chance that the project's pool is full once every shift has been worked. The chance is computed exactly,
 * not sampled.
 */
export function computeProjectChance(
  project: Pick<Project, "needed" | "tested" | "hands">,
  counting: Counting,
): number {
  const { needed, tested, hands } = project;
  if (needed === 0) return Number(tested || hands.some(({ shifts }) => shifts > 0));
  return roundOffError(computeGainDistribution(project, counting)[needed] ?? 0);
}

/** Returns, for each builder, the hours that are neither spent nor assigned. They are negative if overdrawn. */
export function computeFreeHours(roster: Roster): number[] {
  const assigned = computeAssignedHours(roster);
  return roster.hoursLeft.map((hours, builder) => hours - (assigned[builder] ?? 0));
}
