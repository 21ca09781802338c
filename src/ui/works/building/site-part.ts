// This file builds the part of a work's page that shows the job under way.
import { refuse } from "../../../commands/refusal.js";
import { whyNotTestNow } from "../../../commands/works/why-not-test.js";
import { t, tn } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { getCheckFigure, getRolledValue, replaceRolledValue } from "../../../rules/dice/checks.js";
import { type Check, getDiceModel } from "../../../rules/dice/models.js";
import { MAX_BONUS, MAX_FIGURE } from "../../../rules/limits.js";
import { getBlueprint } from "../../../rules/works/plan.js";
import {
  createNameFormatter,
  formatNamesInSentence,
  formatWhoName,
  seesDiceOf,
  toSeenTokenName,
} from "../../../state/seen/names.js";
import { findKnownWork, listCalledBuilders } from "../../../state/seen/works.js";
import { allowsRepeats, mayTestOn } from "../../../state/works/further-shifts.js";
import type { SeenWork } from "../../../state/works/work.js";
import { getJobProgress } from "../../../storage/works/progress.js";
import { findOpenJob, type Test } from "../../../storage/works/record.js";
import { getWorldCounting } from "../../../systems/system.js";
import { askToConfirm } from "../../framework/ask.js";
import type { BarView } from "../../framework/bar.js";
import type { Actions, Fields } from "../../framework/panel.js";
import { parseWhole, parseWholeOrZero } from "../../framework/parse-fields.js";
import { submitCommand } from "../../framework/submit-command.js";
import { listSelectedTokens } from "../../framework/viewport.js";
import { parseDie } from "../../rolls/dice-text.js";
import { buildFiguresView, describePlan, type FiguresView } from "../planning/plan-text.js";
import { Replanner } from "../planning/replanner.js";
import { buildProgressBar, describeAwaitedBuilders, describeSurplus, describeTest } from "../work-text.js";
import { confirmAndFinishWork } from "./finishing.js";
import { buildRollButtonView, type RollButtonView } from "./page-roll-button.js";
import { completeWork, confirmAndSettleWork, findWorkSettlement } from "./settling.js";
import { listSquad } from "./squad.js";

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

export interface SiteView {
  roll: RollButtonView;
  /** The GM's button that calls for tests says whom it will call, and is disabled if that is nobody. */
  call: { label: string; disabled: boolean } | false;
  bar: BarView;
  canFinish: boolean;
  canSettle: boolean;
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

function buildTestRow({ scene }: SeenWork, test: Test & { dos: number }): TestRow {
  const { id, who, skill, trigger, check, dos } = test;
  const { goal } = getDiceModel(check.dice);
  const seesDice = seesDiceOf(scene, test);
  return {
    id,
    name: formatWhoName(scene, who),
    skill: seesDice ? (trigger?.label ?? t(`Skill.${skill}`)) : "",
    result: seesDice ? describeTest(test) : "",
    replaced: test.earlier.length > 0,
    roll: getRolledValue(check),
    goal: goal !== null && { value: getCheckFigure(check, goal) },
    bonus: check.bonus,
    dos,
  };
}

function buildCallButton(work: SeenWork): SiteView["call"] {
  const { scene, side } = work;
  const called = listSquad(scene, side).filter((character) => !whyNotTestNow(work, character)).length;
  const key = listSelectedTokens(scene).length > 0 ? "Work.callSelected" : "Work.callPcs";
  return { label: called > 0 ? tn(key, called) : t("Work.call"), disabled: called === 0 };
}

export function buildSiteView(work: SeenWork, rollsUntilPaid: boolean): SiteView | false {
  const job = findOpenJob(work);
  if (!job) return false;
  const progress = getJobProgress(job, getWorldCounting());
  const struck = game.user.isGM && job.struck.findLast(({ builder }) => mayTestOn(work, job, builder));
  return {
    bar: buildProgressBar(progress),
    canFinish: progress.canFinish,
    canSettle: !!findWorkSettlement(work),
    upgrade: !!job.from && { ...buildFiguresView(job.plan, progress.cost), plan: describePlan(job.plan) },
    restore: !!struck && { id: struck.id, label: t("Work.restore", { name: formatWhoName(work.scene, struck.who) }) },
    surplus: describeSurplus(job.plan, progress.surplus),
    waiting: describeAwaitedBuilders(
      formatNamesInSentence(
        listCalledBuilders(work).map((token) => toSeenTokenName(token)),
        createNameFormatter(work.scene),
      ),
    ),
    shifts: progress.shifts > 0 && tn("Work.shifts", progress.shifts),
    tests: progress.tests.map((test) => buildTestRow(work, test)),
    needsTools: getBlueprint(work.plan).bareHands !== 0,
    tools: work.tools,
    offerRepeats: !work.repeatable,
    repeats: allowsRepeats(work),
    roll: buildRollButtonView(work, rollsUntilPaid && !progress.canFinish),
    call: game.user.isGM && buildCallButton(work),
  };
}

export function buildSiteFields(getWork: () => SeenWork): Fields {
  const amendTest = (id: string, change: (check: Test["check"]) => Check): Promise<unknown> => {
    const { check } = findOpenJob(getWork())?.tests.find((test) => test.id === id) ?? refuse("no-test");
    // Only a GM has these fields, and correcting a mistyped die is no re-roll, so the deadline does not apply.
    return submitCommand(getWork().scene, "amendTest", {
      work: getWork().id,
      test: id,
      check: change(check),
      overrule: true,
    });
  };
  return {
    die: (text, id) => amendTest(id, (check) => replaceRolledValue(check, parseDie(check.dice, text))),
    target: (text, id) =>
      amendTest(id, (check) => ({
        ...check,
        [getDiceModel(check.dice).goal ?? refuse("no-test")]: parseWhole(text, -MAX_FIGURE, MAX_FIGURE),
      })),
    bonus: (text, id) => amendTest(id, (check) => ({ ...check, bonus: parseWholeOrZero(text, 0, MAX_BONUS) })),
  };
}

type SiteAction =
  "finish" | "settle" | "complete" | "replan" | "strike" | "restore" | "reopen" | "call" | "outright" | "abandon";

export function buildSiteActions(scene: Scene, id: string, getWork: () => SeenWork): Actions<SiteAction> {
  return {
    finish: () => confirmAndFinishWork(getWork()),
    settle: () => confirmAndSettleWork(getWork()),
    complete: () => completeWork(getWork()),
    replan: () => new Replanner(getWork()).show(),
    strike: (test) => submitCommand(scene, "strikeTest", { work: id, test }),
    restore: (test) => submitCommand(scene, "restoreTest", { work: id, test }),
    reopen: () => submitCommand(scene, "reopenWork", { work: id }),
    call() {
      const tokens = listSquad(scene, getWork().side).flatMap(({ token }) => (token ? idOf(token) : []));
      return submitCommand(scene, "callForTests", { work: id, tokens });
    },
    outright: () => submitCommand(scene, "finishWork", { work: id, outright: true }),
    async abandon() {
      const jobIndex = getWork().jobs.length - 1;
      const isStillOpen = (): boolean => findKnownWork(scene, id)?.jobs[jobIndex]?.status === "open";
      if (await askToConfirm(t("Work.abandon"), () => (isStillOpen() ? [t("Work.abandonHint")] : null)))
        await submitCommand(scene, "abandonUpgrade", { work: id });
    },
  };
}
