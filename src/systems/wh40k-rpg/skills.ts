// This file reads skills and fatigue from the sheets of characters and NPCs, which store them differently.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import type { Skill } from "../../rules/dice/skills.js";
import type { SkillOption } from "../adapter.js";
import { readFilledTotal } from "../d100-sheets.js";
import { SkillId } from "../schemas.js";
import { callMethod, Integer, readDocumentType, readPath } from "../untyped.js";

/**
 * This table locates each skill on the sheet. A speciality is a row under its skill that can be recognised only by its
 * name, so it is matched with a pattern.
 */
const SKILL_KEYS: Record<Skill, { key: string; speciality?: RegExp }> = {
  athletics: { key: "athletics" },
  "lore-tactica": { key: "scholasticLore", speciality: /\btactica\b/i },
  "lore-war": { key: "commonLore", speciality: /\bwar\b/i },
  technomat: { key: "trade", speciality: /\btechnomat\b/i },
  awareness: { key: "awareness" },
  dodge: { key: "dodge" },
  parry: { key: "parry" },
  demolition: { key: "demolition" },
};

const SheetSkill = v.object({
  label: v.string(),
  current: Integer,
  /** A skill is hidden if it is not part of this actor's game line. */
  hidden: v.optional(v.boolean()),
  entries: v.optional(v.array(v.object({ name: v.string(), current: Integer }))),
});
/** In an NPC's list of skills, a speciality's key is its skill's key, a colon, and its name in lower case. */
const NpcSkills = v.array(v.object({ key: v.string(), name: v.string(), target: Integer }));
/** An NPC can always roll these skills, even when untrained. */
const BASIC_SKILLS = ["athletics", "awareness", "dodge", "parry"] as const;

export const isActorKind = (actor: Actor, kind: string): boolean => String(readDocumentType(actor)).endsWith(kind);
const readSheetSkill = (actor: Actor, key: string): v.InferOutput<typeof SheetSkill> =>
  v.parse(SheetSkill, readPath(actor, `system.skills.${key}`));

const readNpcSkills = (actor: Actor): v.InferOutput<typeof NpcSkills> =>
  v.parse(NpcSkills, readPath(actor, "system.trainedSkillsList"));

function readNpcTotal(actor: Actor, key: string, speciality?: RegExp): number | undefined {
  const row =
    speciality && readNpcSkills(actor).find((skill) => skill.key.startsWith(`${key}:`) && speciality.test(skill.key));
  return readFilledTotal(row?.target ?? callMethod(actor.system, "getSkillTarget", key));
}

function listNpcContestSkills(actor: Actor): SkillOption[] {
  const trained = readNpcSkills(actor).map(({ key, name, target }, index) => ({
    id: v.is(SkillId, key) ? key : `speciality-${index}`,
    label: game.i18n.localize(name),
    total: readFilledTotal(target),
  }));
  const untrained = BASIC_SKILLS.filter((skill) => trained.every(({ id }) => id !== skill));
  return [...trained, ...untrained.map((id) => ({ id, label: t(`Skill.${id}`), total: readNpcTotal(actor, id) }))];
}

export function readSkillTotal(actor: Actor, skill: Skill): number | undefined {
  const { key, speciality } = SKILL_KEYS[skill];
  // Only the two oldest game lines have a Demolition skill. In the others, demolition is a use of Tech-Use.
  const hasOwnDemolition = /^(dh1|rt)-/.test(String(readDocumentType(actor)));
  const sheetKey = skill === "demolition" && !hasOwnDemolition ? "techUse" : key;
  if (isActorKind(actor, "npc")) return readNpcTotal(actor, sheetKey, speciality);
  if (!isActorKind(actor, "character")) return undefined;
  const { hidden, current, entries } = readSheetSkill(actor, sheetKey);
  // If the speciality has no row, the skill's own total is used, which is the untrained total.
  return hidden ? undefined : readFilledTotal(entries?.find(({ name }) => speciality?.test(name))?.current ?? current);
}

export function listContestSkills(actor: Actor): SkillOption[] {
  if (isActorKind(actor, "npc")) return listNpcContestSkills(actor);
  if (!isActorKind(actor, "character")) return [];
  const skills = Object.entries(v.parse(v.record(SkillId, SheetSkill), readPath(actor, "system.skills")));
  return skills.flatMap(([id, { label, current, hidden, entries }]) => {
    const skill = game.i18n.localize(label);
    if (hidden) return [];
    if (!entries) return { id, label: skill, total: readFilledTotal(current) };
    return entries.map((entry, index) => ({
      id: `${id}-${index}`,
      label: t("System.speciality", { skill, speciality: entry.name }),
      total: readFilledTotal(entry.current),
    }));
  });
}

export const readFatigueModifier = (actor: Actor): number =>
  v.parse(Integer, readPath(actor, "system.fatigue.testModifier") ?? 0);
