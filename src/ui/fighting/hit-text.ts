// This file describes in words how cover affected a hit.
import { inTurn, t, tn } from "../../foundry/i18n.js";
import type { Hit, HitResult } from "../../rules/works/hits.js";
import { ablativeLeft } from "../../state/works/cover.js";
import { hasBuilt, type SeenWork } from "../../state/works/work.js";
import type { Caught } from "../../storage/scene-entries.js";
import type { HitTaken } from "../../storage/works/record.js";
import { system } from "../../systems/system.js";
import { shelterText } from "./cover-text.js";

function hitLines({ stopped, damage, penetration, wear, ablated }: Omit<HitResult, "met">): string[] {
  if (ablated) return [t("Hit.ablated", { stopped })];
  if (system.wording().keepsDamage) return [wear > 0 ? t("Hit.wear", { wear }) : t("Hit.noWear")];
  return [
    stopped > 0 ? t("Hit.stopped", { stopped }) : t("Hit.stoppedNothing"),
    damage > 0 ? t("Hit.goesOn", { damage, penetration }) : t("Hit.nothingGoesOn"),
    ...(wear > 0 ? [t("Hit.wear", { wear })] : []),
  ];
}

/** Explains why a hit bypassed the cover. Returns an empty list if it did not. */
function missedCover({ kind, location }: HitTaken["hit"], { stopped, wear }: HitTaken["result"]): string[] {
  if (kind === "melee" || kind === "inside") return [t(`Hit.why.${kind}`)];
  const exposed = kind === "ranged" && (location === "head" || location === "arms");
  return exposed && stopped === 0 && wear === 0 ? [t("Hit.why.exposed")] : [];
}

export const hitText = (hit: Hit, result: HitTaken["result"]): string[] => [
  ...hitLines(result),
  ...missedCover(hit, result),
];

export function ablativeText(work: SeenWork): string | false {
  const left = ablativeLeft(work);
  return hasBuilt(work, "ablative") && (left > 0 ? tn("Work.ablative", left) : t("Work.ablativeSpent"));
}

/**
 * Describes how a blast affected one token. In systems where cover is a grade, cover does not reduce the damage, so
 * only the protection and the wear are reported.
 */
export function caughtText({ shelter, result }: Pick<Caught, "shelter" | "result">): string {
  const protection = t("Blast.has", { protection: shelterText(shelter) });
  const { damage, penetration, wear } = result;
  if (system.wording().gradeOf) return inTurn([protection, ...(wear > 0 ? [t("Hit.wear", { wear })] : [])]);
  return inTurn([protection, ...(shelter?.cover ? hitLines(result) : [t("Hit.goesOn", { damage, penetration })])]);
}
