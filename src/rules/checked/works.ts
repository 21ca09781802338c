// This file wraps the rules of works for macros. Each function validates its arguments before it calls the rule.
import { SKILLS } from "../dice/skills.js";
import { LIMITS } from "../limits.js";
import { fail } from "../rule-error.js";
import type { Rulings } from "../rulings.js";
import { ADDON_IDS, type Addon } from "../works/addons.js";
import { needBlueprint } from "./blueprint.js";
import {
  needList,
  needOneOf,
  needRecord,
  needRuling,
  needSignedWhole,
  needText,
  needWhole,
  needYesOrNo,
} from "./input.js";
import { checkTestAllowed, checkUpgrade, needPlan } from "./plan.js";
import * as blueprints from "../works/blueprint.js";
import * as building from "../works/building.js";
import * as hits from "../works/hits.js";
import * as plans from "../works/plan.js";
import * as shelter from "../works/protection.js";
import * as prices from "../works/quote.js";
import * as slots from "../works/slots.js";

type Plan = plans.Plan;

export const addonsOf = (blueprint: Plan["blueprint"]): Addon[] => blueprints.addonsOf(needBlueprint(blueprint));

export const hasAddon = (plan: Plan, addon: Addon): boolean =>
  plans.hasAddon(needPlan(plan), needOneOf("addon", addon, ADDON_IDS));

export const quote = (plan: Plan): prices.Quote => prices.quote(needPlan(plan));

export function quoteUpgrade(from: Plan, to: Plan): prices.Quote {
  checkUpgrade(needPlan(from), needPlan(to));
  return prices.quoteUpgrade(from, to);
}

export const affordable = (plan: Plan, surplus: number): prices.Offer[] =>
  prices.affordable(needPlan(plan), needWhole("surplus", surplus, 0, Infinity));

export function testModifiers(
  test: building.Approach & Pick<Plan, "blueprint">,
  rulings: Partial<Rulings> = {},
): building.Modifiers {
  const blueprint = needBlueprint(needRecord("test", test).blueprint);
  const comradeBonus = needRuling(rulings, "comradeBonus");
  checkTestAllowed(blueprint, needOneOf("skill", test.skill, SKILLS), needYesOrNo("tools", test.tools));
  needYesOrNo("comrade", test.comrade);
  needSignedWhole("modifier", test.other);
  return building.testModifiers(blueprint, test, { comradeBonus });
}

export function hoursOnClock(shifts: readonly building.Shift[]): number {
  for (const shift of needList("shifts", shifts)) {
    needText("builder", needRecord("shift", shift).builder);
    needWhole("hours", shift.hours, 0);
  }
  return building.hoursOnClock(shifts);
}

export const positionsOf = (plan: Plan): shelter.Position[] => shelter.positionsOf(needPlan(plan));

export function protection(
  plan: Plan,
  place: { position?: shelter.Position; wear?: number } = {},
  rulings: Partial<Rulings> = {},
): shelter.Protection {
  const possible = positionsOf(plan);
  const { position = "standing", wear = 0 } = needRecord("place", place);
  if (!possible.includes(needOneOf("position", position, shelter.POSITIONS))) fail("no-such-position", { position });
  const sandbagCover = needRuling(rulings, "sandbagCover");
  return shelter.protection(plan, { position, wear: needWhole("wear", wear, 0) }, { sandbagCover });
}

export function lancerCover(given: Pick<shelter.Protection, "cover" | "concealment">): "hard" | "soft" | "none" {
  needWhole("cover", needRecord("protection", given).cover, 0);
  needWhole("concealment", given.concealment, -LIMITS.figure, 0);
  return shelter.lancerCover(given);
}

export function resolveHit(hit: hits.Hit, place: hits.Shield, rulings: Partial<Rulings> = {}): hits.HitResult {
  const checkedHit = {
    damage: needWhole("damage", needRecord("hit", hit).damage, 0),
    penetration: needWhole("penetration", hit.penetration, 0),
    kind: needOneOf("kind", hit.kind, hits.HIT_KINDS),
    location: needOneOf("location", hit.location, hits.LOCATIONS),
  };
  const shield = {
    cover: needWhole("cover", needRecord("place", place).cover, 0),
    position: needOneOf("position", place.position, shelter.POSITIONS),
    ablative: needYesOrNo("ablative", place.ablative),
  };
  return hits.resolveHit(checkedHit, shield, { wearPerHit: needRuling(rulings, "wearPerHit") });
}

export function assignPlaces(works: slots.Crowd): slots.Placed[] {
  needWhole("capacity", needRecord("works", works).capacity, 0, LIMITS.capacity);
  for (const worn of needList("wear", works.wear, LIMITS.capacity)) if (worn !== undefined) needWhole("wear", worn, 0);
  for (const token of needList("inside", works.inside)) needText("token", token);
  for (const placed of needList("previous", works.previous)) needRecord("previous", placed);
  for (const count of Object.values(needRecord("spaces", works.spaces ?? {}))) needWhole("spaces", count, 1);
  return slots.assignPlaces(works);
}
