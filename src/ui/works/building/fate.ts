// This file holds what a builder can still do about their latest test. A Fate re-roll replaces the test, and a stated
// bonus adds to a success.
import { whyNotAmend } from "../../../commands/preparation/objections.js";
import { refuse } from "../../../commands/refusal.js";
import { checkGmIsConnected } from "../../../commands/transport/send.js";
import { t } from "../../../foundry/i18n.js";
import { countDos, isSuccess } from "../../../rules/dice/checks.js";
import type { AdvantageState } from "../../../rules/dice/model.js";
import { type Check, getDiceModel } from "../../../rules/dice/models.js";
import { MAX_BONUS } from "../../../rules/limits.js";
import type { Character } from "../../../state/characters/identity.js";
import { seesDiceOf } from "../../../state/seen/names.js";
import { getRollVisibility } from "../../../state/seen/tokens.js";
import { getWorkAudience } from "../../../state/seen/works.js";
import type { SeenWork } from "../../../state/works/work.js";
import { findOpenJob, type Test } from "../../../storage/works/record.js";
import { getWorldCounting, system } from "../../../systems/system.js";
import { parseWholeOrZero } from "../../framework/parse-fields.js";
import { askToOverrule, submitCommand } from "../../framework/submit-command.js";
import { rerollDie } from "../../rolls/fate-rerolls.js";
import { buildRollReference } from "../../rolls/rerolls.js";
import { RollForm } from "../../rolls/roll-form.js";
import { describeTest } from "../work-text.js";
import { buildWorkOccasion } from "./rolling.js";
import { getTestOptionId, listTestOptions } from "./test-options.js";

const findLatestTest = (work: SeenWork, { key }: Character): Test | undefined =>
  findOpenJob(work)?.tests.findLast(({ builder }) => builder === key);

const amendCheck = (work: SeenWork, test: Test, check: Check, overrule = false): Promise<unknown> =>
  submitCommand(work.scene, "amendTest", { work: work.id, test: test.id, check, overrule });

export interface LastTestView {
  text: string;
  success: boolean;
  bonus: number;
  reroll: string;
  rerollHint: string;
  bonusHint: string;
}

export function buildLastTestView(work: SeenWork, character: Character): LastTestView | undefined {
  const test = findLatestTest(work, character);
  if (!test) return undefined;
  const { check, earlier } = test;
  const success = isSuccess(check);
  const params = {
    result: describeTest({ check: { ...check, bonus: 0 }, earlier }),
    dos: countDos(check, getWorldCounting()),
  };

  const labels = {
    reroll: t(`Dice.${check.dice}.reroll.name`),
    rerollHint: t(`Dice.${check.dice}.reroll.hint`),
    bonusHint: t(`Dice.${check.dice}.reroll.bonus`),
  };
  const textKey = success ? "Roll.succeeded" : "Roll.failed";
  const text = t(seesDiceOf(work.scene, test) ? textKey : "Roll.blind", params);
  return { ...labels, success, bonus: check.bonus, text };
}

/**
 * Re-rolls the character's latest test. `edge` is the advantage or disadvantage that the user chose in place of the
 * sheet's.
 */
export async function rerollLatestTest(
  work: SeenWork,
  character: Character,
  edge: AdvantageState | undefined,
): Promise<unknown> {
  const test = findLatestTest(work, character) ?? refuse("no-test");
  checkGmIsConnected();
  const objection = whyNotAmend(work);
  if (objection && !(await askToOverrule(objection))) return false;
  const { dice } = test.check;
  const { audience } = getRollVisibility(character.token, getWorkAudience(work));
  if (getDiceModel(dice).rerollsDieOnly)
    return amendCheck(work, test, await rerollDie(test.check, audience), !!objection);
  if (dice !== system.dice()) refuse("other-dice");
  const form = Object.assign(new RollForm(character, () => listTestOptions(work, character, test.comrade)), {
    skill: getTestOptionId(test),
    other: test.other,
    edge,
    dc: "dc" in test.check ? test.check.dc : undefined,
  });
  const check = await form.roll(buildWorkOccasion(work), {
    reference: buildRollReference(work.scene, test.id, work.id),
  });
  return check && amendCheck(work, test, { ...check, bonus: test.check.bonus }, !!objection);
}

export function setLatestTestBonus(work: SeenWork, character: Character, text: string): Promise<unknown> {
  const test = findLatestTest(work, character) ?? refuse("no-test");
  return amendCheck(work, test, { ...test.check, bonus: parseWholeOrZero(text, 0, MAX_BONUS) });
}
