// This file cuts a plan down to what some DoS pay for. That is Dig In's own ruling, since the published rules are all
// or nothing.
import { clamp, listOneTo, sum } from "../arithmetic.js";
import { findPlanStrength } from "../siege/strength.js";
import type { Addon } from "./addons.js";
import { listFreeOptions } from "./blueprint.js";
import {
  countMines,
  countTraps,
  countWiredEntrances,
  getBareCover,
  getBlueprint,
  getPlanMeasure,
  getPlanSize,
  hasAddon,
  isPartialPlan,
  listTakenAddons,
  type Plan,
  removeBudget,
  scaleToBudget,
} from "./plan.js";
import { isUpgrade, type PlanChange, quotePlan } from "./quote.js";

type Addons = NonNullable<Plan["addons"]>;

/** Lists how much the plan has of its measure, which is the quantity that shrinks in a partial plan. */
export function listMeasuredFigures(plan: Plan): number[] {
  switch (getPlanMeasure(plan)) {
    case "length":
      return [getPlanSize(plan).length];
    case "mines":
      return [countMines(plan)];
    case "options":
      return [scaleToBudget(plan, "options", listFreeOptions(getBlueprint(plan)).length)];
    case "strength":
      return [getBareCover(plan), findPlanStrength(plan)?.maxHp ?? 0];
  }
}

export const haveSameMeasure = (first: Plan, second: Plan): boolean =>
  listMeasuredFigures(first).join() === listMeasuredFigures(second).join();

function comesToNothing(partial: Plan): boolean {
  const figures = listMeasuredFigures(partial);
  const wholeFigures = listMeasuredFigures(removeBudget(partial));
  return sum(figures) === 0 || figures.some((figure, index) => figure === 0 && wholeFigures[index] !== 0);
}

const pickAddons = ({ addons = {} }: Plan, picked: Addon[]): Addons =>
  Object.fromEntries(picked.map((addon) => [addon, addons[addon] ?? false]));

/** Lists the add-ons that stay whatever is dropped: those that are built, and the free ones that the budget allows. */
function pickUndroppableAddons({ from, plan }: PlanChange, budget: number): Addons {
  const blueprint = getBlueprint(plan);
  const built = from ? listTakenAddons(from) : [];
  const free = listTakenAddons(plan).filter((addon) => blueprint.addons[addon] === 0);
  const options = listFreeOptions(blueprint);
  const allowedOptions = scaleToBudget({ ...plan, budget }, "options", options.length);
  const droppedOptions = [...new Set([...built, ...free])]
    .filter((addon) => options.includes(addon))
    .slice(allowedOptions);
  return {
    ...(from && pickAddons(from, built)),
    ...pickAddons(
      plan,
      free.filter((addon) => !droppedOptions.includes(addon)),
    ),
  };
}

/** A purchase returns a copy of the plan with one more add-on, or more of a counted one. */
type Purchase = (buyer: Plan) => Plan;

const setAddon = (plan: Plan, addon: Addon, value: Addons[string]): Plan => ({
  ...plan,
  addons: { ...plan.addons, [addon]: value },
});

/** Lists the steps in which an add-on of the plan is bought: wire by the type of entrance, and traps in pairs. */
function listPurchases(plan: Plan, addon: Addon): Purchase[] {
  if (addon === "wire")
    return [...countWiredEntrances(plan)].map(
      ([type, count]) =>
        (buyer) =>
          setAddon(buyer, addon, { ...Object.fromEntries(countWiredEntrances(buyer)), [type]: count }),
    );
  if (addon === "grenade-traps")
    return listOneTo(Math.ceil(countTraps(plan) / 2)).map(
      (pairs) => (buyer) => setAddon(buyer, addon, clamp(2 * pairs, countTraps(buyer), countTraps(plan))),
    );
  return [(buyer) => setAddon(buyer, addon, true)];
}

/**
 * Adds to `bare` those of the plan's add-ons that the budget pays for. Half time is tried first, because the shifts
 * depend on it, and then the dearest.
 */
function buyAddons(bare: Plan, plan: Plan, budget: number): Plan {
  const rank = (purchase: Purchase): number =>
    hasAddon(purchase({ ...bare, addons: {} }), "half-time") ? Number.MAX_VALUE : quotePlan(purchase(bare)).dos;
  return listTakenAddons(plan)
    .flatMap((addon) => listPurchases(plan, addon))
    .sort((a, b) => rank(b) - rank(a))
    .reduce((kept, purchase) => (quotePlan(purchase(kept)).dos <= budget ? purchase(kept) : kept), bare);
}

/**
 * Cuts a job's plan down to what the budget pays for, where the budget includes all that earlier jobs have paid. Paid
 * add-ons are dropped first, and then the work shrinks in its length, mines, options or strength. Returns undefined if
 * nothing would be built.
 */
export function cutPlan({ from, plan }: PlanChange, budget: number): Plan | undefined {
  const whole = removeBudget(plan);
  if (budget >= quotePlan(whole).dos) return whole;
  const bare = { ...whole, addons: pickUndroppableAddons({ from, plan: whole }, budget) };
  const cut = { ...buyAddons(bare, whole, budget), budget };
  const isPossible = isPartialPlan(cut) ? !comesToNothing(cut) : quotePlan(bare).dos <= budget;
  const addsNothing = !!from && isUpgrade(removeBudget(cut), removeBudget(from)) && haveSameMeasure(cut, from);
  return isPossible && !addsNothing ? cut : undefined;
}

/** Returns what a job's pool pays for, or undefined if that is nothing. */
export const cutPlanToPool = (job: PlanChange, pool: number): Plan | undefined =>
  cutPlan(job, pool + (job.from ? quotePlan(job.from).dos : 0));
