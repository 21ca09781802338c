// The part of a work's window about building it.
import { whyNotTest } from "../../../commands/works/why-not-test.js";
import { refuse } from "../../../commands/refusal.js";
import { progressOf } from "../../../storage/works/progress.js";
import { MAX_BONUS, MAX_FIGURE } from "../../../storage/values.js";
import { openJob, type Test } from "../../../storage/works/fold.js";
import { BLUEPRINTS, type Check } from "../../../rules/index.js";
import { charactersOf, counting } from "../../../state/characters.js";
import { idOf } from "../../../foundry/flags.js";
import { t, tn } from "../../../foundry/i18n.js";
import { nameOf } from "../../../foundry/tokens.js";
import type { Work } from "../../../state/works/works.js";
import { ask, confirm } from "../../framework/ask.js";
import { order } from "../../framework/order.js";
import type { Actions, Fields } from "../../framework/panel.js";
import { readDie } from "../../rolls/roll-form.js";
import { whole, wholeOrZero } from "../../framework/typed.js";
import { progressBar, surplusText, testText, waitingText } from "../work-text.js";
import { seesToken, selectedTokens } from "../../framework/viewport.js";
import { Replanner } from "../planning/replanner.js";
import { rollOn } from "./roll-button.js";
import { rollRemainingShifts, rollShift, squadFor } from "./squad.js";

/** Finishing loses the surplus, so it is offered once more if it can buy something. */
export async function finish(work: Work): Promise<unknown> {
  const job = openJob(work) ?? refuse("no-site");
  const unspent = surplusText(work, progressOf(job, counting()).surplus);
  const answers = { finish: t("Work.finish"), spend: t("Work.spend") };
  const answer = unspent ? await ask({ title: work.name, text: [unspent, t("Work.surplusLost")], answers }) : "finish";
  if (answer === "spend") return new Replanner(work).show();
  return answer && order(work.scene, "finishWork", { work: work.id });
}

function testRow({ scene }: Work, test: Test & { dos: number }): object {
  const { id, who, skill, trigger, check, dos } = test;
  return {
    id,
    name: nameOf(scene, who, game.user.isGM),
    skill: trigger?.label ?? t(`Skill.${skill}`),
    result: testText(test),
    ...(check.dice === "d100" ? { roll: check.roll, target: check.target, d100: true } : { roll: check.total }),
    bonus: check.bonus,
    dos,
  };
}

/** The GM's buttons say whom they will ask or roll for, and do nothing for nobody. */
function squadButtons(work: Work): object {
  const { scene, side } = work;
  const selected = charactersOf(selectedTokens(scene)).length;
  const called = squadFor(scene, side).filter((character) => !whyNotTest(work, character)).length;
  return {
    selected,
    called,
    call: called > 0 ? tn(selected > 0 ? "Work.callSelected" : "Work.callPcs", called) : t("Work.call"),
    rollSelected: selected > 0 ? tn("Work.rollSelected", selected) : t("Work.rollNone"),
  };
}

export function siteView(work: Work): object | false {
  const job = openJob(work);
  if (!job) return false;
  const progress = progressOf(job, counting());
  const { repeatable, bareHands } = BLUEPRINTS[work.plan.blueprint];
  return {
    bar: progressBar(progress),
    canFinish: progress.canFinish,
    upgrade: !!job.from,
    surplus: surplusText(work, progress.surplus),
    waiting: waitingText(work, seesToken),
    shifts: progress.shifts > 0 && tn("Work.shifts", progress.shifts),
    tests: progress.tests.map((test) => testRow(work, test)),
    needsTools: bareHands !== 0,
    tools: work.tools,
    offerRepeats: !repeatable,
    repeats: work.repeats,
    ...(game.user.isGM && squadButtons(work)),
  };
}

export function siteFields(work: () => Work): Fields {
  const amend = (id: string, change: (check: Test["check"]) => Check): Promise<unknown> => {
    const { check } = openJob(work())?.tests.find((test) => test.id === id) ?? refuse("no-test");
    return order(work().scene, "amendTest", { work: work().id, test: id, check: change(check) });
  };
  return {
    die: (text, id) => amend(id, (check) => ({ ...check, [check.dice === "d100" ? "roll" : "total"]: readDie(text) })),
    target: (text, id) => amend(id, (check) => ({ ...check, target: whole(text, -MAX_FIGURE, MAX_FIGURE) })),
    bonus: (text, id) => amend(id, (check) => ({ ...check, bonus: wholeOrZero(text, 0, MAX_BONUS) })),
  };
}

export function siteActions(scene: Scene, id: string, work: () => Work): Actions {
  return {
    roll: () => rollOn(work(), true),
    finish: () => finish(work()),
    replan: () => new Replanner(work()).show(),
    strike: (test) => order(scene, "strikeTest", { work: id, test }),
    call() {
      const tokens = squadFor(scene, work().side).flatMap(({ token }) => (token ? idOf(token) : []));
      return order(scene, "callForTests", { work: id, tokens });
    },
    rollSelected: () => rollShift(work(), charactersOf(selectedTokens(scene))),
    rollRemaining: () => rollRemainingShifts(work()),
    outright: () => order(scene, "finishWork", { work: id, outright: true }),
    abandon: async () =>
      (await confirm(t("Work.abandon"), t("Work.abandonHint"))) && order(scene, "abandonUpgrade", { work: id }),
  };
}
