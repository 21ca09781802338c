// Making a builder's test, for every window and card that offers one.
import { whyNotTest } from "../../../commands/works/why-not-test.js";
import { refuse } from "../../../commands/refusal.js";
import { entryIdOf } from "../../../commands/transport/send.js";
import { idOf } from "../../../foundry/flags.js";
import type { Test } from "../../../storage/works/fold.js";
import {
  BLUEPRINTS,
  LIMITS,
  SKILLS,
  testModifiers,
  type BlueprintId,
  type Plan,
  type Skill,
} from "../../../rules/index.js";
import type { Character } from "../../../state/characters.js";
import { system } from "../../../systems/system.js";
import { rulings } from "../../../foundry/settings.js";
import { t } from "../../../foundry/i18n.js";
import { worksOf, type Work } from "../../../state/works/works.js";
import { referenceTo } from "../../entry-points/adapter-host.js";
import { order } from "../../framework/order.js";
import { modifierText, RollForm, type Option } from "../../rolls/roll-form.js";

/** What the tests depend on. A plan that is not yet placed has one too. */
export interface Site {
  plan: Plan;
  tools: boolean;
}

/** The character's latest test on each work of the scene that has one. */
export const lastTests = (scene: Scene, { key }: Character): { work: Work; test: Test }[] =>
  worksOf(scene).flatMap((work) => {
    const test = work.jobs.flatMap(({ tests }) => tests).findLast(({ builder }) => builder === key);
    return test ? [{ work, test }] : [];
  });

/** A Comrade who helped last time is taken to be there still. */
export const hadComrade = (scene: Scene, character: Character): boolean =>
  lastTests(scene, character).at(-1)?.test.comrade ?? false;

export const comradeLabel = (): string => t("Character.comrade", { bonus: modifierText(rulings().comradeBonus) });

/** Ruling: a trigger stands in for a test that has no modifier of its own. */
const plainTest = (blueprint: BlueprintId): Skill =>
  SKILLS.find((skill) => BLUEPRINTS[blueprint].tests[skill] === 0) ?? refuse("rules.test-not-allowed");

export const optionOf = ({ skill, trigger }: Test): string => trigger?.id ?? skill;

/** The best first. */
export function testsFor(
  { plan: { blueprint }, tools }: Site,
  { actor, token }: Character,
  comrade: boolean,
): Option[] {
  const { tests, bareHands } = BLUEPRINTS[blueprint];
  if (!tools && bareHands === null) return [];
  const options = SKILLS.filter((skill) => skill in tests).map((skill) => {
    const { parts, total: modifier } = testModifiers({ blueprint, skill, tools, comrade, other: 0 }, rulings());
    const choice = system.skill(actor, skill, token);
    const modifiers = parts.map(({ source, value }) => ({ label: t(`Modifier.${source}`), value }));
    // One Accuracy is worth about 3.5 on a d20.
    const worth = (choice.total ?? -1000) + modifier * (system.dice() === "lancer" ? 0.35 : 1);
    return { ...choice, modifiers, worth };
  });
  const triggers = system.contestSkills(actor, token).filter(({ trigger }) => trigger);
  const modifiers = options.find(({ id }) => id === plainTest(blueprint))?.modifiers ?? [];
  // Whether a trigger fits is for the table to say, so none is ever taken for the best test.
  return [...options.sort((a, b) => b.worth - a.worth), ...triggers.map((trigger) => ({ ...trigger, modifiers }))];
}

/** Ready to roll as the character did last time, or else their best test. */
export function usualForm(work: Work, character: Character): RollForm {
  const form = new RollForm(character, () => testsFor(work, character, hadComrade(work.scene, character)));
  const last = lastTests(work.scene, character).find((other) => other.work === work);
  form.skill = last && optionOf(last.test);
  return form;
}

/** Says whether a test was made. */
export async function dig(
  work: Work,
  form: RollForm,
  how: { comrade?: boolean; throughSystem?: boolean; quiet?: boolean } = {},
): Promise<boolean> {
  const { character, other } = form;
  const { comrade = hadComrade(work.scene, character), ...dice } = how;
  const refusal = whyNotTest(work, character);
  if (refusal) throw refusal;
  const { token, actor } = character;
  const who = token?.parent === work.scene ? { token: idOf(token) } : { actor: idOf(actor ?? refuse("no-token")) };
  const id = foundry.utils.randomID();
  const { option } = form;
  const rolled = option.trigger
    ? { skill: plainTest(work.plan.blueprint), trigger: { id: option.id, label: option.label.slice(0, LIMITS.name) } }
    : { skill: option.id as Skill };
  const check = await form.roll(work.name, { ...dice, reference: referenceTo(work.scene, work.id, entryIdOf(id)) });
  if (check) await order(work.scene, "contribute", { work: work.id, ...who, ...rolled, comrade, other, check }, id);
  return !!check;
}
