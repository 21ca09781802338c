// This file reads skills from a sheet, rolls them through the system, and follows a Hero Point's re-roll.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { toD20Bonus, USUAL_DC } from "../../rules/dice/d20.js";
import type { Check } from "../../rules/dice/models.js";
import type { Skill } from "../../rules/dice/skills.js";
import type { SaveCheck } from "../../rules/fighting/saves.js";
import type { AdapterHost, RollRequest, SkillOption } from "../adapter.js";
import { watchSystemHook } from "../hooking.js";
import { SkillId } from "../schemas.js";
import { callMethod, Integer, isOfType, readPath, requireShape } from "../untyped.js";
import { listTargetedOnCanvas } from "../viewed-tokens.js";
import { readSystemFlag } from "./context.js";
import { createModifier } from "./modifiers.js";

/** Ruling: these statistics, given by the system's slugs, stand in for the skills of Dig In's rules. */
const PF2E_STATISTICS: Record<Skill, string> = {
  athletics: "athletics",
  "lore-tactica": "survival",
  "lore-war": "society",
  technomat: "crafting",
  awareness: "perception",
  dodge: "acrobatics",
  parry: "reflex",
  demolition: "thievery",
};

/** A check's identifier is kept on its card and on the card of its re-roll, whereas another module's flags are not. */
export const IDENTIFIER_PREFIX = "dig-in:";

const Statistic = v.object({ slug: v.string(), label: v.string(), mod: Integer, lore: v.nullish(v.boolean()) });
const Reroll = v.object({
  isReroll: v.literal(true),
  identifier: v.pipe(v.string(), v.startsWith(IDENTIFIER_PREFIX)),
  dc: v.nullish(v.object({ value: Integer })),
  type: v.optional(v.string()),
  outcome: v.nullish(v.string()),
});

/** These are the system's names for the degrees of success, from the worst up. */
const OUTCOMES: unknown[] = ["criticalFailure", "failure", "success", "criticalSuccess"];

/** Returns undefined for a hazard, a vehicle or loot, which has no skills. */
function findStatistic(actor: Actor, skill: string): v.InferInput<typeof Statistic> | undefined {
  if (!readPath(actor, "skills")) return undefined;
  const slug = skill in PF2E_STATISTICS ? PF2E_STATISTICS[skill as Skill] : skill;
  return requireShape(Statistic, callMethod(actor, "getStatistic", slug));
}

export const readSkillModifier = (actor: Actor, skill: string): number | undefined => findStatistic(actor, skill)?.mod;

/** Lists the skills and Perception. Ruling: a Lore may also be rolled to build, if the table agrees that it fits. */
export function listPf2eSkills(actor: Actor): SkillOption[] {
  const skills = readPath(actor, "skills");
  if (!skills) return [];
  return v
    .parse(v.array(Statistic), [...Object.values(skills as Record<string, unknown>), findStatistic(actor, "awareness")])
    .filter(({ slug }) => v.is(SkillId, slug))
    .map(({ slug, label, mod, lore }) => ({ id: slug, label, total: mod, ...(lore && { trigger: true }) }));
}

/** Ruling: the DC is 14, plus the roller's level, plus a third of that level. A level below 0 counts as 0. */
export function computeDcByLevel(actor: Actor | null): number {
  const level = Math.max(0, actor ? v.parse(Integer, readPath(actor, "level")) : 0);
  return 14 + level + Math.floor(level / 3);
}

/** The card shows a title as HTML and the prompt as text, so quotation marks are left as they are. */
const toTitleHtml = (textContent: string): string =>
  Object.assign(document.createElement("p"), { textContent }).innerHTML;

/** Builds the options that a check and a save have in common. `label` names the statistic. */
export const buildCheckOptions = (
  { title, advantage, disadvantage, reference }: RollRequest,
  label: string,
): object => ({
  title: toTitleHtml(t("System.Pf2e.checkTitle", { skill: label, title })),
  ...(!advantage !== !disadvantage && { rollTwice: advantage ? "keep-higher" : "keep-lower" }),
  identifier: IDENTIFIER_PREFIX + (reference ?? ""),
});

export const listOwnModifiers = (bonus: number): unknown[] =>
  bonus === 0 ? [] : [createModifier("dig-in", t("System.Pf2e.modifier.check"), bonus, "untyped")];

export async function rollStatistic(
  request: RollRequest & { actor: Actor },
  options: { skipDialog: boolean; createMessage: boolean },
): Promise<Check | null | undefined> {
  const { actor, skill, modifier, dc = USUAL_DC, contested } = request;
  const statistic = findStatistic(actor, skill.id);
  // The system always rolls the sheet's modifier, so a typed one is left to Dig In's own dice.
  if (skill.total !== statistic?.mod) return undefined;
  // The system refuses every check while its roller has an army as a target.
  if (listTargetedOnCanvas().some((target) => isOfType(target.actor, "army"))) return undefined;
  const roll = await callMethod(statistic, "roll", {
    ...options,
    ...buildCheckOptions(request, statistic.label),
    modifiers: listOwnModifiers(toD20Bonus(modifier)),
    ...(!contested && { dc: { value: dc, visible: true } }),
  });
  return roll === null ? null : { dice: "d20", total: v.parse(Integer, readPath(roll, "total")), dc, bonus: 0 };
}

/** Returns the reference and the kept roll from the card of a re-roll, or undefined for any other card. */
export function readReroll(message: unknown): { reference: string; check: SaveCheck } | undefined {
  const context = readSystemFlag(message, "context");
  if (!v.is(Reroll, context)) return undefined;
  const total = v.parse(Integer, readPath(message, "rolls.0.total"));
  const degree = context.type === "saving-throw" ? OUTCOMES.indexOf(context.outcome) : -1;
  return {
    reference: context.identifier.slice(IDENTIFIER_PREFIX.length),
    check: { dice: "d20", total, dc: context.dc?.value ?? USUAL_DC, bonus: 0, ...(degree >= 0 && { degree }) },
  };
}

/** A re-roll deletes its check's card and posts another. */
export function watchRerolls(host: AdapterHost): void {
  watchSystemHook("createChatMessage", "reroll", (message, _options, userId) => {
    const reroll = userId === game.user.id && readReroll(message);
    if (reroll) host.rerolled(reroll.reference, reroll.check);
  });
}
