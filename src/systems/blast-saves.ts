// This file sets up and judges a save against a blast, with the adapter's help where it offers any.
import * as v from "valibot";
import { t, translateOrKeep } from "../foundry/i18n.js";
import { findActorWithSheet } from "../foundry/tokens.js";
import { USUAL_DC } from "../rules/dice/d20.js";
import { LANCER_TARGET } from "../rules/dice/lancer.js";
import { getDiceModel } from "../rules/dice/models.js";
import { sumModifiers } from "../rules/dice/modifiers.js";
import type { Skill } from "../rules/dice/skills.js";
import { getUsualShare, isSaveAgainstDc, type SaveCheck, type Share, SHARES } from "../rules/fighting/saves.js";
import type { Save } from "../rules/fighting/weapon.js";
import type { StoredSave } from "../storage/scene-entries.js";
import { findAdapterForSheets } from "./active.js";
import type { CoverAndConcealment } from "./cover-grades.js";
import { isFeatureWorking, runGuarded } from "./guard.js";
import { rollTest } from "./rolling.js";
import { skillTotalSchema } from "./schemas.js";
import { type SkillChoice, system, toSkillChoice } from "./system.js";

const USUAL_KIND: Skill = "dodge";

export const listSaveKinds = (): string[] => findAdapterForSheets()?.saves?.kinds ?? [USUAL_KIND];

/** A kind of save that this game system does not know counts as its save against explosions. */
export function getSaveKind({ kind }: Save): string {
  const kinds = listSaveKinds();
  return kinds.find((known) => known === kind) ?? kinds[0] ?? USUAL_KIND;
}

export const formatSaveKind = (kind: string): string =>
  kind === USUAL_KIND ? t("Skill.dodge") : translateOrKeep("SaveKind", kind);

/** Returns what the token rolls. Its total is the one on its sheet, or else the last one that was typed for it. */
export function getSaveSkill(token: TokenDocument, save: Save): SkillChoice {
  const saves = findAdapterForSheets()?.saves;
  if (!saves) return system.skill(token.actor, USUAL_KIND, token);
  const actor = findActorWithSheet(token.actor);
  const id = getSaveKind(save);
  const totalSchema = v.optional(skillTotalSchema(system.dice()));
  const total = actor ? runGuarded("skillTotal", () => v.parse(totalSchema, saves.totalOf(actor, id))) : undefined;
  return toSkillChoice({ id, label: formatSaveKind(id), total }, actor ?? token);
}

/** Gives a save that needs a DC, and has none, the usual one of the dice. */
export function fillInDc(save: Save): Save {
  const dice = system.dice();
  if (!isSaveAgainstDc(dice)) return save;
  return { ...save, dc: save.dc ?? (getDiceModel(dice).hasDc ? USUAL_DC : LANCER_TARGET) };
}

/** These terms of a save come from the weapon and the cover. The modifiers are in d100 points. */
export interface SaveTerms {
  coverModifier: number;
  weaponModifier: number;
  dc: number | undefined;
}

export function getSaveTerms(save: Save, shelter: CoverAndConcealment | null): SaveTerms {
  const dice = system.dice();
  const isHelpedByCover = !!shelter && getSaveKind(save) === listSaveKinds()[0];
  return {
    coverModifier: isHelpedByCover ? (system.wording().saveModifierOf?.(shelter) ?? 0) : 0,
    weaponModifier: isSaveAgainstDc(dice) ? 0 : (save.modifier ?? 0),
    dc: getDiceModel(dice).hasDc ? save.dc : undefined,
  };
}

export function getShareAfterSave(token: TokenDocument, check: SaveCheck, save: Save): Share {
  const actor = findActorWithSheet(token.actor);
  const askAdapter = (): Share | undefined =>
    v.parse(
      v.optional(v.picklist(SHARES)),
      actor ? findAdapterForSheets()?.saves?.shareOf?.(actor, check, { ...save, kind: getSaveKind(save) }) : undefined,
    );
  return runGuarded("blastSave", askAdapter) ?? getUsualShare(check, save);
}

/** Returns whether the token's sheet was read, so that a missing total means that it has no such save. */
function hasReadableSheet({ actor }: TokenDocument): boolean {
  const adapter = findAdapterForSheets();
  return !!findActorWithSheet(actor) && !!(adapter?.saves ?? adapter?.skillTotal) && isFeatureWorking("skillTotal");
}

/**
 * Rolls a save without a prompt or a card. Ruling: a token whose sheet has no such save, as a hazard's may not, fails.
 * One whose total is not known saves as an ordinary soldier.
 */
export async function rollSaveSilently(
  token: TokenDocument,
  save: Save,
  shelter: CoverAndConcealment | null,
): Promise<StoredSave> {
  const skill = getSaveSkill(token, save);
  const isAssumed = skill.total === undefined;
  if (isAssumed && hasReadableSheet(token)) return { share: 1 };
  const { coverModifier, weaponModifier, dc } = getSaveTerms(save, shelter);
  const request = {
    actor: token.actor,
    skill: { ...skill, total: skill.total ?? getDiceModel(system.dice()).usualTotal },
    modifier: sumModifiers([coverModifier, weaponModifier]),
    title: skill.label,
    save: { coverModifier },
    ...(dc !== undefined && { dc }),
  };
  const check = await rollTest(request, { quiet: true, audience: [] });
  return check
    ? { check, share: getShareAfterSave(token, check, save), ...(isAssumed && { isAssumed }) }
    : { share: 1 };
}

export function applySaveShare(damage: number, share: Share): number {
  if (share !== 0.5) return damage * share;
  return system.wording().halve?.(damage) ?? Math.floor(damage / 2);
}
