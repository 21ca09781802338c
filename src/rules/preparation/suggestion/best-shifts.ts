// This file finds the best shifts for a group of builders, exactly, while the other builders' shifts stay as they are.
import { findGreatestCommonDivisor, multiply, sum } from "../../arithmetic.js";
import { type Goal, SURE_ENOUGH } from "./goals.js";
import { packKnapsack } from "./knapsack.js";
import { mapWithPauses, type Pausable, runAsPart } from "./pausable.js";
import type { Pool } from "./pools.js";

/** An hour costs this much value, so that of two equally good allocations the one with fewer hours wins. */
const VALUE_OF_AN_HOUR = 1e-10;

/** A builder's hours are counted in the largest unit that every shift is a multiple of. */
interface HourBudget {
  builder: number;
  /** This is Infinity if the builder has the hours for every shift on offer, so that no shift takes up a unit. */
  unit: number;
  units: number;
}

export function buildHourBudget(goals: Goal[], builder: number, freeHours: number[]): HourBudget {
  const hours = freeHours[builder] ?? 0;
  const offered = goals.flatMap((goal) => {
    const most = goal.offers[builder]?.most ?? 0;
    return most > 0 ? { shift: goal.hours, total: most * goal.hours } : [];
  });
  if (sum(offered.map(({ total }) => total)) <= hours) return { builder, unit: Infinity, units: 0 };
  const unit = offered.map(({ shift }) => shift).reduce(findGreatestCommonDivisor);
  return { builder, unit, units: Math.floor(hours / unit) };
}

/** A group is the builders whose shifts are chosen together. */
export type Group = HourBudget[];

/** Each choice takes about this many steps besides those on its pool. */
const STEPS_PER_CHOICE = 200;

/** Estimates how many arithmetic steps `findBestShifts` takes for the group. */
export function estimateEffort(goals: Goal[], group: Group): number {
  const roomsPerChoice = multiply(group.map(({ units }) => 1 + units / 2));
  return sum(
    goals.map(
      ({ offers, model }) =>
        multiply(group.map(({ builder }) => 1 + (offers[builder]?.most ?? 0))) *
        (STEPS_PER_CHOICE + model.stepsPerTest + roomsPerChoice),
    ),
  );
}

/**
 * `before` and `after` are the pools that the earlier and the later groups give a goal. They are kept apart so that
 * neither has to be added up again for each group.
 */
interface Surroundings {
  goal: Goal;
  before: Pool;
  after: Pool;
}

/** A choice is a number of shifts on one goal for each member of the group. */
interface Choice {
  shifts: number[];
  /** The pool holds the DoS of `before` and of these shifts. The chance counts those of `after` too. */
  pool: Pool;
  chance: number;
}

function listChoices({ goal: { model, offers }, before, after }: Surroundings, group: Group): Choice[] {
  const computeChance = model.createChance(after);
  const buildChoice = (shifts: number[], pool: Pool): Choice => ({ shifts, pool, chance: computeChance(pool) });

  let choices = [buildChoice([], before)];
  for (const { test, most } of group.flatMap(({ builder }) => offers[builder] ?? [])) {
    choices = choices.flatMap((earlier) => {
      let latest = { ...earlier, shifts: [...earlier.shifts, 0] };
      const extended = [latest];
      while (extended.length <= most && latest.chance < SURE_ENOUGH) {
        latest = buildChoice([...earlier.shifts, extended.length], model.addTest(latest.pool, test));
        extended.push(latest);
      }
      return extended;
    });
  }
  return choices;
}

/** Returns the group's best choice for each goal, in the order given. */
export function* findBestShifts(goals: Surroundings[], group: Group): Pausable<(Choice & { goal: Goal })[]> {
  const listing = mapWithPauses(goals, ({ goal, before, after }) =>
    listChoices({ goal, before, after }, group).map(({ shifts, pool, chance }) => ({
      goal,
      shifts,
      pool,
      chance,
      sizes: group.map(({ unit }, member) => ((shifts[member] ?? 0) * goal.hours) / unit),
      value: goal.weight * Math.min(SURE_ENOUGH, chance) - VALUE_OF_AN_HOUR * goal.hours * sum(shifts),
    })),
  );
  const lists = yield* runAsPart(listing, 0, 2);
  const capacities = group.map(({ units }) => units);
  return yield* runAsPart(packKnapsack(lists, capacities), 1, 2);
}
