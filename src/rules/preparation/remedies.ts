// This file works out what would help a plan that is unlikely to be finished.
import { listOneTo, roundOffError } from "../arithmetic.js";
import type { Counting } from "../dice/model.js";
import { LIMITS } from "../limits.js";
import { cutPlan, cutPlanToPool, haveSameMeasure } from "../works/cut-plan.js";
import { isPartialPlan, type Plan, removeBudget } from "../works/plan.js";
import { type PlanChange, quotePlan, quotePlanChange } from "../works/quote.js";
import type { CrewMember } from "./crews.js";
import { computeGainDistribution, computeProjectChance, LOW_CHANCE, type Project } from "./roster.js";
import { buildGoal, computePoolChance } from "./suggestion/goals.js";

/** A prospect is one job with the builders who could work on it. */
export interface Prospect extends PlanChange {
  pool: number;
  tested: boolean;
  members: CrewMember[];
  counting: Counting;
}

function toProject({ from, plan, pool, tested, members }: Prospect): Project {
  const { dos, hours, materials } = quotePlanChange({ from, plan });
  return { needed: Math.max(0, dos - pool), tested, hours, materials, hands: members.map(({ hand }) => hand) };
}

export const computeProspectChance = (prospect: Prospect): number =>
  computeProjectChance(toProject(prospect), prospect.counting);

/**
 * Returns how many further shifts each member needs for the chance to reach the target. The members take turns, with
 * the ablest first.
 */
function planFurtherShifts(prospect: Prospect, target: number): { added: number[]; isReached: boolean } {
  const { members, counting } = prospect;
  const project = toProject(prospect);
  const freeHours = members.map((member) => member.freeHours);
  const goal = buildGoal({ projects: [project], counting }, project, freeHours);
  const turns = goal.offers
    .flatMap((offer, member) => listOneTo(offer.most).map((round) => ({ ...offer, member, round })))
    .sort((a, b) => a.round - b.round || b.expectedDos - a.expectedDos);
  const added = members.map(() => 0);
  let { pool } = goal;
  for (const { test, member, round } of turns) {
    if (computePoolChance(goal, pool) >= target) break;
    pool = goal.model.addTest(pool, test);
    added[member] = round;
  }
  return { added, isReached: computePoolChance(goal, pool) >= target };
}

/** Adds shifts until the chance reaches the target, or nobody can work another. */
export function addShiftsUntil(prospect: Prospect, target: number): Prospect {
  const { added } = planFurtherShifts(prospect, target);
  const { hours } = quotePlan(prospect.plan);
  return {
    ...prospect,
    members: prospect.members.map(({ hand, freeHours }, member) => ({
      hand: { ...hand, shifts: hand.shifts + (added[member] ?? 0) },
      freeHours: freeHours - (added[member] ?? 0) * hours,
    })),
  };
}

export const EVEN_CHANCE = 0.5;

/**
 * Returns the fewest further hours, up to `mostHours`, with which further shifts give an even chance, or 0 if none do.
 * `addHours` returns the prospect with that many more hours.
 */
export function findLeastMoreHours(
  prospect: Prospect,
  addHours: (hours: number) => Prospect,
  mostHours: number,
): number {
  const { hours: shiftHours } = quotePlan(prospect.plan);
  // The chance changes only at the hours that let some member work one more shift.
  const steps = prospect.members.flatMap(({ freeHours }) =>
    listOneTo(LIMITS.shifts).map((shifts) => roundOffError(shifts * shiftHours - freeHours)),
  );
  const candidates = [...new Set(steps)].filter((hours) => hours > 0 && hours <= mostHours).sort((a, b) => a - b);
  let [low, high] = [0, candidates.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (planFurtherShifts(addHours(candidates[middle] ?? 0), EVEN_CHANCE).isReached) high = middle;
    else low = middle + 1;
  }
  return candidates[low] ?? 0;
}

/** Returns the most DoS that the assigned shifts give with at least this chance. */
function findLikelyGain(prospect: Prospect, chance: number): number {
  const distribution = computeGainDistribution(toProject(prospect), prospect.counting);
  let chanceOfAtLeast = 0;
  return distribution.findLastIndex((share) => (chanceOfAtLeast += share) >= chance);
}

/** Lowers a partial plan's budget to the least that builds as much. Any other plan needs no budget. */
function tightenBudget(change: PlanChange, cut: Plan): Plan {
  if (!isPartialPlan(cut)) return removeBudget(cut);
  const cheaper = cutPlan(change, cut.budget - 1);
  return cheaper && haveSameMeasure(cheaper, cut) ? tightenBudget(change, cheaper) : cut;
}

/** The plan is cut to the largest that has an even chance or, if there is none, to the largest whose chance is not low. */
const CHANCES_OF_SMALLER_PLANS = [EVEN_CHANCE, LOW_CHANCE];

/** Cuts the plan down to what the assigned shifts are likely to pay for. Returns undefined if that is nothing. */
export function findSmallerProspect(prospect: Prospect): Prospect | undefined {
  const gains = CHANCES_OF_SMALLER_PLANS.map((chance) => findLikelyGain(prospect, chance)).filter((gain) => gain > 0);
  const [cut] = gains.flatMap((gain) => cutPlanToPool(prospect, prospect.pool + gain) ?? []);
  if (!cut) return undefined;
  const plan = tightenBudget(prospect, cut);
  // Dropping Half time makes the shifts longer, so that fewer of them may fit.
  const [hoursBefore, hours] = [quotePlan(prospect.plan).hours, quotePlan(plan).hours];
  const members = prospect.members.map(({ hand, freeHours }) => {
    const available = Math.max(0, freeHours) + hand.shifts * hoursBefore;
    const shifts = Math.min(hand.shifts, Math.floor(available / hours));
    return { hand: { ...hand, shifts }, freeHours: available - shifts * hours };
  });
  return { ...prospect, plan, members };
}
