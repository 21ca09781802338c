// This file describes a work's state in words, for both its card and its pages.
import { formatList, t, tn } from "../../foundry/i18n.js";
import { isSuccess } from "../../rules/dice/checks.js";
import { listEntranceTypes } from "../../rules/works/blueprint.js";
import { countWiredEntrances, getBlueprint, type Plan } from "../../rules/works/plan.js";
import { listAffordableAddons, type Quote } from "../../rules/works/quote.js";
import type { SeenHazard } from "../../state/seen/hazards.js";
import { getSeenDamage } from "../../state/seen/works.js";
import { getWorkCondition, type WorkCondition } from "../../state/works/cover.js";
import type { SeenWork } from "../../state/works/work.js";
import type { TrapKind } from "../../storage/scene-entries.js";
import { HAZARDS } from "../../storage/works/entries.js";
import type { Hazard, Test } from "../../storage/works/record.js";
import { type BarView, buildBarView } from "../framework/bar.js";
import { formatCheck } from "../rolls/dice-text.js";
import { isAddonUseful } from "./planning/useful-addons.js";

export interface StatusView {
  condition: WorkCondition;
  status: string;
}

/** A work is partly built if the squad settled for less than its plan, and so can still complete it. */
export function buildWorkStatusView(
  stage: { condition: WorkCondition; upgrading: boolean },
  isPartlyBuilt: boolean,
): StatusView {
  const { condition, upgrading } = stage;
  const settled = condition === "finished" && isPartlyBuilt ? "partlyBuilt" : condition;
  return { condition, status: t(`Condition.${upgrading ? "upgrading" : settled}`) };
}

export const buildProgressBar = ({ pool, cost }: { pool: number; cost: Pick<Quote, "dos"> }): BarView =>
  buildBarView(pool, cost.dos, t("Work.pool", { pool, dos: cost.dos }));

/** Describes the add-ons that a job's surplus DoS could buy. Returns false if there are none. */
export function describeSurplus(plan: Plan, surplus: number): string | false {
  const offers = listAffordableAddons(plan, surplus)
    .filter(({ addon }) => isAddonUseful(plan, addon))
    .filter(
      ({ addon }) =>
        addon !== "wire" || listEntranceTypes(getBlueprint(plan)).some((type) => !countWiredEntrances(plan).has(type)),
    )
    .map(({ addon, dos }) => t("Work.offer", { addon: t(`Addon.${addon}.name`), dos }));
  return offers.length > 0 && t("Work.surplus", { surplus, offers: formatList(offers) });
}

export const describeAwaitedBuilders = (names: string[]): string | false =>
  names.length > 0 && t("Work.waitingFor", { names: formatList(names) });

/**
 * Describes a test's result, with every roll that a re-roll replaced and any bonus that was stated, so that everyone at
 * the table can see both.
 */
export function describeTest({ check, earlier }: Pick<Test, "check" | "earlier">): string {
  const results = [...earlier, check].map(formatCheck);
  // An amendment that changed only the bonus has the same text as the next one, and does not count as a replaced roll.
  const replaced = results.slice(0, -1).filter((text, index) => text !== results[index + 1]);
  const result =
    replaced.length > 0
      ? t("Roll.replaced", { result: formatCheck(check), was: formatList(replaced) })
      : formatCheck(check);
  return check.bonus > 0 && isSuccess(check) ? t("Roll.withBonus", { result, bonus: check.bonus }) : result;
}

/** Describes the traps and wire that are paid for but not yet placed. They have no effect until they are on the map. */
export function describeUnplacedHazards(counts: Record<Hazard["kind"], number>): string | false {
  const left = HAZARDS.filter((kind) => counts[kind] > 0).map((kind) => tn(`Hazard.${kind}.count`, counts[kind]));
  return left.length > 0 && t("Hazard.unplaced", { things: formatList(left) });
}

export function isRepairable(work: SeenWork): boolean {
  const { wear, ablatedHits } = getSeenDamage(work);
  return getWorkCondition(work) === "worn" || ablatedHits > 0 || wear.some((amount) => amount > 0);
}

export const TRAP_ICONS: Record<TrapKind, string> = { trap: "bomb", mine: "bomb", pit: "arrows-down-to-line" };

export const describeTrapState = ({ state, trapKind }: Pick<SeenHazard, "state" | "trapKind">): string =>
  t(trapKind === "pit" ? `Hazard.pit.state.${state}` : `Trap.${state}`);
