// This file improves an allocation by giving one group of builders after another their best shifts. A small squad is
// one group, so its result is the best there is. A large squad has smaller groups, so that the time grows in
// proportion to the number of builders.
import { buildHourBudget, estimateEffort, findBestShifts, type Group } from "./best-shifts.js";
import { addShifts, type Allocation, buildSolution, type Goal, type Solution } from "./goals.js";
import { type Pausable, runAsPart } from "./pausable.js";
import type { Pool } from "./pools.js";

/** These limits are in the steps of `estimateEffort`, of which a million take a few milliseconds. */
const MOST_EFFORT_FOR_WHOLE_SQUAD = 2e7;
const MOST_EFFORT_PER_BUILDER = 5e4;

const MOST_PASSES = 6;

/** A pass that gains less than this share of the value has stalled, and so many of those in a row end the search. */
const LEAST_GAIN = 1e-4;
const MOST_STALLED_PASSES = 2;

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

const listHourBudgets = (goals: Goal[], freeHours: number[]): Group =>
  freeHours.map((_, builder) => buildHourBudget(goals, builder, freeHours));

export const canSolveExactly = (goals: Goal[], freeHours: number[]): boolean =>
  estimateEffort(goals, listHourBudgets(goals, freeHours)) <= MOST_EFFORT_FOR_WHOLE_SQUAD;

/**
 * Each pass shuffles the builders differently, but deterministically, so that every client suggests the same shifts.
 */
function divideIntoGroups(goals: Goal[], squad: Group, pass: number): Group[] {
  const getPlace = ({ builder }: Group[number]): number => ((builder + 1) ** 2 * pass * GOLDEN_RATIO) % 1;
  const groups: Group[] = [];
  for (const member of squad.toSorted((a, b) => getPlace(a) - getPlace(b))) {
    const last = groups.at(-1);
    const fits = last && estimateEffort(goals, [...last, member]) <= MOST_EFFORT_PER_BUILDER * (last.length + 1);
    if (fits) last.push(member);
    else groups.push([member]);
  }
  return groups;
}

/** Gives each group its best shifts, in turn. */
function* makePass(start: Allocation, groups: Group[]): Pausable<Solution> {
  const allocation: Allocation = new Map([...start].map(([goal, shifts]) => [goal, [...shifts]]));
  const pools = new Map([...allocation.keys()].map((goal) => [goal, goal.pool]));
  // Each goal has a stack of the pools that the later groups make, and the first group takes the one on top.
  const laterPools = new Map<Goal, Pool[]>();
  for (const [goal, shifts] of allocation) {
    const { model, offers } = goal;
    let later = model.empty;
    const stack = [later];
    for (const group of groups.slice(1).reverse()) {
      for (const { builder } of group)
        later = addShifts(model, later, offers[builder]?.test ?? [], shifts[builder] ?? 0);
      stack.push(later);
    }
    laterPools.set(goal, stack);
    yield 0;
  }
  for (const [index, group] of groups.entries()) {
    const surroundings = [...pools].map(([goal, before]) => ({
      goal,
      before,
      after: laterPools.get(goal)?.pop() ?? goal.model.empty,
    }));
    const choices = yield* runAsPart(findBestShifts(surroundings, group), index, groups.length);
    for (const { goal, shifts, pool } of choices) {
      pools.set(goal, pool);
      const allocated = allocation.get(goal) ?? [];
      for (const [member, { builder }] of group.entries()) allocated[builder] = shifts[member] ?? 0;
    }
  }
  return buildSolution(allocation, pools);
}

export function solveExactly(goals: Goal[], freeHours: number[]): Pausable<Solution> {
  const empty: Allocation = new Map(goals.map((goal) => [goal, freeHours.map(() => 0)]));
  return makePass(empty, [listHourBudgets(goals, freeHours)]);
}

export function* improveDraft(draft: Solution, freeHours: number[]): Pausable<Solution> {
  const goals = [...draft.allocation.keys()];
  const squad = listHourBudgets(goals, freeHours);
  let latest = draft;
  let stalledPasses = 0;
  for (let pass = 1; pass <= MOST_PASSES && stalledPasses < MOST_STALLED_PASSES; pass++) {
    const groups = divideIntoGroups(goals, squad, pass);
    const next = yield* runAsPart(makePass(latest.allocation, groups), pass - 1, MOST_PASSES);
    stalledPasses = next.value > latest.value * (1 + LEAST_GAIN) ? 0 : stalledPasses + 1;
    latest = next;
  }
  return latest;
}
