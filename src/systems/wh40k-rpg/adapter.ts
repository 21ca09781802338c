// This is the adapter for Warhammer 40,000 RPG, written against version 0.0.1-alpha.2. The system's sheet rolls report
// no result, so Dig In always rolls its own dice.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import type { Counting } from "../../rules/dice/model.js";
import type { Skill } from "../../rules/dice/skills.js";
import type { SkillOption, SystemAdapter } from "../adapter.js";
import { hasLeapUp, readFilledTotal } from "../d100-sheets.js";
import { runGuarded } from "../guard.js";
import { SkillId } from "../schemas.js";
import { callMethod, Integer, readDocumentType, readPath } from "../untyped.js";
import { readAutoApplySetting, watchWh40kAttackDialogs } from "./attack.js";
import { listWh40kWeapons, readWh40kWeapon } from "./item-weapon.js";
import { wh40kDamage } from "./sheet-damage.js";
import { readFatigueModifier, wh40kVolleys } from "./volleys.js";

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

const isActorKind = (actor: Actor, kind: string): boolean => String(readDocumentType(actor)).endsWith(kind);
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

function readSkillTotal(actor: Actor, skill: Skill): number | undefined {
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

function listContestSkills(actor: Actor): SkillOption[] {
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

const readDegreesMode = (): unknown => callMethod(game.settings, "get", "wh40k-rpg", "degrees-mode");

/** These game lines count DoS by the margin of the roll, whereas the later ones count by tens digits. */
const FIRST_GENERATION = ["dh1", "dw", "rt"];

function readCounting(actor: Actor): Counting {
  const mode = runGuarded("counting", readDegreesMode);
  const line = readPath(actor, "system.gameSystem") ?? String(readDocumentType(actor)).split("-")[0];
  const byMargin = mode === "raw" ? FIRST_GENERATION.some((earlyLine) => earlyLine === line) : mode === "gen1";
  return byMargin ? "only-war" : "dark-heresy";
}

export const wh40kAdapter: SystemAdapter = {
  id: "wh40k-rpg",
  get counting() {
    return runGuarded("counting", readDegreesMode) === "gen1" ? "only-war" : "dark-heresy";
  },
  countingOf: readCounting,
  skillTotal: readSkillTotal,
  contestSkills: listContestSkills,
  hasLeapUp,
  standingModifier: readFatigueModifier,
  isPc: (actor) => isActorKind(actor, "character"),
  damage: wh40kDamage,
  volleys: wh40kVolleys,
  readWeapon: readWh40kWeapon,
  weaponsOf: listWh40kWeapons,
  install: watchWh40kAttackDialogs,
  assumptions: {
    "wh40k-rpg.degrees-mode": {
      features: [],
      holds: () => v.is(v.picklist(["raw", "gen1", "gen2"]), readDegreesMode()),
    },
    "wh40k-rpg.auto-apply-damage": { features: ["attack"], holds: () => v.is(v.boolean(), readAutoApplySetting()) },
  },
};
