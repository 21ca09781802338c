// This file tests an adapter against the contract that every adapter must meet, using the world's real documents. The
// tests roll nothing and write nothing.
import * as v from "valibot";
import { type KeyIn, t } from "../foundry/i18n.js";
import { isStandIn } from "../foundry/tokens.js";
import { DEFAULT_DICE } from "../rules/dice/models.js";
import { SKILLS } from "../rules/dice/skills.js";
import { getErrorMessage } from "../rules/error-message.js";
import { isDefeated } from "../state/characters/in-fight.js";
import { findActiveAdapter } from "../systems/active.js";
import type { SystemAdapter } from "../systems/adapter.js";
import {
  AdapterSchema,
  ANSWER_SCHEMAS,
  DamageFields,
  SheetAttacks,
  SheetDefence,
  skillOptionsSchema,
  skillTotalSchema,
} from "../systems/schemas.js";
import { HOOKED_FEATURES, isSwitchable, SWITCHABLE_FEATURES, type SwitchableFeature } from "../systems/switch.js";

interface ContractSubjects {
  actors: Actor[];
  tokens: TokenDocument[];
  combatants: Combatant[];
}

interface Named {
  name: string | null | undefined;
}

export interface ContractFinding {
  name: string;
  problem: string | null;
  /** This is the number of subjects that were tested. If it is 0, the finding proves nothing. */
  tried: number;
  /** True means that the test failed on most subjects, so the cause is not just one odd sheet. */
  isBroken: boolean;
  /** These features are switched off if the finding is broken. */
  features: readonly SwitchableFeature[];
}

function testSubjects<Subject extends Named>(
  name: string,
  subjects: Subject[],
  test: (subject: Subject) => void,
  features: readonly SwitchableFeature[] = [],
): ContractFinding {
  const problems = subjects.flatMap((subject) => {
    try {
      test(subject);
      return [];
    } catch (error) {
      return t("System.Contract.failed", { subject: subject.name ?? "", detail: getErrorMessage(error) });
    }
  });
  return {
    name,
    problem: problems[0] ?? null,
    tried: subjects.length,
    isBroken: problems.length > subjects.length / 2,
    features,
  };
}

function checkCondition(holds: boolean, problem: KeyIn<"System.Contract">): void {
  if (!holds) throw new Error(t(`System.Contract.${problem}`));
}

/** Calls a feature twice, and throws unless both results are valid and equal. */
function checkAnswers(schema: v.GenericSchema, ask: () => unknown): void {
  checkCondition(JSON.stringify(v.parse(schema, ask())) === JSON.stringify(v.parse(schema, ask())), "unsteady");
}

function testFeatures(adapter: SystemAdapter, { actors, tokens, combatants }: ContractSubjects): ContractFinding[] {
  const dice = adapter.dice ?? DEFAULT_DICE;
  const testFeature = <Subject extends Named>(
    key: keyof typeof ANSWER_SCHEMAS | "skillTotal" | "contestSkills",
    subjects: Subject[],
    test: (subject: Subject) => void,
  ): ContractFinding[] =>
    adapter[key] ? [testSubjects(t(`System.Contract.${key}`), subjects, test, isSwitchable(key) ? [key] : [])] : [];
  const actorFeatures = [
    "countingOf",
    "hasLeapUp",
    "standingModifier",
    "characterKey",
    "dcOf",
    "isPc",
    "sideOf",
    "isDestroyed",
    "templatesOf",
  ] as const;
  return [
    ...testFeature("skillTotal", actors, (actor) => {
      for (const skill of SKILLS)
        checkAnswers(v.optional(skillTotalSchema(dice)), () => adapter.skillTotal?.(actor, skill));
    }),
    ...testFeature("contestSkills", actors, (actor) => {
      checkAnswers(skillOptionsSchema(dice), () => adapter.contestSkills?.(actor));
    }),
    ...(["edgeOf", "dieRulesOf", "bonusDosOf"] as const).flatMap((key) =>
      testFeature(key, actors, (actor) => {
        for (const skill of SKILLS) checkAnswers(ANSWER_SCHEMAS[key], () => adapter[key]?.(actor, skill));
      }),
    ),
    ...actorFeatures.flatMap((key) =>
      testFeature(key, actors, (actor) => {
        checkAnswers(ANSWER_SCHEMAS[key], () => adapter[key]?.(actor));
      }),
    ),
    ...(["isBystander", "isMounted"] as const).flatMap((key) =>
      testFeature(key, tokens, (token) => {
        checkAnswers(ANSWER_SCHEMAS[key], () => adapter[key]?.(token, isDefeated));
      }),
    ),
    ...testFeature("activation", combatants, (combatant) => {
      checkAnswers(ANSWER_SCHEMAS.activation, () => adapter.activation?.(combatant));
    }),
  ];
}

function testDamageAndSaves({ damage, saves, dice = DEFAULT_DICE }: SystemAdapter, actors: Actor[]): ContractFinding[] {
  const checkFields = (actor: Actor): void => {
    checkAnswers(DamageFields, () => damage?.fieldsOf(actor));
  };
  const checkSaves = (actor: Actor): void => {
    for (const kind of saves?.kinds ?? [])
      checkAnswers(v.optional(skillTotalSchema(dice)), () => saves?.totalOf(actor, kind));
  };
  return [
    ...(damage ? [testSubjects(t("System.Contract.damageFields"), actors, checkFields, ["applyDamage"])] : []),
    ...(saves ? [testSubjects(t("System.Contract.saveTotals"), actors, checkSaves)] : []),
  ];
}

function testVolleys({ volleys }: SystemAdapter, actors: Actor[]): ContractFinding[] {
  const unarmed = { name: "", toHit: 0, parts: [], isMelee: false };
  const checkFigures = (actor: Actor): void => {
    checkAnswers(SheetAttacks, () => volleys?.attacksOf(actor));
    checkAnswers(SheetDefence, () => volleys?.defenceOf?.(actor, unarmed));
  };
  return volleys ? [testSubjects(t("System.Contract.attacks"), actors, checkFigures)] : [];
}

/**
 * Tests that the adapter reads at least one skill total. An adapter that looks in the wrong place could otherwise
 * answer "no such skill" for every actor without ever throwing.
 */
function testSkillReading(adapter: SystemAdapter, actors: Actor[]): ContractFinding[] {
  if (!adapter.skillTotal) return [];
  const finding = testSubjects(t("System.Contract.reads"), actors.length > 0 ? [{ name: adapter.id }] : [], () => {
    const hasAnyTotal = (actor: Actor): boolean =>
      SKILLS.some((skill) => adapter.skillTotal?.(actor, skill) !== undefined);
    checkCondition(actors.some(hasAnyTotal), "nothingRead");
  });
  // A failure here switches nothing off, because the sheets may just be blank.
  return [{ ...finding, isBroken: false }];
}

/** Returns a finding for the adapter's shape, for each feature that it has, and for each of its assumptions. */
function testAdapter(adapter: SystemAdapter, subjects: ContractSubjects): ContractFinding[] {
  const adapterAsSubject = [{ name: adapter.id }];
  const shape = testSubjects(
    t("System.Contract.shape"),
    adapterAsSubject,
    () => v.parse(AdapterSchema, adapter),
    SWITCHABLE_FEATURES,
  );
  if (shape.problem) return [shape];
  const assumptions = Object.entries(adapter.assumptions ?? {}).map(([name, given]) => {
    const assumption = typeof given === "function" ? { features: HOOKED_FEATURES, holds: given } : given;
    const test = (): void => {
      checkCondition(assumption.holds(), "missing");
    };
    return testSubjects(t("System.Contract.assumption", { name }), adapterAsSubject, test, assumption.features);
  });
  return [
    shape,
    ...testFeatures(adapter, subjects),
    ...testDamageAndSaves(adapter, subjects.actors),
    ...testVolleys(adapter, subjects.actors),
    ...testSkillReading(adapter, subjects.actors),
    ...assumptions,
  ];
}

/**
 * Tests the active adapter on the world's actors and combatants and on the viewed scene's tokens. Returns no findings
 * in a system that has no adapter.
 */
export function testActiveAdapter(): ContractFinding[] {
  const adapter = findActiveAdapter();
  if (!adapter) return [];
  const tokens = canvas.scene?.tokens.filter(({ actor }) => !isStandIn(actor)) ?? [];
  const allActors = new Set([...game.actors.contents, ...tokens.flatMap(({ actor }) => actor ?? [])]);
  const actors = [...allActors].filter((actor) => !isStandIn(actor));
  const combatants = game.combats.contents.flatMap((combat) => combat.combatants.contents);
  return testAdapter(adapter, { actors, tokens, combatants });
}
