// The part of a work's window about building it.
import { refuse } from "../../../commands/refusal.js";
import { whyNotTest } from "../../../commands/works/why-not-test.js";
import { t, tn } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { dieOf, figureOf, withDie } from "../../../rules/dice/checks.js";
import { modelOf, type Check } from "../../../rules/dice/models.js";
import { MAX_BONUS, MAX_FIGURE } from "../../../rules/limits.js";
import { blueprintOf } from "../../../rules/works/plan.js";
import { charactersOf } from "../../../state/characters.js";
import { nameOf, seesToken } from "../../../state/visibility.js";
import type { Work } from "../../../state/works/work.js";
import { progressOf } from "../../../storage/works/progress.js";
import { openJob, type Test } from "../../../storage/works/record.js";
import { counting } from "../../../systems/system.js";
import { ask, confirm } from "../../framework/ask.js";
import type { BarView } from "../../framework/bar.js";
import { order } from "../../framework/order.js";
import type { Actions, Fields } from "../../framework/panel.js";
import { parseWhole, parseWholeOrZero } from "../../framework/typed.js";
import { selectedTokens } from "../../framework/viewport.js";
import { parseDie } from "../../rolls/dice-text.js";
import { Replanner } from "../planning/replanner.js";
import { progressBar, surplusText, testText, waitingText } from "../work-text.js";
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

interface TestRow {
  id: string;
  name: string;
  skill: string;
  result: string;
  roll: number;
  /** What it was rolled against, in dice that say. */
  goal: { value: number } | false;
  bonus: number;
  dos: number;
}

interface SquadButtons {
  selected: number;
  called: number;
  call: string;
  rollSelected: string;
}

export interface SiteView extends Partial<SquadButtons> {
  bar: BarView;
  canFinish: boolean;
  upgrade: boolean;
  surplus: string | false;
  waiting: string | false;
  shifts: string | false;
  tests: TestRow[];
  needsTools: boolean;
  tools: boolean;
  offerRepeats: boolean;
  repeats: boolean;
}

function testRow({ scene }: Work, test: Test & { dos: number }): TestRow {
  const { id, who, skill, trigger, check, dos } = test;
  const { goal } = modelOf(check.dice);
  return {
    id,
    name: nameOf(scene, who, game.user.isGM),
    skill: trigger?.label ?? t(`Skill.${skill}`),
    result: testText(test),
    roll: dieOf(check),
    goal: goal !== null && { value: figureOf(check, goal) },
    bonus: check.bonus,
    dos,
  };
}

/** The GM's buttons say whom they will ask or roll for, and do nothing for nobody. */
function squadButtons(work: Work): SquadButtons {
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

export function siteView(work: Work): SiteView | false {
  const job = openJob(work);
  if (!job) return false;
  const progress = progressOf(job, counting());

  return {
    bar: progressBar(progress),
    canFinish: progress.canFinish,
    upgrade: !!job.from,
    surplus: surplusText(work, progress.surplus),
    waiting: waitingText(work, seesToken),
    shifts: progress.shifts > 0 && tn("Work.shifts", progress.shifts),
    tests: progress.tests.map((test) => testRow(work, test)),
    needsTools: blueprintOf(work.plan).bareHands !== 0,
    tools: work.tools,
    offerRepeats: !work.repeatable,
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
    die: (text, id) => amend(id, (check) => withDie(check, parseDie(check.dice, text))),
    target: (text, id) =>
      amend(id, (check) => ({
        ...check,
        [modelOf(check.dice).goal ?? refuse("no-test")]: parseWhole(text, -MAX_FIGURE, MAX_FIGURE),
      })),
    bonus: (text, id) => amend(id, (check) => ({ ...check, bonus: parseWholeOrZero(text, 0, MAX_BONUS) })),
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
