// This file describes in words a weapon's damage, and what it changed on a sheet.
import { formatSigned, t, tn, translateOrKeep } from "../../foundry/i18n.js";
import { isSaveAgainstDc } from "../../rules/fighting/saves.js";
import type { Save } from "../../rules/fighting/weapon.js";
import type { BlastReport } from "../../state/seen/blast-report.js";
import type { SeenDamageRow, SheetState } from "../../state/seen/damage-rows.js";
import type { ApplyStep } from "../../storage/sheet-steps.js";
import { formatSaveKind, getSaveKind, getSaveTerms } from "../../systems/blast-saves.js";
import { canApplyDamage, GENERAL_UNDO_OBSTACLES, listDamageTypes } from "../../systems/sheet-damage.js";
import { isCoverArmour, system } from "../../systems/system.js";
import { buildChoices, type Choice } from "../framework/choices.js";
import { formatModifier } from "../rolls/dice-text.js";

export const formatDamageType = (type: string): string => translateOrKeep("DamageType", type);

export const describeDamage = (damage: number | string, type: string | undefined): string =>
  type ? t("Weapon.typedDamage", { damage, type: formatDamageType(type) }) : t("Weapon.untypedDamage", { damage });

/**
 * Lists the choices of a type of damage. A type from another game system stays a choice for as long as it is chosen.
 */
export function buildDamageTypeChoices(chosen: string | undefined): Choice[] {
  const types = [...new Set(["", ...listDamageTypes(), chosen ?? ""])];
  return buildChoices(types, chosen ?? "", (type) => (type ? formatDamageType(type) : t("Common.none")));
}

export function describePenetration(penetration: number): string[] {
  if (penetration === 0) return [];
  if (isCoverArmour()) return [t("Weapon.hasPenetration", { penetration })];
  return system.wording().hasArmourPiercing ? [t("Weapon.isArmourPiercing")] : [];
}

export function describeSave(save: Save): string {
  const kind = formatSaveKind(getSaveKind(save));
  const { weaponModifier } = getSaveTerms(save, null);
  const hasDc = save.dc !== undefined && isSaveAgainstDc(system.dice());
  const against = hasDc ? t("Weapon.saveAgainst", { kind, dc: save.dc ?? 0 }) : kind;
  const roll =
    weaponModifier === 0 ? against : t("Weapon.saveWith", { kind, modifier: formatModifier(weaponModifier) });
  return t(save.negates ? "Weapon.saveNegates" : "Weapon.saveHalves", { roll });
}

export const describeScatter = (spaces: number): string =>
  spaces > 0 ? tn("Blast.scattered", spaces) : t("Blast.onTarget");

/** Lists short texts for what damage changed on a sheet, and for what the GM has to do next. */
export function describeAppliedStep({ changes, followUp }: Pick<ApplyStep, "changes" | "followUp">): string[] {
  const changed = Object.entries(changes).map(([id, change]) =>
    t("Sheet.change", { field: translateOrKeep("Sheet.field", id), change: formatSigned(change) }),
  );
  if (followUp) return [...changed, translateOrKeep("Sheet.followUp", followUp)];
  return changed.length > 0 ? changed : [t("Sheet.unchanged")];
}

export function describeIncompleteUndo(name: string, notRestored: string[]): string[] {
  return notRestored.map((id) => {
    const general = GENERAL_UNDO_OBSTACLES.find((other) => other === id);
    return t(`Sheet.leftover.${general ?? "lasting"}`, { name, figure: translateOrKeep("Sheet.lasting", id) });
  });
}

/** Returns the label of the button that applies a card's remaining rows, or false if there is nothing to press. */
export function findApplyLabel(rows: SeenDamageRow[], awaitsSaves = false): string | false {
  const hasRow = (state: SheetState): boolean => rows.some(({ sheet }) => sheet === state);
  return (hasRow("unapplied") || awaitsSaves) && t(hasRow("applied") ? "Sheet.applyRest" : "Sheet.applyAll");
}

export const findBlastApplyLabel = ({ rows, isAppliedToAll }: BlastReport): string | false =>
  findApplyLabel(rows, canApplyDamage() && !isAppliedToAll && rows.some(({ save }) => save === "due"));
