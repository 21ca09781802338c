// This file decides what the primary button at the foot of a tab's page offers to do next.
import { type KeyIn, t } from "../../foundry/i18n.js";
import { findOpenLull, findPreparation } from "../../state/preparation/preparation.js";
import { buildBoard } from "../../state/seen/board.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { listKnownWorks } from "../../state/seen/works.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import type { SeenWork } from "../../state/works/work.js";
import { listWantedRolls } from "../rolls/wanted-rolls.js";
import { findUnusedCombat } from "../sitrep/setup/chosen-start.js";
import { findOpenProgress } from "../works/open-progress.js";
import { canStillBuild, isPaused, isPreparing, isSitrepLaidOut, isWaitingForCombat } from "./readiness.js";

export type StepName = KeyIn<"Next.label">;

/** The `next` template partial draws this view. A step that is taken outside Dig In has a hint and no button. */
export interface NextStepView {
  hint: string | false;
  /** The button's id is the step's name, followed by a colon and a work's id if the step is about one work. */
  button: { id: string; label: string } | false;
  /** This is true while the page has something of its own to be done first. */
  isSecondary?: boolean;
}

type PageKey = KeyIn<"Navigation.page"> | "board";

const SITREP_PAGES: PageKey[] = ["setup", "running", "zones"];
const WORKS_PAGES: PageKey[] = ["builder", "works", "library"];

function offerStep(name: StepName, work?: SeenWork): NextStepView {
  const params = { name: work?.name ?? "" };
  return {
    hint: t(`Next.hint.${name}`, params),
    button: { id: work ? `${name}:${work.id}` : name, label: t(`Next.label.${name}`, params) },
  };
}

export const isStepOffered = (next: NextStepView | false, name: StepName): boolean =>
  !!next && !!next.button && next.button.id === name;

/** Offers to finish or to go on building one of the works, if any is unfinished. */
function findBuildingStep(scene: Scene): NextStepView | undefined {
  const sites = listKnownWorks(scene).flatMap((work) => {
    const progress = findOpenProgress(work);
    return progress ? { work, isPaidFor: progress.canFinish } : [];
  });
  const site = sites.find(({ isPaidFor }) => isPaidFor) ?? sites[0];
  return site && offerStep(site.isPaidFor ? "finish" : "work", site.work);
}

/**
 * Finds the step that the squad's works call for. Returns false if the user is already on the page for that step, and
 * undefined if the works call for none.
 */
function findWorksStep(scene: Scene, page: PageKey): NextStepView | false | undefined {
  const board = isPreparing(scene) ? buildBoard(scene) : undefined;
  // While there is building to do, the other pages lead to the board. The board offers its own steps first.
  if (board && page !== "board" && canStillBuild(board)) return offerStep("plan");
  const lacksWorks = board
    ? board.works.length === 0 && !board.preparation.lull
    : WORKS_PAGES.includes(page) && listKnownWorks(scene).length === 0;
  if (lacksWorks) return page !== "builder" && offerStep("build");
  return !findPreparation(scene) && WORKS_PAGES.includes(page) ? findBuildingStep(scene) : undefined;
}

function findFightStep(inPlay: SeenInPlay): NextStepView {
  const { sitrep, state, round } = inPlay;
  if (state.outcome) return offerStep(findPreparation(sitrep.scene)?.attacked ? "prepare" : "newSitrep");
  if (isWaitingForCombat(inPlay) || isPaused(inPlay)) return offerStep("begin");
  return { hint: t("Next.playOn", { round }), button: false };
}

function findGmStep(scene: Scene, page: PageKey): NextStepView | false {
  const inPlay = findSeenInPlay(scene);
  const preparing = isPreparing(scene);
  if (inPlay && !preparing) return findFightStep(inPlay);
  const worksStep = SITREP_PAGES.includes(page) ? undefined : findWorksStep(scene, page);
  if (worksStep !== undefined) return worksStep;
  if (findOpenLull(scene)) return offerStep("endLull");
  if (inPlay?.state.outcome) return offerStep("newSitrep");
  if (inPlay || isSitrepLaidOut(scene)) return offerStep("begin");
  if (SITREP_PAGES.includes(page)) return offerStep("layOut");
  if (!findPreparation(scene)?.attacked) return offerStep("setup");
  return findUnusedCombat(scene)?.started ? { hint: t("Next.unscored"), button: false } : offerStep("prepare");
}

function findPlayerStep(scene: Scene, page: PageKey): NextStepView | false {
  const board = isPreparing(scene) && buildBoard(scene);
  if (board) return page !== "board" && canStillBuild(board) && offerStep("plan");
  return (page === "works" && !findPreparation(scene) && findBuildingStep(scene)) || false;
}

export function buildNextStepView(scene: Scene, page: PageKey): NextStepView | false {
  // Waiting rolls come first only on the list of works, because the GM may leave them to the players and go on.
  if (page === "works" && listWantedRolls().length > 0) return offerStep("rolls");
  return game.user.isGM ? findGmStep(scene, page) : findPlayerStep(scene, page);
}
