// This file wraps the rules of works for macros. Each function validates its arguments before it calls the rule.
import { SKILLS } from "../dice/skills.js";
import { LIMITS } from "../limits.js";
import { fail } from "../rule-error.js";
import type { Rulings } from "../rulings.js";
import { type Addon, ADDON_IDS } from "../works/addons.js";
import * as blueprints from "../works/blueprint.js";
import * as building from "../works/building.js";
import * as hits from "../works/hits.js";
import * as plans from "../works/plan.js";
import * as shelter from "../works/protection.js";
import * as prices from "../works/quote.js";
import * as slots from "../works/slots.js";
import { requireBlueprint } from "./blueprint.js";
import {
  requireBoolean,
  requireList,
  requireNumber,
  requireOneOf,
  requireRecord,
  requireRuling,
  requireSignedWhole,
  requireText,
  requireWhole,
} from "./input.js";
import { checkTestAllowed, checkUpgrade, requirePlan } from "./plan.js";

type Plan = plans.Plan;

export const addonsOf = (blueprint: Plan["blueprint"]): Addon[] =>
  blueprints.listBlueprintAddons(requireBlueprint(blueprint));

export const hasAddon = (plan: Plan, addon: Addon): boolean =>
  plans.hasAddon(requirePlan(plan), requireOneOf("addon", addon, ADDON_IDS));

export const quote = (plan: Plan): prices.Quote => prices.quotePlan(requirePlan(plan));

export function quoteUpgrade(from: Plan, to: Plan): prices.Quote {
  checkUpgrade(requirePlan(from), requirePlan(to));
  return prices.quotePlanUpgrade(from, to);
}

export const affordable = (plan: Plan, surplus: number): prices.AddonOffer[] =>
  prices.listAffordableAddons(requirePlan(plan), requireWhole("surplus", surplus, 0, Infinity));

export function testModifiers(
  test: building.Approach & Pick<Plan, "blueprint">,
  rulings: Partial<Rulings> = {},
): building.Modifiers {
  const blueprint = requireBlueprint(requireRecord("test", test).blueprint);
  const comradeBonus = requireRuling(rulings, "comradeBonus");
  checkTestAllowed(blueprint, requireOneOf("skill", test.skill, SKILLS), requireBoolean("tools", test.tools));
  requireBoolean("comrade", test.comrade);
  requireSignedWhole("modifier", test.other);
  return building.computeTestModifiers(blueprint, test, { comradeBonus });
}

export function hoursOnClock(shifts: readonly building.Shift[]): number {
  for (const shift of requireList("shifts", shifts)) {
    requireText("builder", requireRecord("shift", shift).builder);
    // Half time can leave a shift with half an hour.
    requireNumber("hours", shift.hours, 0, LIMITS.figure);
  }
  return building.computeHoursOnClock(shifts);
}

export const positionsOf = (plan: Plan): shelter.Position[] => shelter.listPlanPositions(requirePlan(plan));

export function protection(
  plan: Plan,
  place: { position?: shelter.Position; wear?: number } = {},
  rulings: Partial<Rulings> = {},
): shelter.Protection {
  const possible = positionsOf(plan);
  const { position = "standing", wear = 0 } = requireRecord("place", place);
  if (!possible.includes(requireOneOf("position", position, shelter.POSITIONS))) fail("no-such-position", { position });
  const sandbagCover = requireRuling(rulings, "sandbagCover");
  return shelter.computeProtection(plan, { position, wear: requireWhole("wear", wear, 0) }, { sandbagCover });
}

export function lancerCover(given: Pick<shelter.Protection, "cover" | "concealment">): "hard" | "soft" | "none" {
  requireWhole("cover", requireRecord("protection", given).cover, 0);
  requireWhole("concealment", given.concealment, -LIMITS.figure, 0);
  return shelter.toLancerCover(given);
}

export function resolveHit(hit: hits.Hit, place: hits.Shield, rulings: Partial<Rulings> = {}): hits.HitResult {
  const checkedHit = {
    damage: requireWhole("damage", requireRecord("hit", hit).damage, 0),
    penetration: requireWhole("penetration", hit.penetration, 0),
    kind: requireOneOf("kind", hit.kind, hits.HIT_KINDS),
    location: requireOneOf("location", hit.location, hits.LOCATIONS),
  };
  const shield = {
    cover: requireWhole("cover", requireRecord("place", place).cover, 0),
    position: requireOneOf("position", place.position, shelter.POSITIONS),
    ablative: requireBoolean("ablative", place.ablative),
  };
  return hits.resolveHitOnCover(checkedHit, shield, { wearPerHit: requireRuling(rulings, "wearPerHit") });
}

export function assignPlaces(works: slots.WorkOccupants): slots.Placed[] {
  requireWhole("capacity", requireRecord("works", works).capacity, 0, LIMITS.capacity);
  for (const worn of requireList("wear", works.wear, LIMITS.capacity))
    if (worn !== undefined) requireWhole("wear", worn, 0);
  for (const token of requireList("inside", works.inside)) requireText("token", token);
  for (const placed of requireList("previous", works.previous)) requireRecord("previous", placed);
  for (const count of Object.values(requireRecord("spaces", works.spaces ?? {}))) requireWhole("spaces", count, 1);
  return slots.assignSlots(works);
}
