// The game system as the rest of Dig In sees it: the adapter's answer where it has a sound one, else the generic way.
import * as v from "valibot";
import { LANCER_SKILLS, SKILLS, sumModifiers, type Check, type Counting, type Skill } from "../rules/index.js";
import { flagsOf, idOf, writeFlags } from "../foundry/flags.js";
import { setting } from "../foundry/settings.js";
import { t } from "../foundry/i18n.js";
import { judgeDestroyedBy } from "../foundry/tokens.js";
import type { AdapterHost, RollRequest, SkillOption, SystemAdapter } from "./adapter.js";
import { attempt, attemptAsync, warnThrough } from "./guard.js";
import { Adapter, ANSWERS, checkOf, SkillId, skillsOf, totalOf } from "./shapes.js";

/** `typed` when the total is not the sheet's: it is the last one typed, if any was. */
export type SkillChoice = SkillOption & { typed: boolean };

const BUILT_IN: Record<string, () => Promise<{ adapter: SystemAdapter }>> = {
  lancer: () => import("./lancer/adapter.js"),
  "dark-heresy": () => import("./dark-heresy/adapter.js"),
  "wh40k-rpg": () => import("./wh40k-rpg/adapter.js"),
};

/** Systems without an adapter whose cards count degrees otherwise than Only War. */
const COUNTING: Record<string, Counting> = { "rogue-trader": "rogue-trader", "dark-heresy-2nd": "dark-heresy" };

const registered = new Map<string, SystemAdapter>();
let active: SystemAdapter | undefined;
let host: AdapterHost | undefined;
let prompts: Promise<unknown> = Promise.resolve();

/** Undefined in a system that has none. */
export const activeAdapter = (): SystemAdapter | undefined => active;

/** The hooks of an adapter that was replaced stay in place, so from then on it is told of no cover. */
function activate(adapter: SystemAdapter, lent: AdapterHost): void {
  if (adapter === active) return;
  active = adapter;
  const own: AdapterHost = {
    shelterOf: (...args) => (adapter === active ? lent.shelterOf(...args) : null),
    absorb: async (target, hit) => (adapter === active ? lent.absorb(target, hit) : { ...hit, stopped: 0 }),
    attacking(attacker) {
      if (adapter === active) lent.attacking(attacker);
    },
    rerolled: (...args) => {
      lent.rerolled(...args);
    },
  };
  attempt("load", () => adapter.install?.(own));
}

/** Adds the adapter for a game system, in place of any other. Throws if it is not shaped like one. */
export function registerSystem(adapter: SystemAdapter): void {
  const { issues } = v.safeParse(Adapter, adapter);
  if (issues) throw new TypeError(`Not a system adapter:\n${v.summarize(issues)}`);
  registered.set(adapter.id, adapter);
  if (host && adapter.id === game.system.id) activate(adapter, host);
}

export async function startSystem(lent: AdapterHost, warn: (text: string) => void): Promise<void> {
  const { id } = game.system;
  warnThrough(warn);
  judgeDestroyedBy((actor) => system.isDestroyed(actor));
  const builtIn = registered.has(id) ? undefined : await attemptAsync("load", async () => BUILT_IN[id]?.());
  host = lent;
  const adapter = registered.get(id) ?? builtIn?.adapter;
  if (adapter) activate(adapter, lent);
}

type Answers = { [Feature in keyof typeof ANSWERS]: v.InferOutput<(typeof ANSWERS)[Feature]> };

/** Undefined when the adapter lacks the feature or fails at it. */
function ask<Feature extends keyof Answers>(
  feature: Feature,
  subject: Parameters<NonNullable<SystemAdapter[Feature]>>[0],
): Answers[Feature] | undefined {
  const method = active?.[feature] as ((subject: unknown) => unknown) | undefined;
  return method && attempt(feature, () => v.parse(ANSWERS[feature], method.call(active, subject)) as Answers[Feature]);
}

function labelOf(id: Skill): string {
  const skill = t(`Skill.${id}`);
  if (system.dice() !== "lancer") return skill;
  return t("System.Lancer.standsFor", { skill, mechSkill: t(`System.Lancer.${LANCER_SKILLS[id]}`) });
}

function choice(option: SkillOption, holder: Actor | TokenDocument | null | undefined): SkillChoice {
  if (option.total !== undefined) return { ...option, typed: false };
  const stored = (flagsOf(holder ?? {}).skills as Record<string, unknown> | undefined)?.[option.id];
  return { ...option, total: v.is(totalOf(system.dice()), stored) ? stored : undefined, typed: true };
}

/** One at a time, since opening a second prompt cancels the first in Lancer. */
function rollThroughSystem(request: RollRequest & { actor: Actor }): Promise<Check | null | undefined> {
  const answer = v.nullish(checkOf(system.dice()));
  const rolled = prompts.then(() => attemptAsync("roll", async () => v.parse(answer, await active?.roll?.(request))));
  prompts = rolled;
  return rolled;
}

export const system = {
  dice: (): Check["dice"] => active?.dice ?? "d100",

  counting: (): Counting =>
    attempt("counting", () => v.parse(Adapter.entries.counting, active?.counting)) ??
    COUNTING[game.system.id] ??
    "only-war",

  skill(actor: Actor | null, skill: Skill, token?: TokenDocument | null): SkillChoice {
    const answer = v.optional(totalOf(system.dice()));
    const total = actor ? attempt("skillTotal", () => v.parse(answer, active?.skillTotal?.(actor, skill))) : undefined;
    return choice({ id: skill, label: labelOf(skill), total }, actor ?? token);
  },

  /** Keeps a typed total for next time. Does nothing for a user who may not change the actor. */
  async rememberTotal(actor: Actor | null, skill: string, total: number, token?: TokenDocument | null): Promise<void> {
    const holder = actor ?? token;
    if (!holder?.isOwner || !v.is(SkillId, skill) || !v.is(totalOf(system.dice()), total)) return;
    await writeFlags(holder, { skills: { [skill]: total } });
  },

  contestSkills(actor: Actor | null, token?: TokenDocument | null): SkillChoice[] {
    const answer = v.optional(skillsOf(system.dice()));
    const own = actor && attempt("contestSkills", () => v.parse(answer, active?.contestSkills?.(actor)));
    if (own?.length) return own.map((option) => choice({ ...option, total: option.total }, actor));
    const other = choice({ id: "other", label: t("System.otherSkill"), total: undefined }, actor ?? token);
    return [...SKILLS.map((skill) => system.skill(actor, skill, token)), other];
  },

  hasLeapUp: (actor: Actor | null): boolean => !!actor && (ask("hasLeapUp", actor) ?? false),

  standingModifier: (actor: Actor | null): number => (actor && ask("standingModifier", actor)) ?? 0,

  canRollThroughSystem: (actor: Actor | null): boolean => !!actor && !!active?.roll,

  /** Null when the player cancels the system's prompt. A `quiet` roll never opens one, and posts nothing. */
  async roll(request: RollRequest, options: { quiet?: boolean; throughSystem?: boolean } = {}): Promise<Check | null> {
    const { actor, skill, modifier } = request;
    const total = v.parse(totalOf(system.dice()), skill.total);
    if (actor && active?.roll && !options.quiet && (options.throughSystem ?? setting("systemRolls"))) {
      const check = await rollThroughSystem({ ...request, actor });
      if (check !== undefined) return check;
    }
    const { rollOwn } = await import("./own-dice.js");
    return rollOwn(system.dice(), total, sumModifiers([modifier, system.standingModifier(actor)]));
  },

  characterKey: (actor: Actor): string => ask("characterKey", actor) ?? (actor.isToken ? actor.uuid : idOf(actor)),

  isPc: (actor: Actor): boolean => ask("isPc", actor) ?? actor.hasPlayerOwner,

  isDestroyed: (actor: Actor): boolean => ask("isDestroyed", actor) ?? false,

  isBystander: (token: TokenDocument): boolean => ask("isBystander", token) ?? false,

  activation: (combatant: Combatant): number => ask("activation", combatant) ?? 0,

  objectiveFlags: (): Record<string, Record<string, unknown>> => structuredClone(active?.objectiveFlags ?? {}),
};
