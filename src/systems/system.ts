// The game system as the rest of Dig In sees it: the adapter's answer where it has a sound one, else the generic way.
import * as v from "valibot";
import type { Audience } from "../foundry/audience.js";
import { flagsOf, writeFlags } from "../foundry/flags.js";
import { t, type Key } from "../foundry/i18n.js";
import { idOf } from "../foundry/ids.js";
import { createQueue } from "../foundry/queue.js";
import { setting } from "../foundry/settings.js";
import { isStandIn } from "../foundry/tokens.js";
import type { Counting } from "../rules/dice/model.js";
import { USUAL_DICE, type Check, type Dice } from "../rules/dice/models.js";
import { sumModifiers } from "../rules/dice/modifiers.js";
import { SKILLS, type Skill } from "../rules/dice/skills.js";
import type { Template } from "../rules/sitrep/numbers.js";
import type { AdapterHost, RollRequest, SkillOption, SystemAdapter } from "./adapter.js";
import { ADAPTERS, COUNTING_BY_SYSTEM, WORDINGS } from "./built-in.js";
import { guarded, guardedAsync, hasFailed, warnThrough } from "./guard.js";
import { rollOwn } from "./own-dice.js";
import { Adapter, ANSWERS, checkOf, SkillId, skillsOf, totalOf } from "./shapes.js";
import { isSwitchedOff } from "./switch.js";
import { USUAL_WORDING, type Wording } from "./wording.js";

/** `typed` when the total is not the sheet's: it is the last one typed, if any was. */
export type SkillChoice = SkillOption & { typed: boolean };

const registered = new Map<string, SystemAdapter>();
let active: SystemAdapter | undefined;
let host: AdapterHost | undefined;
const prompts = createQueue();

/** Undefined in a system that has none. */
export const activeAdapter = (): SystemAdapter | undefined => active;

/** The adapter, unless it has been switched off. Who is who, and which dice are rolled, are asked of it even then. */
const working = (): SystemAdapter | undefined => (isSwitchedOff() ? undefined : active);

/** The hooks of an adapter that was replaced or switched off stay in place, so from then on it is told of no cover. */
function activate(adapter: SystemAdapter, lent: AdapterHost): void {
  if (adapter === active) return;
  active = adapter;
  const own: AdapterHost = {
    ...lent,
    shelterOf: (...args) => (adapter === working() ? lent.shelterOf(...args) : null),
    absorb: async (target, hit, attacker) =>
      adapter === working() ? lent.absorb(target, hit, attacker) : { ...hit, stopped: 0 },
    attacking(attacker) {
      if (adapter === working()) lent.attacking(attacker);
    },
    seesWorks: () => adapter === working() && lent.seesWorks(),
  };
  guarded("load", () => adapter.install?.(own));
}

/** Adds the adapter for a game system, in place of any other. Throws if it is not shaped like one. */
export function registerSystem(adapter: SystemAdapter): void {
  const { issues } = v.safeParse(Adapter, adapter);
  if (issues) throw new TypeError(`Not a system adapter:\n${v.summarize(issues)}`);
  registered.set(adapter.id, adapter);
  if (host && adapter.id === game.system.id) activate(adapter, host);
}

export function startSystem(lent: AdapterHost, warn: (key: Key) => void): void {
  const { id } = game.system;
  warnThrough(warn);
  host = lent;
  const adapter = registered.get(id) ?? ADAPTERS.find((builtIn) => builtIn.id === id);
  if (adapter) activate(adapter, lent);
}

type Answers = { [Feature in keyof typeof ANSWERS]: v.InferOutput<(typeof ANSWERS)[Feature]> };

/** Undefined when the adapter lacks the feature or fails at it. */
function answerOf<Feature extends keyof Answers>(
  feature: Feature,
  subject: Actor | TokenDocument | Combatant,
): Answers[Feature] | undefined {
  const method = active?.[feature] as ((subject: unknown) => unknown) | undefined;
  return method && guarded(feature, () => v.parse(ANSWERS[feature], method.call(active, subject)) as Answers[Feature]);
}

/** A stand-in's sheet is blank, so its token is treated as one with no actor. */
const withSheet = (actor: Actor | null): Actor | null => (isStandIn(actor) ? null : actor);

function askOf<Feature extends keyof Answers>(feature: Feature, given: Actor | null): Answers[Feature] | undefined {
  const actor = withSheet(given);
  return actor ? answerOf(feature, actor) : undefined;
}

function choice(option: SkillOption, holder: Actor | TokenDocument | null | undefined): SkillChoice {
  if (option.total !== undefined) return { ...option, typed: false };
  const stored = (flagsOf(holder ?? {}).skills as Record<string, unknown> | undefined)?.[option.id];
  return { ...option, total: v.is(totalOf(system.dice()), stored) ? stored : undefined, typed: true };
}

function skillsOnSheet(actor: Actor | null): SkillChoice[] {
  const adapter = working();
  if (!actor || !adapter?.contestSkills) return [];
  const own = guarded("contestSkills", () =>
    v.parse(v.optional(skillsOf(system.dice())), adapter.contestSkills?.(actor)),
  );
  return (own ?? []).map((option) => choice({ ...option, total: option.total }, actor));
}

/** One at a time, since opening a second prompt cancels the first in Lancer. */
function rollThroughSystem(request: RollRequest & { actor: Actor }): Promise<Check | null | undefined> {
  const answer = v.nullish(checkOf(system.dice()));
  return prompts.enqueue(() => guardedAsync("roll", async () => v.parse(answer, await active?.roll?.(request))));
}

export const system = {
  dice: (): Dice => active?.dice ?? USUAL_DICE,

  wording: (): Wording => WORDINGS[system.dice()] ?? USUAL_WORDING,

  counting: (): Counting =>
    guarded("counting", () => v.parse(Adapter.entries.counting, active?.counting)) ??
    COUNTING_BY_SYSTEM[game.system.id] ??
    "only-war",

  skill(given: Actor | null, skill: Skill, token?: TokenDocument | null): SkillChoice {
    const actor = withSheet(given);
    const answer = v.optional(totalOf(system.dice()));
    const total = actor
      ? guarded("skillTotal", () => v.parse(answer, working()?.skillTotal?.(actor, skill)))
      : undefined;
    return choice({ id: skill, label: system.wording().skillLabel(skill), total }, actor ?? token);
  },

  /** Keeps a typed total for next time. Does nothing for a user who may not change the actor. */
  async rememberTotal(actor: Actor | null, skill: string, total: number, token?: TokenDocument | null): Promise<void> {
    const holder = withSheet(actor) ?? token;
    if (!holder?.isOwner || !v.is(SkillId, skill) || !v.is(totalOf(system.dice()), total)) return;
    await writeFlags(holder, { skills: { [skill]: total } });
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

  hasLeapUp: (actor: Actor | null): boolean => askOf("hasLeapUp", actor) ?? false,

  standingModifier: (actor: Actor | null): number => (working() && askOf("standingModifier", actor)) ?? 0,

  canRollThroughSystem: (actor: Actor | null): boolean => !!withSheet(actor) && !!working()?.roll,

  /** Null when the player cancels the system's prompt. A `quiet` roll never opens one, and posts nothing. */
  async roll(
    request: RollRequest,
    options: { quiet?: boolean; throughSystem?: boolean; audience?: Audience } = {},
  ): Promise<Check | null> {
    const { actor, skill, modifier } = request;
    const total = v.parse(totalOf(system.dice()), skill.total);
    if (
      actor &&
      system.canRollThroughSystem(actor) &&
      !options.quiet &&
      (options.throughSystem ?? setting("systemRolls"))
    ) {
      const check = await rollThroughSystem({ ...request, actor });
      if (check !== undefined) return check;
    }

    return rollOwn(
      system.dice(),
      total,
      sumModifiers([modifier, system.standingModifier(actor)]),
      options.audience ?? "everyone",
    );
  },

  characterKey: (actor: Actor): string => askOf("characterKey", actor) ?? (actor.isToken ? actor.uuid : idOf(actor)),

  isPc: (actor: Actor): boolean => askOf("isPc", actor) ?? actor.hasPlayerOwner,

  isDestroyed: (actor: Actor): boolean => askOf("isDestroyed", actor) ?? false,

  isBystander: (token: TokenDocument): boolean => !isStandIn(token.actor) && (answerOf("isBystander", token) ?? false),

  templatesOf: (actor: Actor | null): Template[] => askOf("templatesOf", actor) ?? [],

  activation: (combatant: Combatant): number => answerOf("activation", combatant) ?? 0,

  objectiveFlags: (): Record<string, Record<string, unknown>> => structuredClone(active?.objectiveFlags ?? {}),

  /** A type with a dot in it is a module's, and goes when that module does. */
  standInType(): Actor.SubType {
    const types = Actor.TYPES.filter((type) => type !== "base" && !type.includes("."));
    const named = types.find((type) => type === active?.standInType);
    return named ?? types.find((type) => /npc/i.test(type)) ?? types[0] ?? "base";
  },

  crossesGround: (action: string): boolean => active?.groundActions?.includes(action) ?? false,

  /** Whether the adapter sees to the system's attacks. */
  handlesAttacks: (): boolean => !!working()?.install && !hasFailed("attack") && !hasFailed("load"),
};

export function counting(): Counting {
  const chosen = setting("counting");
  return chosen === "system" ? system.counting() : chosen;
}

/** The actor's own way of counting, where the game system gives it another than the world's. */
export function ownCounting(actor: Actor | null): { counting?: Counting } {
  const own = setting("counting") === "system" ? askOf("countingOf", actor) : undefined;
  return own && own !== system.counting() ? { counting: own } : {};
}
