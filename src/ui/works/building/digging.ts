// This file makes a builder's test, for every window and card that offers one.
import { whyNoTime } from "../../../commands/preparation/objections.js";
import { refuse } from "../../../commands/refusal.js";
import { entryIdOf } from "../../../commands/transport/send.js";
import { whyNotTest } from "../../../commands/works/why-not-test.js";
import { t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { rulings } from "../../../foundry/settings.js";
import { modelOf } from "../../../rules/dice/models.js";
import { type Skill, SKILLS } from "../../../rules/dice/skills.js";
import { LIMITS } from "../../../rules/limits.js";
import type { Blueprint } from "../../../rules/works/blueprint.js";
import { canBuildWith, testModifiers } from "../../../rules/works/building.js";
import { blueprintOf, type Plan } from "../../../rules/works/plan.js";
import type { Character } from "../../../state/characters.js";
import { hasComrade } from "../../../state/seen/comrades.js";
import { audienceAt, knownWorks } from "../../../state/seen/works.js";
import type { SeenWork } from "../../../state/works/work.js";
import { testsBy } from "../../../state/works/works.js";
import type { Test } from "../../../storage/works/record.js";
import { system } from "../../../systems/system.js";
import { order, overrules } from "../../framework/order.js";
import { modifierText } from "../../rolls/dice-text.js";
import { type Occasion, RollForm, type RollOption } from "../../rolls/roll-form.js";
import { referenceTo } from "./test-reference.js";

/** A site holds what the building tests depend on. A plan that is not yet placed can be described by one too. */
export interface Site {
  plan: Plan;
  tools: boolean;
}

/** Lists the character's tests on the scene, with the latest last. */
export const testsOn = (scene: Scene, { key }: Character): Test[] => testsBy(knownWorks(scene), key);

export const comradeLabel = (): string => t("Character.comrade", { bonus: modifierText(rulings().comradeBonus) });

/**
 * Finds a skill that the blueprint tests without a modifier. Ruling: a trigger stands in for a test that has no
 * modifier of its own.
 */
const plainTest = ({ tests }: Blueprint): Skill | undefined => SKILLS.find((skill) => tests[skill] === 0);

export const optionOf = ({ skill, trigger }: Test): string => trigger?.id ?? skill;

/** Lists the tests that the character can roll at a site, with the best first. */
export function testsFor({ plan, tools }: Site, { actor, token }: Character, comrade: boolean): RollOption[] {
  const blueprint = blueprintOf(plan);
  if (!canBuildWith(blueprint, tools)) return [];
  const { pointsPerStep, worthOfStep } = modelOf(system.dice());
  const options = SKILLS.filter((skill) => skill in blueprint.tests).map((skill) => {
    const { parts, total: modifier } = testModifiers(blueprint, { skill, tools, comrade, other: 0 }, rulings());
    const choice = system.skill(actor, skill, token);
    const modifiers = parts.map(({ source, value }) => ({ label: t(`Modifier.${source}`), value }));

    const worth = (choice.total ?? -1000) + (modifier / pointsPerStep) * worthOfStep;
    return { ...choice, modifiers, worth };
  });
  const unmodified = options.find(({ id }) => id === plainTest(blueprint));
  const triggers = unmodified ? system.triggers(actor) : [];
  const modifiers = unmodified?.modifiers ?? [];
  // Triggers come last, so that none is ever taken for the best test. Only the table can say whether a trigger fits.
  return [...options.sort((a, b) => b.worth - a.worth), ...triggers.map((trigger) => ({ ...trigger, modifiers }))];
}

/**
 * Creates a roll form that is set to the test that the character last made on this work, or else to their best test.
 */
export function usualForm(work: SeenWork, character: Character): RollForm {
  const form = new RollForm(character, () => testsFor(work, character, hasComrade(work.scene, character)));
  const last = testsBy([work], character.key).at(-1);
  form.skill = last && optionOf(last);
  return form;
}

/**
 * Returns the title and audience for a roll at a work. The title can be the work's name, because only the squad's own
 * works are rolled for in public, and their names are not secret.
 */
export const occasionAt = (work: SeenWork): Occasion => ({ title: work.name, audience: audienceAt(work) });

/** Rolls a builder's test and adds it to the work's job. Returns whether a test was made. */
export async function dig(
  work: SeenWork,
  form: RollForm,
  options: { comrade?: boolean; throughSystem?: boolean; quiet?: boolean } = {},
): Promise<boolean> {
  const { character, other } = form;
  const { comrade = hasComrade(work.scene, character), ...rollOptions } = options;
  const refusal = whyNotTest(work, character);
  if (refusal) throw refusal;
  const timeRefusal = whyNoTime(work, character);
  if (timeRefusal && !(await overrules(timeRefusal))) return false;
  const { token, actor } = character;
  const who = token?.parent === work.scene ? { token: idOf(token) } : { actor: idOf(actor ?? refuse("no-token")) };
  const id = foundry.utils.randomID();
  const { option } = form;
  const skillArgs = option.trigger
    ? {
        skill: plainTest(blueprintOf(work.plan)) ?? refuse("rules.test-not-allowed"),
        trigger: { id: option.id, label: option.label.slice(0, LIMITS.name) },
      }
    : { skill: option.id as Skill };
  const check = await form.roll(occasionAt(work), {
    ...rollOptions,
    reference: referenceTo(work.scene, work.id, entryIdOf(id)),
  });
  if (check)
    await order(
      work.scene,
      "contribute",
      { work: work.id, ...who, ...skillArgs, comrade, other, check, overrule: !!timeRefusal },
      id,
    );
  return !!check;
}
