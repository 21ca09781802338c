// This file builds the part of a work's window that shows the job under way.
import { refuse } from "../../../commands/refusal.js";
import { whyNotNow } from "../../../commands/works/why-not-test.js";
import { t, tn } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { dieOf, figureOf, withDie } from "../../../rules/dice/checks.js";
import { type Check, modelOf } from "../../../rules/dice/models.js";
import { MAX_BONUS, MAX_FIGURE } from "../../../rules/limits.js";
import { blueprintOf } from "../../../rules/works/plan.js";
import { charactersOf } from "../../../state/characters.js";
import { namedToken, nameOfWho, namesWithin, namingOn, seesDiceOf } from "../../../state/seen/names.js";
import { calledOn, knownWork } from "../../../state/seen/works.js";
import { allowsRepeats, mayTestOn } from "../../../state/works/further-shifts.js";
import type { SeenWork } from "../../../state/works/work.js";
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
import { figuresOf, type FiguresView, planText } from "../planning/plan-text.js";
import { Replanner } from "../planning/replanner.js";
import { progressBar, surplusText, testText, waitingText } from "../work-text.js";
import { rollOn } from "./roll-button.js";
import { rollRemainingShifts, rollShift, squadFor } from "./squad.js";

/** Returns the paragraphs that warn of losing a surplus that could buy something, or null once no job is open. */
function surplusWarning(work: SeenWork | undefined): string[] | null {
  const job = work && openJob(work);
  if (!job) return null;
  const unspent = surplusText(job.plan, progressOf(job, counting()).surplus);
  return unspent ? [unspent, t("Work.surplusLost")] : [];
}

/**
 * Finishes a work's job. Finishing loses the surplus, so if the surplus can buy something, the user is first asked
 * whether to spend it.
 */
export async function finish(work: SeenWork): Promise<unknown> {
  if (!openJob(work)) refuse("no-site");
  const answers = { finish: t("Work.finish"), spend: t("Work.spend") };
  const getWarning = (): string[] | null => surplusWarning(knownWork(work.scene, work.id));
  const answer = getWarning()?.length ? await ask({ title: work.name, text: getWarning, answers }) : "finish";
  if (answer === "spend") return new Replanner(work).show();
  return answer && order(work.scene, "finishWork", { work: work.id });
}

interface TestRow {
  id: string;
  name: string;
  skill: string;
  result: string;
  /** This is true if the test was re-rolled or corrected, which the GM's input fields do not show. */
  replaced: boolean;
  roll: number;
  /** This is the figure that the die was rolled against, for dice whose checks hold one. */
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
  /** This describes what the work will be after the job, if the job is an upgrade. */
  upgrade: (FiguresView & { plan: string }) | false;
  restore: { id: string; label: string } | false;
  surplus: string | false;
  waiting: string | false;
  shifts: string | false;
  tests: TestRow[];
  needsTools: boolean;
  tools: boolean;
  offerRepeats: boolean;
  repeats: boolean;
}

function testRow({ scene }: SeenWork, test: Test & { dos: number }): TestRow {
  const { id, who, skill, trigger, check, dos } = test;
  const { goal } = modelOf(check.dice);
  const seesDice = seesDiceOf(scene, who);
  return {
    id,
    name: nameOfWho(scene, who),
    skill: seesDice ? (trigger?.label ?? t(`Skill.${skill}`)) : "",
    result: seesDice ? testText(test) : "",
    replaced: test.earlier.length > 0,
    roll: dieOf(check),
    goal: goal !== null && { value: figureOf(check, goal) },
    bonus: check.bonus,
    dos,
  };
}

/**
 * Builds the labels of the GM's buttons, which say how many builders they will call or roll for. A button is disabled
 * if its count is zero.
 */
function squadButtons(work: SeenWork): SquadButtons {
  const { scene, side } = work;
  const selected = charactersOf(selectedTokens(scene)).length;
  const called = squadFor(scene, side).filter((character) => !whyNotNow(work, character)).length;
  return {
    selected,
    called,
    call: called > 0 ? tn(selected > 0 ? "Work.callSelected" : "Work.callPcs", called) : t("Work.call"),
    rollSelected: selected > 0 ? tn("Work.rollSelected", selected) : t("Work.rollNone"),
  };
}

export function siteView(work: SeenWork): SiteView | false {
  const job = openJob(work);
  if (!job) return false;
  const progress = progressOf(job, counting());
  const struck = game.user.isGM && job.struck.findLast(({ builder }) => mayTestOn(work, job, builder));
  return {
    bar: progressBar(progress),
    canFinish: progress.canFinish,
    upgrade: !!job.from && { ...figuresOf(job.plan, progress.cost), plan: planText(job.plan) },
    restore: !!struck && { id: struck.id, label: t("Work.restore", { name: nameOfWho(work.scene, struck.who) }) },
    surplus: surplusText(job.plan, progress.surplus),
    waiting: waitingText(
      namesWithin(
        calledOn(work).map((token) => namedToken(token)),
        namingOn(work.scene),
      ),
    ),
    shifts: progress.shifts > 0 && tn("Work.shifts", progress.shifts),
    tests: progress.tests.map((test) => testRow(work, test)),
    needsTools: blueprintOf(work.plan).bareHands !== 0,
    tools: work.tools,
    offerRepeats: !work.repeatable,
    repeats: allowsRepeats(work),
    ...(game.user.isGM && squadButtons(work)),
  };
}

export function siteFields(getWork: () => SeenWork): Fields {
  const amendTest = (id: string, change: (check: Test["check"]) => Check): Promise<unknown> => {
    const { check } = openJob(getWork())?.tests.find((test) => test.id === id) ?? refuse("no-test");
    return order(getWork().scene, "amendTest", { work: getWork().id, test: id, check: change(check) });
  };
  return {
    die: (text, id) => amendTest(id, (check) => withDie(check, parseDie(check.dice, text))),
    target: (text, id) =>
      amendTest(id, (check) => ({
        ...check,
        [modelOf(check.dice).goal ?? refuse("no-test")]: parseWhole(text, -MAX_FIGURE, MAX_FIGURE),
      })),
    bonus: (text, id) => amendTest(id, (check) => ({ ...check, bonus: parseWholeOrZero(text, 0, MAX_BONUS) })),
  };
}

type SiteAction =
  | "roll"
  | "finish"
  | "replan"
  | "strike"
  | "restore"
  | "reopen"
  | "call"
  | "rollSelected"
  | "rollRemaining"
  | "outright"
  | "abandon";

export function siteActions(scene: Scene, id: string, getWork: () => SeenWork): Actions<SiteAction> {
  return {
    roll: () => rollOn(getWork(), true),
    finish: () => finish(getWork()),
    replan: () => new Replanner(getWork()).show(),
    strike: (test) => order(scene, "strikeTest", { work: id, test }),
    restore: (test) => order(scene, "restoreTest", { work: id, test }),
    reopen: () => order(scene, "reopenWork", { work: id }),
    call() {
      const tokens = squadFor(scene, getWork().side).flatMap(({ token }) => (token ? idOf(token) : []));
      return order(scene, "callForTests", { work: id, tokens });
    },
    rollSelected: () => rollShift(getWork(), charactersOf(selectedTokens(scene))),
    rollRemaining: () => rollRemainingShifts(getWork()),
    outright: () => order(scene, "finishWork", { work: id, outright: true }),
    abandon: async () =>
      (await confirm(t("Work.abandon"), [t("Work.abandonHint")])) && order(scene, "abandonUpgrade", { work: id }),
  };
}
