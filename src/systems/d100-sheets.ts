// The adapters of the d100 systems share these helpers for reading sheets.
import * as v from "valibot";
import { t } from "../foundry/i18n.js";
import { EXTREME_RANGE_MULTIPLE } from "../rules/fighting/attack-rules.js";
import type { SheetFigures } from "../storage/sheet-steps.js";
import type { SheetAttack } from "./adapter-damage.js";
import { Integer, readDocumentType, readPath } from "./untyped.js";

/**
 * Returns a d100 total, or undefined if it is 0 or less. A sheet that is not filled in has such totals, and nobody
 * should roll against them. Throws if the total is not an integer.
 */
export const readFilledTotal = (total: unknown): number | undefined =>
  v.parse(Integer, total) > 0 ? Number(total) : undefined;

/** Looks for the Leap Up talent by name, because the d100 systems identify a talent by its name alone. */
export function hasLeapUp(actor: Actor): boolean {
  const toLetters = (name: string): string => name.toLowerCase().replace(/\P{L}/gu, "");
  const names = ["Leap Up", t("System.leapUp")].map(toLetters);
  return actor.items.some((item) => readDocumentType(item) === "talent" && names.includes(toLetters(item.name)));
}

/** Returns what the GM has to do after a hit on a sheet with the field `critical`. */
export const findCriticalFollowUp = (_actor: Actor, { critical = 0 }: SheetFigures): string | undefined =>
  critical > 0 ? "critical" : undefined;

/** A ranged weapon whose range is not known has no limit, and no modifier for range. */
export const buildD100Ranges = (
  isMelee: boolean,
  metres: number,
): Pick<SheetAttack, "isMelee" | "reach" | "normalRange"> =>
  isMelee || !(metres > 0)
    ? { isMelee }
    : { isMelee, normalRange: { metres }, reach: { metres: EXTREME_RANGE_MULTIPLE * metres } };

/** Returns undefined for an actor that has no such skill, as a vehicle has not, or whose sheet is not filled in. */
export function readAttackSkill(actor: Actor, isMelee: boolean): number | undefined {
  const skill = readPath(actor, `system.characteristics.${isMelee ? "weaponSkill" : "ballisticSkill"}`);
  // Apex Heresy keeps the total that it rolls against in `displayTotal`.
  return readFilledTotal(readPath(skill, "displayTotal") ?? readPath(skill, "total") ?? 0);
}
