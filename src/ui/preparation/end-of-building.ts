// This file ends the time for building, as a fight begins or a lull ends, and takes that back.
import { formatNames, t } from "../../foundry/i18n.js";
import { formatHours } from "../../foundry/interface/amounts.js";
import { isPartialPlan } from "../../rules/works/plan.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { type BoardSite, buildBoard, listWorksOfPreparation } from "../../state/seen/board.js";
import { listKnownWorks } from "../../state/seen/works.js";
import type { SeenWork } from "../../state/works/work.js";
import { getJobProgress } from "../../storage/works/progress.js";
import { getWorldCounting } from "../../systems/system.js";
import { showQuestion } from "../framework/ask.js";
import { submitCommand } from "../framework/submit-command.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { isPreparing } from "../next-step/readiness.js";
import { canUndoSettlement, findWorkSettlement, type Settlement } from "../works/building/settling.js";
import { describeBuiltPart, formatDroppedAddons } from "../works/planning/plan-text.js";
import { describeSurplus } from "../works/work-text.js";
import { countUnclockedHours, settlePreparationClock } from "./clock.js";
import { createTextForPreparation } from "./question-text.js";
import { requireSeenBoard } from "./require-board.js";

/** These are the texts of the GM's question, which differ between the start of a fight and the end of a lull. */
interface EndOfBuildingTexts {
  action: string;
  actionWithSettling: string;
  introduction: string;
  listWarnings: () => string[];
}

/** The GM chooses whether unfinished works are settled for less, and whether the world clock advances. */
interface EndOfBuildingChoices {
  settles: boolean;
  clock: "advance" | "skip";
}

const listOpenSites = (scene: Scene): BoardSite[] => (isPreparing(scene) ? (buildBoard(scene)?.sites ?? []) : []);

/** Lists the works that can be settled for less. The board's come first, so that they get the stores in their order. */
const listSettlements = (scene: Scene): Settlement[] =>
  [...new Set([...listOpenSites(scene).map(({ work }) => work), ...listKnownWorks(scene)])].flatMap(
    (work) => findWorkSettlement(work) ?? [],
  );

function describeSite({ work, job, progress }: BoardSite): string {
  const { pool, cost, canFinish, surplus } = progress;
  const paidKey = describeSurplus(job.plan, surplus) ? "Begin.paidWithSurplus" : "Begin.paidFor";
  const unpaidKey = pool > 0 ? "Begin.unfinished" : "Begin.untouched";
  return t(canFinish ? paidKey : unpaidKey, { name: work.name, pool, dos: cost.dos });
}

function describeOffer({ work, job, plan }: Settlement): string {
  const { pool, cost } = getJobProgress(job, getWorldCounting());
  const addons = formatDroppedAddons(job.plan, plan);
  const params = { name: work.name, pool, dos: cost.dos, addons };
  if (!isPartialPlan(plan)) return t("Begin.settlesWithout", params);
  return t(addons ? "Begin.settlesForPartWithout" : "Begin.settlesForPart", {
    ...params,
    part: describeBuiltPart(plan),
  });
}

const describeUnfinishedWorks = (scene: Scene): string[] => [
  ...listOpenSites(scene)
    .filter(({ work }) => !findWorkSettlement(work))
    .map(describeSite),
  ...listSettlements(scene).map(describeOffer),
];

/**
 * Asks the GM, unless there is nothing to warn of, nothing to settle and no hour to put on the clock. Returns undefined
 * if the building is to go on.
 */
export async function confirmEndOfBuilding(
  scene: Scene,
  texts: EndOfBuildingTexts,
): Promise<EndOfBuildingChoices | undefined> {
  const preparation = isPreparing(scene) && findPreparation(scene);
  // The squad waits out its deadline, so the hours are counted as they will be once the preparation has ended.
  const hours = preparation ? countUnclockedHours({ ...preparation, attacked: true }) : 0;
  const listNotes = (): string[] => [...describeUnfinishedWorks(scene), ...texts.listWarnings()];
  if (hours === 0 && listNotes().length === 0) return { settles: false, clock: "skip" };
  const { answer, isTicked } = await showQuestion<string>({
    title: texts.action,
    text: createTextForPreparation(scene, () => [...(preparation ? [texts.introduction] : []), ...listNotes()]),
    option: hours > 0 && { label: t("Begin.advanceClock", { hours: formatHours(hours) }), on: true },
    answers: {
      begin: texts.action,
      ...(listSettlements(scene).length > 0 && { settle: texts.actionWithSettling }),
    },
    cancel: t("Begin.notYet"),
  });
  return answer ? { settles: answer === "settle", clock: isTicked ? "advance" : "skip" } : undefined;
}

/** Works that are paid for are finished first, because they give no cover until then. */
export async function endBuilding(scene: Scene, { settles, clock }: EndOfBuildingChoices): Promise<void> {
  for (const { work } of listOpenSites(scene).filter(({ progress }) => progress.canFinish))
    await tryOrWarn(() => submitCommand(scene, "finishWork", { work: work.id }));
  for (const { work } of settles ? listSettlements(scene) : [])
    await tryOrWarn(() => submitCommand(scene, "settleWork", { work: work.id }));
  if (!isPreparing(scene)) return;
  await submitCommand(scene, "beginAttack", {});
  await settlePreparationClock(scene, clock);
}

/** Opens the preparation again, and offers to take back what was settled for less in it. */
export async function goBackToBuilding(scene: Scene): Promise<void> {
  const listSettled = (): SeenWork[] => listWorksOfPreparation(requireSeenBoard(scene)).filter(canUndoSettlement);
  const { answer, isTicked } =
    listSettled().length === 0
      ? { answer: "yes", isTicked: false }
      : await showQuestion({
          title: t("Preparation.undoAttack"),
          text: createTextForPreparation(scene, () => [
            t("Settle.settledWorks", { names: formatNames(listSettled()) }),
          ]),
          option: { label: t("Settle.undo"), on: true },
          answers: { yes: t("Preparation.undoAttack") },
        });
  if (!answer) return;
  await submitCommand(scene, "undoAttack", {});
  for (const { id } of isTicked ? listSettled() : []) await submitCommand(scene, "reopenWork", { work: id });
}
