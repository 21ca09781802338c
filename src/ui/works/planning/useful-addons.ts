// This file decides which add-ons are worth offering in this world.
import { readRulings } from "../../../foundry/settings.js";
import { listOneTo } from "../../../rules/arithmetic.js";
import type { Addon } from "../../../rules/works/addons.js";
import { getBareCover, type Plan } from "../../../rules/works/plan.js";
import { addonHasEffect, computeProtection, listPlanPositions } from "../../../rules/works/protection.js";
import { isCoverArmour, system } from "../../../systems/system.js";

/** These add-ons do nothing but add to the figures of cover and concealment, or slow their wear. */
const PROTECTIVE_ADDONS: Addon[] = ["ablative", "concealment", "sandbags", "firing-step"];

/**
 * Returns whether an add-on changes the grade of cover in a system that has grades. Ruling: it must do so before the
 * works have lost half their cover, because an add-on that matters only in ruins would be a waste of DoS.
 */
function changesGradeOfCover(plan: Plan, addon: Addon): boolean {
  const rulings = readRulings();
  const listGrades = (taken: boolean, wear: number): (string | undefined)[] => {
    const variant = { ...plan, addons: { ...plan.addons, [addon]: taken } };
    const suffered = taken && addon === "ablative" ? Math.max(0, wear - rulings.ablativeHits) : wear;
    return listPlanPositions(variant).map(
      (position) => system.wording().gradeOf?.(computeProtection(variant, { position, wear: suffered }, rulings)).name,
    );
  };
  return [0, ...listOneTo(Math.floor(getBareCover(plan) / 2))].some((wear) => {
    const without = listGrades(false, wear);
    return listGrades(true, wear).some((grade) => !without.includes(grade));
  });
}

export const isAddonUseful = (plan: Plan, addon: Addon): boolean =>
  addonHasEffect(plan, addon, readRulings()) &&
  (isCoverArmour() || !PROTECTIVE_ADDONS.includes(addon) || changesGradeOfCover(plan, addon));
