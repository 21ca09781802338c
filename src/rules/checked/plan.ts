// This file validates a plan against the current rules and limits.
import type { Skill } from "../dice/skills.js";
import { LIMITS } from "../limits.js";
import { fail } from "../rule-error.js";
import { ADDON_IDS, unitOf, type Addon } from "../works/addons.js";
import { isDrawable, needsBuilding, type Blueprint } from "../works/blueprint.js";
import { canBuildWith } from "../works/building.js";
import { addonsOpenTo, hasAddon, lessensBuilding, type Plan } from "../works/plan.js";
import { isUpgrade } from "../works/quote.js";
import { needBlueprint } from "./blueprint.js";
import { isRecord, needList, needOneOf, needRecord, needWhole, needYesOrNo } from "./input.js";

function checkBuilding(building: NonNullable<Plan["building"]>): void {
  const { cover, capacity, attic = false } = needRecord("building", building);
  needWhole("cover", cover, 0, LIMITS.cover);
  needWhole("capacity", capacity, 1, LIMITS.capacity);
  needYesOrNo("attic", attic);
}

function checkEntrances(wire: unknown): void {
  if (!isRecord(wire)) fail("wrong-kind", { field: "wire" });
  for (const count of needList("wire", Object.values(wire), LIMITS.count)) needWhole("wire", count, 0, LIMITS.count);
}

function checkAddon(addon: Addon, value: unknown): void {
  if (value === false || value === 0 || value === undefined) return;
  if (unitOf(addon) === "entrance-type") checkEntrances(value);
  else if (unitOf(addon) === "two-traps") needWhole(addon, value, 0, LIMITS.count);
  else needYesOrNo(addon, value);
}

export function needPlan(plan: Plan): Plan {
  const blueprint = needBlueprint(needRecord("plan", plan).blueprint);
  const { addons = {}, building } = plan;
  if (building !== undefined) checkBuilding(building);
  else if (needsBuilding(blueprint)) fail("needs-building");
  if (plan.length !== undefined) {
    needWhole("length", plan.length, 2, LIMITS.length);
    if (!isDrawable(blueprint)) fail("not-drawable");
  }
  for (const [name, value] of Object.entries<unknown>(needRecord("addons", addons))) {
    const addon = needOneOf("addon", name, ADDON_IDS);
    checkAddon(addon, value);
    if (hasAddon(plan, addon) && !addonsOpenTo(plan).includes(addon)) {
      fail("no-such-addon", {
        addon,
        blueprint: typeof plan.blueprint === "string" ? plan.blueprint : plan.blueprint.name,
      });
    }
  }
  if (hasAddon(plan, "observation-post") && !building?.attic) fail("needs-attic");
  return plan;
}

export function checkUpgrade(from: Plan, to: Plan): void {
  if (!isUpgrade(from, to) || lessensBuilding(from, to)) fail("not-an-upgrade");
}

export function checkTestAllowed(blueprint: Blueprint, skill: Skill, tools: boolean): void {
  if (!(skill in blueprint.tests)) fail("test-not-allowed");
  if (!canBuildWith(blueprint, tools)) fail("needs-tools");
}
