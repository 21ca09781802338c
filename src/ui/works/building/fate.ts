// This file holds what a builder can still do about their latest test. A Fate re-roll replaces the test, and a stated
// bonus adds to a success.
import { refuse } from "../../../commands/refusal.js";
import { needActiveGm } from "../../../commands/transport/send.js";
import { t } from "../../../foundry/i18n.js";
import { checkDos, succeeds, withDie } from "../../../rules/dice/checks.js";
import type { Edge } from "../../../rules/dice/model.js";
import { type Check, modelOf } from "../../../rules/dice/models.js";
import { MAX_BONUS } from "../../../rules/limits.js";
import type { Character } from "../../../state/characters.js";
import { exposureOf } from "../../../state/seen/tokens.js";
import { audienceAt } from "../../../state/seen/works.js";
import type { SeenWork } from "../../../state/works/work.js";
import { openJob, type Test } from "../../../storage/works/record.js";
import { throwDice } from "../../../systems/own-dice.js";
import { counting, system } from "../../../systems/system.js";
import { order } from "../../framework/order.js";
import { parseWholeOrZero } from "../../framework/typed.js";
import { RollForm } from "../../rolls/roll-form.js";
import { testText } from "../work-text.js";
import { occasionAt, optionOf, testsFor } from "./digging.js";

const latest = (work: SeenWork, { key }: Character): Test | undefined =>
  openJob(work)?.tests.findLast(({ builder }) => builder === key);

const amend = (work: SeenWork, test: Test, check: Check): Promise<unknown> =>
  order(work.scene, "amendTest", { work: work.id, test: test.id, check });

export interface LastTestView {
  text: string;
  success: boolean;
  bonus: number;
  reroll: string;
  rerollHint: string;
  bonusHint: string;
}

export function lastTestView(work: SeenWork, character: Character): LastTestView | undefined {
  const test = latest(work, character);
  if (!test) return undefined;
  const { check, earlier } = test;
  const success = succeeds(check);
  const params = { result: testText({ check: { ...check, bonus: 0 }, earlier }), dos: checkDos(check, counting()) };

  const labels = {
    reroll: t(`Dice.${check.dice}.reroll.name`),
    rerollHint: t(`Dice.${check.dice}.reroll.hint`),
    bonusHint: t(`Dice.${check.dice}.reroll.bonus`),
  };
  return { ...labels, success, bonus: check.bonus, text: t(success ? "Roll.succeeded" : "Roll.failed", params) };
}

/**
 * Re-rolls the character's latest test. `edge` is the advantage or disadvantage that the user chose in place of the
 * sheet's.
 */
export async function reroll(work: SeenWork, character: Character, edge: Edge | undefined): Promise<unknown> {
  const test = latest(work, character) ?? refuse("no-test");
  needActiveGm();
  const { dice } = test.check;
  const { audience } = exposureOf(character.token, audienceAt(work));
  if (modelOf(dice).rerollsDieOnly)
    return amend(work, test, withDie(test.check, await throwDice(dice, { total: 0, modifier: 0 }, audience)));
  if (dice !== system.dice()) refuse("other-dice");
  const form = Object.assign(new RollForm(character, () => testsFor(work, character, test.comrade)), {
    skill: optionOf(test),
    other: test.other,
    edge,
    dc: "dc" in test.check ? test.check.dc : undefined,
  });
  const check = await form.roll(occasionAt(work));
  return check && amend(work, test, { ...check, bonus: test.check.bonus });
}

export function withBonus(work: SeenWork, character: Character, text: string): Promise<unknown> {
  const test = latest(work, character) ?? refuse("no-test");
  return amend(work, test, { ...test.check, bonus: parseWholeOrZero(text, 0, MAX_BONUS) });
}
