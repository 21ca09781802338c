// This file is the one way to begin a fight. It starts the sitrep, ends the squad's preparation and begins the combat.
import { refuse } from "../../commands/refusal.js";
import { addToCombat } from "../../foundry/combats.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { formatHours } from "../../foundry/interface/amounts.js";
import { isComrade } from "../../foundry/tokens.js";
import { isOnField } from "../../state/characters/in-fight.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { type BoardSite, buildBoard } from "../../state/seen/board.js";
import { findSeenInPlay, findSeenSitrep } from "../../state/seen/sitrep.js";
import { listSeenTokens } from "../../state/seen/tokens.js";
import { showQuestion } from "../framework/ask.js";
import { closeTabPage } from "../framework/main-window.js";
import { submitCommand } from "../framework/submit-command.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { countUnclockedHours, createTextForPreparation, settlePreparationClock } from "../preparation/clock.js";
import { countChosenPcs, findChosenCombat } from "../sitrep/setup/chosen-start.js";
import { SetupPage } from "../sitrep/setup/setup-page.js";
import { describeSurplus } from "../works/work-text.js";
import { isPreparing, isSitrepLaidOut } from "./readiness.js";

const listBoardSites = (scene: Scene): BoardSite[] => buildBoard(scene)?.sites ?? [];

function describeUnfinishedSite({ work, job, progress }: BoardSite): string {
  const { pool, cost, canFinish, surplus } = progress;
  const paidKey = describeSurplus(job.plan, surplus) ? "Begin.paidWithSurplus" : "Begin.paidFor";
  return t(canFinish ? paidKey : "Begin.unfinished", { name: work.name, pool, dos: cost.dos });
}

/** Returns whether the fight will be scored, by a sitrep that is running or one that is ready to start. */
function hasSitrepToScore(scene: Scene): boolean {
  const inPlay = findSeenInPlay(scene);
  return inPlay ? !inPlay.state.outcome : isSitrepLaidOut(scene);
}

/** Lists what the GM should know before the preparation ends. */
const listWarnings = (scene: Scene): string[] => [
  ...listBoardSites(scene).map(describeUnfinishedSite),
  ...(hasSitrepToScore(scene) ? [] : [t("Begin.noSitrep")]),
];

/**
 * Asks the GM before the preparation ends, unless there is nothing to warn of and no hour to put on the clock. Returns
 * what to do with the clock, or undefined if the fight is not to begin.
 */
async function confirmEndOfPreparation(scene: Scene): Promise<"advance" | "skip" | undefined> {
  // The squad waits out its deadline, so the hours are counted as they will be once the preparation has ended.
  const hours = countUnclockedHours({ ...(findPreparation(scene) ?? refuse("no-preparation")), attacked: true });
  if (hours === 0 && listWarnings(scene).length === 0) return "skip";
  const { answer, isTicked } = await showQuestion({
    title: t("Next.label.begin"),
    text: createTextForPreparation(scene, () => [t("Begin.endsBuilding"), ...listWarnings(scene)]),
    option: hours > 0 && { label: t("Begin.advanceClock", { hours: formatHours(hours) }), on: true },
    answers: { begin: t("Next.label.begin") },
    cancel: t("Begin.notYet"),
  });
  if (!answer) return undefined;
  return isTicked ? "advance" : "skip";
}

/** Starts the sitrep that is laid out. If that is refused, the setup is shown, because the remedy is there. */
async function startChosenSitrep(scene: Scene, combat: Combat | undefined): Promise<void> {
  try {
    if (!findSeenSitrep(scene)) await submitCommand(scene, "briefSitrep", { changes: {} });
    const pcs = countChosenPcs(scene) || refuse("needs-pcs");
    await submitCommand(scene, "startSitrep", { pcs, combat: combat?.id ?? undefined });
  } catch (error) {
    await new SetupPage(scene).show();
    throw error;
  }
}

/** Works that are paid for are finished first, because they give no cover until then. */
async function endPreparation(scene: Scene, clockChoice: string): Promise<void> {
  for (const { work } of listBoardSites(scene).filter(({ progress }) => progress.canFinish))
    await tryOrWarn(() => submitCommand(scene, "finishWork", { work: work.id }));
  await submitCommand(scene, "beginAttack", {});
  await settlePreparationClock(scene, clockChoice);
}

/**
 * Begins the GM's own combat, or a new one if they have none. An empty combat is first given every token on the field
 * that has a side, except Comrades.
 */
async function beginCombat(scene: Scene, ownCombat: Combat | undefined): Promise<void> {
  const combat = ownCombat ?? (await Combat.create({ scene: idOf(scene), active: true })) ?? refuse("vetoed");
  const fighters = listSeenTokens(scene).filter(
    (token) => findTokenSide(token) && isOnField(token) && !isComrade(token),
  );
  if (combat.combatants.size === 0) await addToCombat(combat, fighters);
  await combat.startCombat();
}

/** Each part is skipped if it has been done, so pressing the button again completes an attempt that was interrupted. */
export async function beginFight(scene: Scene): Promise<void> {
  const clockChoice = isPreparing(scene) ? await confirmEndOfPreparation(scene) : "skip";
  if (!clockChoice) return;
  const earlier = findSeenInPlay(scene);
  const running = earlier && !earlier.state.outcome ? earlier : undefined;
  const ownCombat = running?.combat ?? findChosenCombat(scene);
  // The page closes first, so that the scoreboard finds its place on a map that is clear.
  await closeTabPage();
  if (!earlier && isSitrepLaidOut(scene)) await startChosenSitrep(scene, ownCombat);
  if (isPreparing(scene)) await endPreparation(scene, clockChoice);
  if (!ownCombat?.started) await beginCombat(scene, ownCombat);
  else if (running && !running.combat) await submitCommand(scene, "attachCombat", { combat: idOf(ownCombat) });
}
