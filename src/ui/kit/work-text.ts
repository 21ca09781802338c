// A test's history, what is left to place, and a hit, in words for a work's card and windows alike.
import type { HitTaken, Test } from "../../records/work.js";
import { HAZARDS } from "../../records/work-entries.js";
import { succeeds } from "../../rules/index.js";
import { ablativeLeft } from "../../world/cover.js";
import { unplaced } from "../../world/hazards.js";
import { stands } from "../../world/house.js";
import { list, t, tn } from "../../world/text.js";
import type { Work } from "../../world/works.js";
import { checkText } from "./roll-form.js";
import { hitLines } from "./summaries.js";

/** Says what a re-roll replaced and what bonus was stated, so that the table can see both. */
export function testText({ check, first = check }: Test): string {
  const [now, was] = [checkText(check), checkText(first)];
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

/** Why a hit met no cover, if it did not. */
function missedCover({ kind, location }: HitTaken["hit"], { stopped, wear }: HitTaken["result"]): string[] {
  if (kind === "melee" || kind === "inside") return [t(`Hit.why.${kind}`)];
  const exposed = kind === "ranged" && (location === "head" || location === "arms");
  return exposed && stopped === 0 && wear === 0 ? [t("Hit.why.exposed")] : [];
}

/** Those who do not know the works are not told what they are made of. */
export const hitText = ({ hit, result }: Pick<HitTaken, "hit" | "result">, known: boolean): string[] => [
  ...hitLines(known ? result : { ...result, ablated: false }),
  ...missedCover(hit, result),
];

export function ablativeText(work: Work): string | false {
  const left = ablativeLeft(work);
  return stands(work, "ablative") && (left > 0 ? tn("Work.ablative", left) : t("Work.ablativeSpent"));
}
