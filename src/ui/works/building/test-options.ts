// This file lists the tests that a builder can make, and creates the roll forms for them.
import { t } from "../../../foundry/i18n.js";
import { readRulings } from "../../../foundry/settings.js";
import { getDiceModel } from "../../../rules/dice/models.js";
import { type Skill, SKILLS } from "../../../rules/dice/skills.js";
import type { Blueprint } from "../../../rules/works/blueprint.js";
import { canBuildWith, computeTestModifiers } from "../../../rules/works/building.js";
import { getBlueprint, type Plan } from "../../../rules/works/plan.js";
import type { Character } from "../../../state/characters/identity.js";
import { hasComrade } from "../../../state/seen/comrades.js";
import type { SeenWork } from "../../../state/works/work.js";
import { listBuilderTests } from "../../../state/works/works.js";
import type { Test } from "../../../storage/works/record.js";
import { system } from "../../../systems/system.js";
import { RollForm, type RollOption } from "../../rolls/roll-form.js";

/** A site holds all that a building test depends on. It is a work, or a plan that is not yet placed. */
export interface Site {
  plan: Plan;
  tools: boolean;
}

/**
 * Finds a skill that the blueprint tests without a modifier. Ruling: a trigger stands in for a test that has no
 * modifier of its own.
 */
export const findUnmodifiedSkill = ({ tests }: Blueprint): Skill | undefined =>
  SKILLS.find((skill) => tests[skill] === 0);

export const getTestOptionId = ({ skill, trigger }: Test): string => trigger?.id ?? skill;

/** Lists the tests that the character can roll at a site, with the best first. */
export function listTestOptions({ plan, tools }: Site, { actor, token }: Character, comrade: boolean): RollOption[] {
  const blueprint = getBlueprint(plan);
  if (!canBuildWith(blueprint, tools)) return [];
  const { pointsPerStep, worthOfStep } = getDiceModel(system.dice());
  const options = SKILLS.filter((skill) => skill in blueprint.tests).map((skill) => {
    const { parts, total: modifier } = computeTestModifiers(
      blueprint,
      { skill, tools, comrade, other: 0 },
      readRulings(),
    );
    const choice = system.skill(actor, skill, token);
    const modifiers = parts.map(({ source, value }) => ({ label: t(`Modifier.${source}`), value }));

    const worth = (choice.total ?? -1000) + (modifier / pointsPerStep) * worthOfStep;
    return { ...choice, modifiers, worth };
  });
  const unmodified = options.find(({ id }) => id === findUnmodifiedSkill(blueprint));
  const triggers = unmodified ? system.triggers(actor) : [];
  const modifiers = unmodified?.modifiers ?? [];
  // Triggers come last, so that none is ever taken for the best test. Only the table can say whether a trigger fits.
  return [...options.sort((a, b) => b.worth - a.worth), ...triggers.map((trigger) => ({ ...trigger, modifiers }))];
}

/**
 * Creates a roll form that is set to the test that the character last made on this work, or else to their best test.
 */
export function createUsualTestForm(work: SeenWork, character: Character): RollForm {
  const form = new RollForm(character, () => listTestOptions(work, character, hasComrade(work.scene, character)));
  const last = listBuilderTests([work], character.key).at(-1);
  form.skill = last && getTestOptionId(last);
  return form;
}

export const createBestTestForm = (scene: Scene, site: Site, character: Character): RollForm =>
  new RollForm(character, () => listTestOptions(site, character, hasComrade(scene, character)));
