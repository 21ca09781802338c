// This file describes a work's state in words, for both its card and its windows.
import { list, t, tn } from "../../foundry/i18n.js";
import { succeeds } from "../../rules/dice/checks.js";
import { entrancesOf } from "../../rules/works/blueprint.js";
import { blueprintOf, type Plan, wiredEntrances } from "../../rules/works/plan.js";
import { affordable, type Quote } from "../../rules/works/quote.js";
import { type Condition, conditionOf } from "../../state/works/cover.js";
import type { SeenWork } from "../../state/works/work.js";
import { HAZARDS } from "../../storage/works/entries.js";
import type { Hazard, Test } from "../../storage/works/record.js";
import { bar, type BarView } from "../framework/bar.js";
import { checkText } from "../rolls/dice-text.js";

export interface StatusView {
  condition: Condition;
  status: string;
}

export const statusOf = ({ condition, upgrading }: { condition: Condition; upgrading: boolean }): StatusView => ({
  condition,
  status: t(`Condition.${upgrading ? "upgrading" : condition}`),
});

export const progressBar = ({ pool, cost }: { pool: number; cost: Pick<Quote, "dos"> }): BarView =>
  bar(pool, cost.dos, t("Work.pool", { pool, dos: cost.dos }));

/** Describes the add-ons that a job's surplus DoS could buy. Returns false if there are none. */
export function surplusText(plan: Plan, surplus: number): string | false {
  const offers = affordable(plan, surplus)
    .filter(
      ({ addon }) => addon !== "wire" || entrancesOf(blueprintOf(plan)).some((type) => !wiredEntrances(plan).has(type)),
    )
    .map(({ addon, dos }) => t("Work.offer", { addon: t(`Addon.${addon}.name`), dos }));
  return offers.length > 0 && t("Work.surplus", { surplus, offers: list(offers) });
}

export const waitingText = (names: string[]): string | false =>
  names.length > 0 && t("Work.waitingFor", { names: list(names) });

/**
 * Describes a test's result, with every roll that a re-roll replaced and any bonus that was stated, so that everyone at
 * the table can see both.
 */
export function testText({ check, earlier }: Pick<Test, "check" | "earlier">): string {
  const results = [...earlier, check].map(checkText);
  // An amendment that changed only the bonus has the same text as the next one, and does not count as a replaced roll.
  const replaced = results.slice(0, -1).filter((text, index) => text !== results[index + 1]);
  const result =
    replaced.length > 0 ? t("Roll.replaced", { result: checkText(check), was: list(replaced) }) : checkText(check);
  return check.bonus > 0 && succeeds(check) ? t("Roll.withBonus", { result, bonus: check.bonus }) : result;
}

/** Describes the traps and wire that are paid for but not yet placed. They have no effect until they are on the map. */
export function unplacedText(counts: Record<Hazard["kind"], number>): string | false {
  const left = HAZARDS.filter((kind) => counts[kind] > 0).map((kind) => tn(`Hazard.${kind}.count`, counts[kind]));
  return left.length > 0 && t("Hazard.unplaced", { things: list(left) });
}

export const isRepairable = (work: SeenWork): boolean => conditionOf(work) === "worn" || work.ablatedHits > 0;
