// A work's state in words, for its card and windows alike.
import { list, t, tn } from "../../foundry/i18n.js";
import { tokensById } from "../../foundry/tokens.js";
import { succeeds } from "../../rules/dice/checks.js";
import { ENTRANCES } from "../../rules/works/addons.js";
import { wiredEntrances } from "../../rules/works/plan.js";
import { affordable } from "../../rules/works/quote.js";
import { conditionOf, type Condition } from "../../state/works/cover.js";
import { unplaced } from "../../state/works/hazards.js";
import type { Work } from "../../state/works/work.js";
import { HAZARDS } from "../../storage/works/entries.js";
import type { Progress } from "../../storage/works/progress.js";
import type { Test } from "../../storage/works/record.js";
import { bar, type BarView } from "../framework/bar.js";
import { checkText } from "../rolls/dice-text.js";

export interface StatusView {
  condition: Condition;
  status: string;
}

export function statusOf(work: Work): StatusView {
  const condition = conditionOf(work);
  const upgrading = work.built && work.plan !== work.built;
  return { condition, status: t(`Condition.${upgrading ? "upgrading" : condition}`) };
}

export const progressBar = ({ pool, cost }: Progress): BarView =>
  bar(pool, cost.dos, t("Work.pool", { pool, dos: cost.dos }));

export function surplusText(work: Work, surplus: number): string | false {
  const offers = affordable(work.plan, surplus)
    .filter(({ addon }) => addon !== "wire" || wiredEntrances(work.plan).size < ENTRANCES.length)
    .map(({ addon, dos }) => t("Work.offer", { addon: t(`Addon.${addon}.name`), dos }));
  return offers.length > 0 && t("Work.surplus", { surplus, offers: list(offers) });
}

export function waitingText(work: Work, sees: (token: TokenDocument) => boolean): string | false {
  const called = [...work.requests.values()].flatMap(({ kind, waiting }) => (kind === "call" ? waiting : []));
  const names = tokensById(work.scene, called)
    .filter(sees)
    .map(({ name }) => name);
  return names.length > 0 && t("Work.waitingFor", { names: list(names) });
}

/** Says what a re-roll replaced and what bonus was stated, so that the table can see both. */
export function testText({ check, first = check }: Test): string {
  const now = checkText(check);
  const was = checkText(first);
  const result = now === was ? now : t("Roll.replaced", { result: now, was });
  return check.bonus > 0 && succeeds(check) ? t("Roll.withBonus", { result, bonus: check.bonus }) : result;
}

/** Traps and wire that are paid for do nothing until they are on the map. */
export function unplacedText(work: Work): string | false {
  const left = HAZARDS.flatMap((kind) => {
    const count = unplaced(work, kind);
    return count > 0 ? tn(`Hazard.${kind}.count`, count) : [];
  });
  return left.length > 0 && t("Hazard.unplaced", { things: list(left) });
}
