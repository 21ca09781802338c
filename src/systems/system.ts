// The game system as the rest of Dig In sees it: the adapter's answer where it has a sound one, else the generic way.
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

/** `typed` when the total is not the sheet's: it is the last one typed, if any was. */
export type SkillChoice = SkillOption & { typed: boolean };

type Answers = { [Feature in keyof typeof ANSWERS]: v.InferOutput<(typeof ANSWERS)[Feature]> };

/** Undefined when the adapter lacks the feature or fails at it. */
function answerOf<Feature extends keyof Answers>(
  feature: Feature,
  subject: Actor | TokenDocument | Combatant,
): Answers[Feature] | undefined {
  const active = activeAdapter();
  const method = active?.[feature] as ((subject: unknown) => unknown) | undefined;
  return method && guarded(feature, () => v.parse(ANSWERS[feature], method.call(active, subject)) as Answers[Feature]);
}

/** As `answerOf`, for an actor who may be missing or have no sheet. */
function answerAbout<Feature extends keyof Answers>(
  feature: Feature,
  given: Actor | null,
): Answers[Feature] | undefined {
  const actor = withSheet(given);
  return actor ? answerOf(feature, actor) : undefined;
}

function choice(option: SkillOption, holder: Actor | TokenDocument | null | undefined): SkillChoice {
  const typed = option.total === undefined;
  return { ...option, total: typed ? typedTotal(holder, option.id) : option.total, typed };
}

function skillsOnSheet(actor: Actor | null): SkillChoice[] {
  const adapter = adapterForSheets();
  if (!actor || !adapter?.contestSkills) return [];
  const own = guarded("contestSkills", () =>
    v.parse(v.optional(skillsOf(system.dice())), adapter.contestSkills?.(actor)),
  );
  return (own ?? []).map((option) => choice({ ...option, total: option.total }, actor));
}

export const system = {
  dice: worldDice,

  wording: worldWording,

  counting: (): Counting =>
    guarded("counting", () => v.parse(Adapter.entries.counting, activeAdapter()?.counting)) ??
    COUNTING_BY_SYSTEM[game.system.id] ??
    "only-war",

  skill(given: Actor | null, skill: Skill, token?: TokenDocument | null): SkillChoice {
    const actor = withSheet(given);
    const answer = v.optional(totalOf(system.dice()));
    const total = actor
      ? guarded("skillTotal", () => v.parse(answer, adapterForSheets()?.skillTotal?.(actor, skill)))
      : undefined;
    return choice({ id: skill, label: system.wording().skillLabel(skill), total }, actor ?? token);
  },

  contestSkills(given: Actor | null, token?: TokenDocument | null): SkillChoice[] {
    const actor = withSheet(given);
    const own = skillsOnSheet(actor);
    if (own.length > 0) return own;
    const other = choice({ id: "other", label: t("System.otherSkill"), total: undefined }, actor ?? token);
    return [...SKILLS.map((skill) => system.skill(actor, skill, token)), other];
  },

  /** What may stand in for a building test. */
  triggers: (actor: Actor | null): SkillChoice[] => skillsOnSheet(withSheet(actor)).filter(({ trigger }) => trigger),

  hasLeapUp: (actor: Actor | null): boolean => answerAbout("hasLeapUp", actor) ?? false,

  standingModifier: (actor: Actor | null): number =>
    (adapterForSheets() && answerAbout("standingModifier", actor)) ?? 0,

  edgeOf(given: Actor | null, skill: string): Edge {
    const actor = withSheet(given);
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

  /** A type with a dot in it is a module's, and goes when that module does. */
  standInType(): Actor.SubType {
    const types = Actor.TYPES.filter((type) => type !== "base" && !type.includes("."));
    const named = types.find((type) => type === activeAdapter()?.standInType);
    return named ?? types.find((type) => /npc/i.test(type)) ?? types[0] ?? "base";
  },

  crossesGround: (action: string): boolean => activeAdapter()?.groundActions?.includes(action) ?? false,

  /** Whether the adapter sees to the system's attacks. */
  handlesAttacks: (): boolean => !!workingAdapter()?.install && !hasFailed("attack") && !hasFailed("load"),
};

export function counting(): Counting {
  const chosen = setting("counting");
  return chosen === "system" ? system.counting() : chosen;
}

/** The actor's own way of counting, where the game system gives it another than the world's. */
export function ownCounting(actor: Actor | null): { counting?: Counting } {
  const own = setting("counting") === "system" ? answerAbout("countingOf", actor) : undefined;
  return own && own !== system.counting() ? { counting: own } : {};
}
