// This file fills the free hours greedily, one goal after another. The results are where the search starts from.
import { roundOffError, sum } from "../../arithmetic.js";
import { uniqueBy } from "../../group-by.js";
import {
  type Allocation,
  buildSolution,
  computePoolChance,
  type Goal,
  type Offer,
  type Solution,
  SURE_ENOUGH,
} from "./goals.js";
import { mapWithPauses, type Pausable, runForEach } from "./pausable.js";

/** Every goal is raised to one of these chances, in its turn, before any is raised to the next. */
const TARGET_CHANCES = [0.9, 0.99, SURE_ENOUGH];

interface Candidate extends Offer {
  builder: number;
}

/** A preference compares two candidates for a shift, as for sorting the better one first. */
type Preference = (a: Candidate, b: Candidate, freeHours: number[]) => number;

const preferAblest: Preference = (a, b) => b.expectedDos - a.expectedDos;

/**
 * Prefers the builder with the most free hours, to save builders' long stretches of hours for a later goal that needs
 * one. Two infinite stretches count as equal, and ties go to the abler builder.
 */
const preferLeastBusy: Preference = (a, b, freeHours) =>
  (freeHours[b.builder] ?? 0) - (freeHours[a.builder] ?? 0) || preferAblest(a, b, freeHours);

/** Adds shifts to the goals in the order given. */
export function* fillFreeHours(goals: Goal[], hours: number[], prefer = preferAblest): Pausable<Solution> {
  const freeHours = [...hours];
  const allocation: Allocation = new Map(goals.map((goal) => [goal, hours.map(() => 0)]));
  const pools = new Map(goals.map((goal) => [goal, goal.pool]));

  function raiseChance(goal: Goal, target: number): void {
    const shifts = allocation.get(goal) ?? [];
    const candidates = goal.offers.map((offer, builder) => ({ ...offer, builder }));
    const canWork = ({ builder, most }: Candidate): boolean =>
      (shifts[builder] ?? 0) < most && (freeHours[builder] ?? 0) >= goal.hours;
    const assignShifts = ({ builder }: Candidate, count: number): void => {
      shifts[builder] = (shifts[builder] ?? 0) + count;
      freeHours[builder] = (freeHours[builder] ?? 0) - count * goal.hours;
    };
    const added: Candidate[] = [];
    let pool = pools.get(goal) ?? goal.pool;
    while (roundOffError(computePoolChance(goal, pool)) < target && candidates.some(canWork)) {
      const next = candidates
        .filter(canWork)
        .reduce((best, other) => (prefer(other, best, freeHours) < 0 ? other : best));
      assignShifts(next, 1);
      added.push(next);
      pool = goal.model.addTest(pool, next.test);
    }
    // The shifts are taken back if they cannot finish this goal, because those hours may finish a later one.
    if (computePoolChance(goal, pool) > 0) pools.set(goal, pool);
    else for (const candidate of added) assignShifts(candidate, -1);
  }

  const turns = TARGET_CHANCES.flatMap((target) => goals.map((goal) => ({ goal, target })));
  yield* mapWithPauses(turns, ({ goal, target }) => {
    raiseChance(goal, target);
  });
  return buildSolution(allocation, pools);
}

/** Estimates the weight that a goal gives for each hour that it takes a typical builder to pay for it. */
function estimateWeightPerHour({ weight, needed, hours, offers }: Goal): number {
  const able = offers.filter(({ most }) => most > 0);
  const dosPerShift = sum(able.map(({ expectedDos }) => expectedDos)) / Math.max(1, able.length);
  return (weight * dosPerShift) / (hours * needed);
}

/** Only this many goals are tried at the head of the order, so that a long list of works does not take cubic time. */
const MOST_LEADING_GOALS = 6;

/**
 * Lists the orders to serve the goals in: by priority, by weight per hour, and with one goal ahead of the others. A
 * dear work pays off only if many builders join it at once, which the later steps of the search cannot bring about.
 */
function listOrders(goals: Goal[]): Goal[][] {
  const byYield = goals.toSorted((a, b) => estimateWeightPerHour(b) - estimateWeightPerHour(a));
  const withLeader = goals.slice(0, MOST_LEADING_GOALS).map((leader) => [...new Set([leader, ...byYield])]);
  return uniqueBy([goals, byYield, ...withLeader], (order) => order.map(({ weight }) => weight).join());
}

export const listFirstDrafts = (goals: Goal[], freeHours: number[]): Pausable<Solution[]> =>
  runForEach(
    listOrders(goals).flatMap((order) => [preferLeastBusy, preferAblest].map((preference) => ({ order, preference }))),
    ({ order, preference }) => fillFreeHours(order, freeHours, preference),
  );
