// The rest of Dig In reaches the game system through this file. Each function returns the adapter's answer if it has a
// valid one, and a generic answer otherwise.
import * as v from "valibot";
import { t } from "../foundry/i18n.js";
import { idOf } from "../foundry/ids.js";
import { setting } from "../foundry/settings.js";
import { isStandIn, withSheet } from "../foundry/tokens.js";
import type { Counting, Edge } from "../rules/dice/model.js";
import { SKILLS, type Skill } from "../rules/dice/skills.js";
import type { Template } from "../rules/sitrep/numbers.js";
import { activeAdapter, adapterForSheets, workingAdapter, worldDice, worldWording } from "./active.js";
import type { SkillOption } from "./adapter.js";
import { COUNTING_BY_SYSTEM } from "./built-in.js";
import { guarded, hasFailed } from "./guard.js";
import { Adapter, ANSWERS, EdgeAnswer, skillsOf, totalOf } from "./shapes.js";
import { typedTotal } from "./typed-totals.js";

/** A choice is marked `typed` if its sheet has no total. The total is then the last one that was typed, if any. */
export type SkillChoice = SkillOption & { typed: boolean };

type Answers = { [Feature in keyof typeof ANSWERS]: v.InferOutput<(typeof ANSWERS)[Feature]> };

/** Calls a feature of the adapter and validates the result. Returns undefined if the feature is missing or fails. */
function answerOf<Feature extends keyof Answers>(
  feature: Feature,
  subject: Actor | TokenDocument | Combatant,
): Answers[Feature] | undefined {
  const active = activeAdapter();
  const method = active?.[feature] as ((subject: unknown) => unknown) | undefined;
  return method && guarded(feature, () => v.parse(ANSWERS[feature], method.call(active, subject)) as Answers[Feature]);
}

/** Calls `answerOf` for an actor, or returns undefined if the actor is missing or has no sheet. */
function answerAbout<Feature extends keyof Answers>(
  feature: Feature,
  actorOrStandIn: Actor | null,
): Answers[Feature] | undefined {
  const actor = withSheet(actorOrStandIn);
  return actor ? answerOf(feature, actor) : undefined;
}

function choice(option: SkillOption, holder: Actor | TokenDocument | null | undefined): SkillChoice {
  const typed = option.total === undefined;
  return { ...option, total: typed ? typedTotal(holder, option.id) : option.total, typed };
}

function skillsOnSheet(actor: Actor | null): SkillChoice[] {
  const adapter = adapterForSheets();
  if (!actor || !adapter?.contestSkills) return [];
  const options = guarded("contestSkills", () =>
    v.parse(v.optional(skillsOf(system.dice())), adapter.contestSkills?.(actor)),
  );
  return (options ?? []).map((option) => choice({ ...option, total: option.total }, actor));
}

export const system = {
  dice: worldDice,

  wording: worldWording,

  counting: (): Counting =>
    guarded("counting", () => v.parse(Adapter.entries.counting, activeAdapter()?.counting)) ??
    COUNTING_BY_SYSTEM[game.system.id] ??
    "only-war",

  skill(actorOrStandIn: Actor | null, skill: Skill, token?: TokenDocument | null): SkillChoice {
    const actor = withSheet(actorOrStandIn);
    const totalSchema = v.optional(totalOf(system.dice()));
    const total = actor
      ? guarded("skillTotal", () => v.parse(totalSchema, adapterForSheets()?.skillTotal?.(actor, skill)))
      : undefined;
    return choice({ id: skill, label: system.wording().skillLabel(skill), total }, actor ?? token);
  },

  contestSkills(actorOrStandIn: Actor | null, token?: TokenDocument | null): SkillChoice[] {
    const actor = withSheet(actorOrStandIn);
    const sheetSkills = skillsOnSheet(actor);
    if (sheetSkills.length > 0) return sheetSkills;
    const other = choice({ id: "other", label: t("System.otherSkill"), total: undefined }, actor ?? token);
    return [...SKILLS.map((skill) => system.skill(actor, skill, token)), other];
  },

  /** Lists the actor's triggers, which are the skills that may be rolled in place of a building test's own. */
  triggers: (actor: Actor | null): SkillChoice[] => skillsOnSheet(withSheet(actor)).filter(({ trigger }) => trigger),

  hasLeapUp: (actor: Actor | null): boolean => answerAbout("hasLeapUp", actor) ?? false,

  standingModifier: (actor: Actor | null): number =>
    (adapterForSheets() && answerAbout("standingModifier", actor)) ?? 0,

  edgeOf(actorOrStandIn: Actor | null, skill: string): Edge {
    const actor = withSheet(actorOrStandIn);
    if (!actor) return {};
    return guarded("edgeOf", () => v.parse(EdgeAnswer, adapterForSheets()?.edgeOf?.(actor, skill) ?? {})) ?? {};
  },

  characterKey: (actor: Actor): string =>
    answerAbout("characterKey", actor) ?? (actor.isToken ? actor.uuid : idOf(actor)),

  isPc: (actor: Actor): boolean => answerAbout("isPc", actor) ?? actor.hasPlayerOwner,

  isDestroyed: (actor: Actor): boolean => answerAbout("isDestroyed", actor) ?? false,

  isBystander: (token: TokenDocument): boolean => !isStandIn(token.actor) && (answerOf("isBystander", token) ?? false),

  templatesOf: (actor: Actor | null): Template[] => answerAbout("templatesOf", actor) ?? [],

  activation: (combatant: Combatant): number => answerOf("activation", combatant) ?? 0,

  objectiveFlags: (): Record<string, Record<string, unknown>> => structuredClone(activeAdapter()?.objectiveFlags ?? {}),

  /**
   * Returns the actor type for the stand-in. Types with a dot in their name are skipped, because they belong to a
   * module and disappear with it.
   */
  standInType(): Actor.SubType {
    const types = Actor.TYPES.filter((type) => type !== "base" && !type.includes("."));
    const preferred = types.find((type) => type === activeAdapter()?.standInType);
    return preferred ?? types.find((type) => /npc/i.test(type)) ?? types[0] ?? "base";
  },

  crossesGround: (action: string): boolean => activeAdapter()?.groundActions?.includes(action) ?? false,

  /** Returns whether the adapter is handling the system's attacks. */
  handlesAttacks: (): boolean => !!workingAdapter()?.install && !hasFailed("attack") && !hasFailed("load"),
};

export function counting(): Counting {
  const chosen = setting("counting");
  return chosen === "system" ? system.counting() : chosen;
}

/**
 * Returns the actor's own way of counting DoS as an object to spread. The object is empty unless the game system makes
 * this actor count differently from the world.
 */
export function ownCounting(actor: Actor | null): { counting?: Counting } {
  const actorCounting = setting("counting") === "system" ? answerAbout("countingOf", actor) : undefined;
  return actorCounting && actorCounting !== system.counting() ? { counting: actorCounting } : {};
}
