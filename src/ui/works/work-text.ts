// A work's state in words, for its card and windows alike.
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

/** Says all that re-rolls replaced and what bonus was stated, so that the table can see both. */
export function testText({ check, earlier }: Pick<Test, "check" | "earlier">): string {
  const all = [...earlier, check].map(checkText);
  // A change of the bonus alone replaces no roll.
  const replaced = all.slice(0, -1).filter((text, at) => text !== all[at + 1]);
  const result =
    replaced.length > 0 ? t("Roll.replaced", { result: checkText(check), was: list(replaced) }) : checkText(check);
  return check.bonus > 0 && succeeds(check) ? t("Roll.withBonus", { result, bonus: check.bonus }) : result;
}

/** Traps and wire that are paid for do nothing until they are on the map. */
export function unplacedText(counts: Record<Hazard["kind"], number>): string | false {
  const left = HAZARDS.filter((kind) => counts[kind] > 0).map((kind) => tn(`Hazard.${kind}.count`, counts[kind]));
  return left.length > 0 && t("Hazard.unplaced", { things: list(left) });
}

export const isRepairable = (work: SeenWork): boolean => conditionOf(work) === "worn" || work.ablatedHits > 0;
