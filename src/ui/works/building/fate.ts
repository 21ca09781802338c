// What a builder can still do about their latest test: a Fate re-roll replaces it, and a stated bonus adds to a success.
import { needActiveGm } from "../../../commands/works/why-not-test.js";
import { refuse } from "../../../commands/refusal.js";
import { MAX_BONUS } from "../../../storage/values.js";
import { openJob, type Test } from "../../../storage/works/fold.js";
import { checkDos, succeeds, type Check } from "../../../rules/index.js";
import { counting, type Character } from "../../../state/characters.js";
import { t } from "../../../foundry/i18n.js";
import type { Work } from "../../../state/works/works.js";
import { order } from "../../framework/order.js";
import { checkText, RollForm } from "../../rolls/roll-form.js";
import { wholeOrZero } from "../../framework/typed.js";
import { optionOf, testsFor } from "./digging.js";

const latest = (work: Work, { key }: Character): Test | undefined =>
  openJob(work)?.tests.findLast(({ builder }) => builder === key);

const amend = (work: Work, test: Test, check: Check): Promise<unknown> =>
  order(work.scene, "amendTest", { work: work.id, test: test.id, check });

export function lastTestView(work: Work, character: Character): object | undefined {
  const check = latest(work, character)?.check;
  if (!check) return undefined;
  const success = succeeds(check);
  const params = { result: checkText(check), dos: checkDos(check, counting()) };
  // Lancer has no Fate.
  const labels = {
    reroll: t(`Reroll.${check.dice}.name`),
    rerollHint: t(`Reroll.${check.dice}.hint`),
    bonusHint: t(`Reroll.${check.dice}.bonus`),
  };
  return { ...labels, success, bonus: check.bonus, text: t(success ? "Roll.succeeded" : "Roll.failed", params) };
}

export async function reroll(work: Work, character: Character): Promise<unknown> {
  const test = latest(work, character) ?? refuse("no-test");
  needActiveGm();
  // The target may have come from the system's own prompt, so it is kept rather than worked out again.
  if (test.check.dice === "d100")
    return amend(work, test, { ...test.check, roll: (await new Roll("1d100").evaluate()).total });
  const form = Object.assign(new RollForm(character, () => testsFor(work, character, test.comrade)), {
    skill: optionOf(test),
    other: test.other,
  });
  const check = await form.roll(work.name);
  return check && amend(work, test, { ...check, bonus: test.check.bonus });
}

export function withBonus(work: Work, character: Character, typed: string): Promise<unknown> {
  const test = latest(work, character) ?? refuse("no-test");
  return amend(work, test, { ...test.check, bonus: wholeOrZero(typed, 0, MAX_BONUS) });
}
