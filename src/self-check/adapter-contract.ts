// What every adapter must do, tried on real documents. It rolls nothing and writes nothing.
import * as v from "valibot";
import { t, type KeyIn } from "../foundry/i18n.js";
import { isStandIn } from "../foundry/tokens.js";
import { USUAL_DICE } from "../rules/dice/models.js";
import { SKILLS } from "../rules/dice/skills.js";
import { activeAdapter } from "../systems/active.js";
import type { SystemAdapter } from "../systems/adapter.js";
import { Adapter, ANSWERS, EdgeAnswer, skillsOf, totalOf } from "../systems/shapes.js";
import { messageOf } from "./expect.js";

export interface Subjects {
  actors: Actor[];
  tokens: TokenDocument[];
  combatants: Combatant[];
}

interface Named {
  name: string | null | undefined;
}

export interface Finding {
  name: string;
  problem: string | null;
  /** How many things it was tried on. With none, it has shown nothing. */
  tried: number;
  /** It failed on most of them, so the fault is not one odd sheet's. */
  isBroken: boolean;
}

function tryOn<Subject extends Named>(name: string, subjects: Subject[], test: (subject: Subject) => void): Finding {
  const problems = subjects.flatMap((subject) => {
    try {
      test(subject);
      return [];
    } catch (error) {
      return t("System.Contract.failed", { subject: subject.name ?? "", detail: messageOf(error) });
    }
  });
  return {
    name,
    problem: problems[0] ?? null,
    tried: subjects.length,
    isBroken: problems.length > subjects.length / 2,
  };
}

function checkHolds(holds: boolean, problem: KeyIn<"System.Contract">): void {
  if (!holds) throw new Error(t(`System.Contract.${problem}`));
}

/** Asked twice, a feature gives the same sound answer. */
function checkAnswers(schema: v.GenericSchema, ask: () => unknown): void {
  checkHolds(JSON.stringify(v.parse(schema, ask())) === JSON.stringify(v.parse(schema, ask())), "unsteady");
}

function tryFeatures(adapter: SystemAdapter, { actors, tokens, combatants }: Subjects): Finding[] {
  const dice = adapter.dice ?? USUAL_DICE;
  const feature = <Subject extends Named>(
    key: keyof typeof ANSWERS | "skillTotal" | "contestSkills" | "edgeOf",
    subjects: Subject[],
    test: (subject: Subject) => void,
  ): Finding[] => (adapter[key] ? [tryOn(t(`System.Contract.${key}`), subjects, test)] : []);
  const ofActors = [
    "countingOf",
    "hasLeapUp",
    "standingModifier",
    "characterKey",
    "isPc",
    "isDestroyed",
    "templatesOf",
  ] as const;
  return [
    ...feature("skillTotal", actors, (actor) => {
      for (const skill of SKILLS) checkAnswers(v.optional(totalOf(dice)), () => adapter.skillTotal?.(actor, skill));
    }),
    ...feature("contestSkills", actors, (actor) => {
      checkAnswers(skillsOf(dice), () => adapter.contestSkills?.(actor));
    }),
    ...feature("edgeOf", actors, (actor) => {
      for (const skill of SKILLS) checkAnswers(EdgeAnswer, () => adapter.edgeOf?.(actor, skill));
    }),
    ...ofActors.flatMap((key) =>
      feature(key, actors, (actor) => {
        checkAnswers(ANSWERS[key], () => adapter[key]?.(actor));
      }),
    ),
    ...feature("isBystander", tokens, (token) => {
      checkAnswers(ANSWERS.isBystander, () => adapter.isBystander?.(token));
    }),
    ...feature("activation", combatants, (combatant) => {
      checkAnswers(ANSWERS.activation, () => adapter.activation?.(combatant));
    }),
  ];
}

/** An adapter that looks in the wrong place can answer "no such skill" for everyone without ever throwing. */
function tryReading(adapter: SystemAdapter, actors: Actor[]): Finding[] {
  if (!adapter.skillTotal) return [];
  const finding = tryOn(t("System.Contract.reads"), actors.length > 0 ? [{ name: adapter.id }] : [], () => {
    const reads = (actor: Actor): boolean => SKILLS.some((skill) => adapter.skillTotal?.(actor, skill) !== undefined);
    checkHolds(actors.some(reads), "nothingRead");
  });
  // The sheets may just be blank.
  return [{ ...finding, isBroken: false }];
}

/** One finding for the adapter's shape, each feature that it has, and each thing that it assumes of its system. */
export function tryAdapter(adapter: SystemAdapter, subjects: Subjects): Finding[] {
  const itself = [{ name: adapter.id }];
  const shape = tryOn(t("System.Contract.shape"), itself, () => v.parse(Adapter, adapter));
  if (shape.problem) return [shape];
  const assumptions = Object.entries(adapter.assumptions ?? {}).map(([name, holds]) =>
    tryOn(t("System.Contract.assumption", { name }), itself, () => {
      checkHolds(holds(), "missing");
    }),
  );
  return [shape, ...tryFeatures(adapter, subjects), ...tryReading(adapter, subjects.actors), ...assumptions];
}

/** On the world's actors and combatants and the viewed scene's tokens. Empty in a system that has no adapter. */
export function tryActiveAdapter(): Finding[] {
  const adapter = activeAdapter();
  if (!adapter) return [];
  const tokens = canvas.scene?.tokens.filter(({ actor }) => !isStandIn(actor)) ?? [];
  const all = new Set([...game.actors.contents, ...tokens.flatMap(({ actor }) => actor ?? [])]);
  const actors = [...all].filter((actor) => !isStandIn(actor));
  const combatants = game.combats.contents.flatMap((combat) => combat.combatants.contents);
  return tryAdapter(adapter, { actors, tokens, combatants });
}
