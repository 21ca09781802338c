// This is the adapter for Warhammer 40,000 RPG, written against version 0.0.1-alpha.2. The system's sheet rolls report
// no result, so Dig In always rolls its own dice.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import type { Counting } from "../../rules/dice/model.js";
import type { Skill } from "../../rules/dice/skills.js";
import type { SkillOption, SystemAdapter } from "../adapter.js";
import { filledTotal, hasLeapUp } from "../d100-sheets.js";
import { guarded } from "../guard.js";
import { SkillId } from "../shapes.js";
import { callMethod, typeOf, valueAt, Whole } from "../untyped.js";
import { autoApplySetting, enterAttacks } from "./attack.js";

/**
 * This table locates each skill on the sheet. A speciality is a row under its skill that can be recognised only by its
 * name, so it is matched with a pattern.
 */
const KEYS: Record<Skill, { key: string; speciality?: RegExp }> = {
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
  current: Whole,
  /** A skill is hidden if it is not part of this actor's game line. */
  hidden: v.optional(v.boolean()),
  entries: v.optional(v.array(v.object({ name: v.string(), current: Whole }))),
});
/** In an NPC's list of skills, a speciality's key is its skill's key, a colon, and its name in lower case. */
const NpcSkills = v.array(v.object({ key: v.string(), name: v.string(), target: Whole }));
/** An NPC can always roll these skills, even when untrained. */
const BASIC = ["athletics", "awareness", "dodge", "parry"] as const;

const isA = (actor: Actor, kind: string): boolean => String(typeOf(actor)).endsWith(kind);
const sheetSkill = (actor: Actor, key: string): v.InferOutput<typeof SheetSkill> =>
  v.parse(SheetSkill, valueAt(actor, `system.skills.${key}`));

const npcSkills = (actor: Actor): v.InferOutput<typeof NpcSkills> =>
  v.parse(NpcSkills, valueAt(actor, "system.trainedSkillsList"));

function npcTotal(actor: Actor, key: string, speciality?: RegExp): number | undefined {
  const row =
    speciality && npcSkills(actor).find((skill) => skill.key.startsWith(`${key}:`) && speciality.test(skill.key));
  return filledTotal(row?.target ?? callMethod(actor.system, "getSkillTarget", key));
}

function npcContestSkills(actor: Actor): SkillOption[] {
  const trained = npcSkills(actor).map(({ key, name, target }, index) => ({
    id: v.is(SkillId, key) ? key : `speciality-${index}`,
    label: game.i18n.localize(name),
    total: filledTotal(target),
  }));
  const untrained = BASIC.filter((skill) => trained.every(({ id }) => id !== skill));
  return [...trained, ...untrained.map((id) => ({ id, label: t(`Skill.${id}`), total: npcTotal(actor, id) }))];
}

function skillTotal(actor: Actor, skill: Skill): number | undefined {
  const { key, speciality } = KEYS[skill];
  // Only the two oldest game lines have a Demolition skill. In the others, demolition is a use of Tech-Use.
  const hasOwnDemolition = /^(dh1|rt)-/.test(String(typeOf(actor)));
  const sheetKey = skill === "demolition" && !hasOwnDemolition ? "techUse" : key;
  if (isA(actor, "npc")) return npcTotal(actor, sheetKey, speciality);
  if (!isA(actor, "character")) return undefined;
  const { hidden, current, entries } = sheetSkill(actor, sheetKey);
  // If the speciality has no row, the skill's own total is used, which is the untrained total.
  return hidden ? undefined : filledTotal(entries?.find(({ name }) => speciality?.test(name))?.current ?? current);
}

function contestSkills(actor: Actor): SkillOption[] {
  if (isA(actor, "npc")) return npcContestSkills(actor);
  if (!isA(actor, "character")) return [];
  const skills = Object.entries(v.parse(v.record(SkillId, SheetSkill), valueAt(actor, "system.skills")));
  return skills.flatMap(([id, { label, current, hidden, entries }]) => {
    const skill = game.i18n.localize(label);
    if (hidden) return [];
    if (!entries) return { id, label: skill, total: filledTotal(current) };
    return entries.map((entry, index) => ({
      id: `${id}-${index}`,
      label: t("System.speciality", { skill, speciality: entry.name }),
      total: filledTotal(entry.current),
    }));
  });
}

const degreesMode = (): unknown => callMethod(game.settings, "get", "wh40k-rpg", "degrees-mode");

/** These game lines count DoS by the margin of the roll, whereas the later ones count by tens digits. */
const FIRST_GENERATION = ["dh1", "dw", "rt"];

function countingOf(actor: Actor): Counting {
  const mode = guarded("counting", degreesMode);
  const line = valueAt(actor, "system.gameSystem") ?? String(typeOf(actor)).split("-")[0];
  const byMargin = mode === "raw" ? FIRST_GENERATION.some((earlyLine) => earlyLine === line) : mode === "gen1";
  return byMargin ? "only-war" : "dark-heresy";
}

export const wh40kAdapter: SystemAdapter = {
  id: "wh40k-rpg",
  get counting() {
    return guarded("counting", degreesMode) === "gen1" ? "only-war" : "dark-heresy";
  },
  countingOf,
  skillTotal,
  contestSkills,
  hasLeapUp,
  standingModifier: (actor) => v.parse(Whole, valueAt(actor, "system.fatigue.testModifier") ?? 0),
  isPc: (actor) => isA(actor, "character"),
  install: enterAttacks,
  assumptions: {
    "wh40k-rpg.degrees-mode": () => v.is(v.picklist(["raw", "gen1", "gen2"]), degreesMode()),
    "wh40k-rpg.auto-apply-damage": () => v.is(v.boolean(), autoApplySetting()),
  },
};
