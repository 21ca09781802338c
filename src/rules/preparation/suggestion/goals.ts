// This file turns a roster's projects into the goals that the search for a suggestion works with.
import { listOneTo, roundOffError, sum } from "../../arithmetic.js";
import { computeDosDistribution, computeMeanDos, type DosDistribution } from "../../dice/odds.js";
import { countPossibleShifts } from "../crews.js";
import { isPaidFor, type Project, type Roster } from "../roster.js";
import { choosePoolModel, type Pool, type PoolModel } from "./pools.js";

/** A work with this chance of being finished gets no further shift. */
export const SURE_ENOUGH = 0.999;

/** An offer is what one builder can still do for a goal. */
export interface Offer {
  test: Pool;
  expectedDos: number;
  /** The rules and the builder's free hours allow this many further shifts. */
  most: number;
}

/** A goal is a project that the search tries to finish. */
export interface Goal extends Pick<Project, "needed" | "hours" | "materials"> {
  /** Of n works, the first has the weight n and the last has the weight 1. */
  weight: number;
  isPaidFor: boolean;
  model: PoolModel;
  /** The pool holds the shifts that are assigned already. */
  pool: Pool;
  /** The offers are in the order of the roster's builders. */
  offers: Offer[];
}

/** An allocation holds the further shifts on each goal, indexed by builder. */
export type Allocation = Map<Goal, number[]>;

/** A job that costs nothing still takes one test, so it is treated as needing one DoS that any test gives. */
const ONE_SURE_DOS: DosDistribution = [0, 1];

export const addShifts = (model: PoolModel, pool: Pool, test: Pool, shifts: number): Pool =>
  listOneTo(shifts).reduce((pooled) => model.addTest(pooled, test), pool);

export function buildGoal(
  { projects, counting }: Pick<Roster, "projects" | "counting">,
  project: Project,
  freeHours: number[],
): Goal {
  const { hours, materials, hands } = project;
  const isFree = project.needed === 0;
  const needed = Math.max(1, project.needed);
  const tests = hands.map(({ attempt }) => (attempt ? computeDosDistribution(attempt, counting) : [1]));
  const model = choosePoolModel(needed, tests);
  const offers = hands.map((hand, builder): Offer => {
    const test = tests[builder] ?? [1];
    const expectedDos = computeMeanDos(test);
    const further = countPossibleShifts({ hand, freeHours: freeHours[builder] ?? 0 }, hours) - hand.shifts;
    const helps = isFree ? !!hand.attempt : expectedDos > 0;
    return { test: isFree ? ONE_SURE_DOS : model.fromTest(test), expectedDos, most: helps ? Math.max(0, further) : 0 };
  });
  const pool = offers.reduce(
    (pooled, { test }, builder) => addShifts(model, pooled, test, hands[builder]?.shifts ?? 0),
    isPaidFor(project) ? ONE_SURE_DOS : model.empty,
  );
  const weight = projects.length - projects.indexOf(project);
  return { needed, hours, materials, weight, isPaidFor: isPaidFor(project), model, pool, offers };
}

export const computePoolChance = ({ model }: Goal, pool: Pool): number => model.createChance(model.empty)(pool);

/** A solution is an allocation with the chance that it gives each of its goals. */
export interface Solution {
  allocation: Allocation;
  chances: Map<Goal, number>;
  /** This is the expected number of finished works, weighted by priority, which the search maximises. */
  value: number;
}

export function buildSolution(allocation: Allocation, pools: Map<Goal, Pool>): Solution {
  const chances = new Map([...pools].map(([goal, pool]) => [goal, computePoolChance(goal, pool)]));
  const value = roundOffError(sum([...chances].map(([{ weight }, chance]) => weight * chance)));
  return { allocation, chances, value };
}
