// This file validates a plan against the current rules and limits.
import type { Skill } from "../dice/skills.js";
import { LIMITS } from "../limits.js";
import { fail } from "../rule-error.js";
import { type Addon, ADDON_IDS, getPriceUnit } from "../works/addons.js";
import { type Blueprint, isDrawable, needsBuilding } from "../works/blueprint.js";
import { canBuildWith } from "../works/building.js";
import { cutPlan } from "../works/cut-plan.js";
import { hasAddon, lessensBuilding, listAvailableAddons, type Plan } from "../works/plan.js";
import { isUpgrade } from "../works/quote.js";
import { requireBlueprint } from "./blueprint.js";
import { isRecord, requireBoolean, requireList, requireOneOf, requireRecord, requireWhole } from "./input.js";

function checkBuilding(building: NonNullable<Plan["building"]>): void {
  const { cover, capacity, attic = false } = requireRecord("building", building);
  requireWhole("cover", cover, 0, LIMITS.cover);
  requireWhole("capacity", capacity, 1, LIMITS.capacity);
  requireBoolean("attic", attic);
}

function checkEntrances(wire: unknown): void {
  if (!isRecord(wire)) fail("wrong-kind", { field: "wire" });
  for (const count of requireList("wire", Object.values(wire), LIMITS.count))
    requireWhole("wire", count, 0, LIMITS.count);
}

function checkAddon(addon: Addon, value: unknown): void {
  if (value === false || value === 0 || value === undefined) return;
  if (getPriceUnit(addon) === "entrance-type") checkEntrances(value);
  else if (getPriceUnit(addon) === "two-traps") requireWhole(addon, value, 0, LIMITS.count);
  else requireBoolean(addon, value);
}

function checkBudget(plan: Plan, budget: number): void {
  const paidFor = cutPlan({ from: null, plan }, budget);
  if (!paidFor || !isUpgrade(plan, paidFor)) fail("over-budget", { budget });
}

export function requirePlan(plan: Plan): Plan {
  const blueprint = requireBlueprint(requireRecord("plan", plan).blueprint);
  const { addons = {}, building } = plan;
  if (building !== undefined) checkBuilding(building);
  else if (needsBuilding(blueprint)) fail("needs-building");
  if (plan.length !== undefined) {
    requireWhole("length", plan.length, 2, LIMITS.length);
    if (!isDrawable(blueprint)) fail("not-drawable");
  }
  for (const [name, value] of Object.entries<unknown>(requireRecord("addons", addons))) {
    const addon = requireOneOf("addon", name, ADDON_IDS);
    checkAddon(addon, value);
    if (hasAddon(plan, addon) && !listAvailableAddons(plan).includes(addon)) {
      fail("no-such-addon", {
        addon,
        blueprint: typeof plan.blueprint === "string" ? plan.blueprint : plan.blueprint.name,
      });
    }
  }
  if (hasAddon(plan, "observation-post") && !building?.attic) fail("needs-attic");
  if (plan.budget !== undefined) checkBudget(plan, requireWhole("budget", plan.budget, 0));
  return plan;
}

export function checkUpgrade(from: Plan, to: Plan): void {
  if (!isUpgrade(from, to) || lessensBuilding(from, to)) fail("not-an-upgrade");
}

export function checkTestAllowed(blueprint: Blueprint, skill: Skill, tools: boolean): void {
  if (!(skill in blueprint.tests)) fail("test-not-allowed");
  if (!canBuildWith(blueprint, tools)) fail("needs-tools");
}
