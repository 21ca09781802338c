// This file lists the board's warnings of works that are unlikely to be finished, and applies their remedies.
import type { Roster } from "../../rules/preparation/roster.js";
import { type Board, buildBoard } from "../../state/seen/board.js";
import { allowsRepeats } from "../../state/works/further-shifts.js";
import { submitCommand } from "../framework/submit-command.js";
import { buildLowChanceView, type LowChanceView, requireRemedy } from "../works/planning/low-chance.js";
import type { Situation } from "../works/planning/remedies.js";
import { allowRepeats, enlistRecruits, extendDeadline } from "../works/planning/remedy-commands.js";
import { requireSeenWork } from "../works/require-work.js";
import { assignOnBoard } from "./assigning.js";
import { requireSeenBoard } from "./require-board.js";
import { type BoardCell, findUsualAttempt, listBoardCells, listCurrentCells } from "./roster.js";

/** Returns undefined for a site that needs no warning, because it is paid for or nobody can work on it any more. */
function findSiteSituation({ preparation }: Board, cells: BoardCell[]): Situation | undefined {
  const site = cells[0]?.site;
  if (!site || preparation.attacked || site.progress.canFinish) return undefined;
  const { work, job, progress } = site;
  const hasTimeForShift = ({ builder }: BoardCell): boolean => builder.hours - builder.spent >= progress.cost.hours;
  if (cells.some(({ builder }) => builder.spent > 0) && !cells.some(hasTimeForShift)) return undefined;
  // A builder who has made their one test has no attempt on the board, but would have one for a further shift.
  const workers = cells.map(({ builder: { character }, hand, freeHours }) => ({
    character,
    freeHours,
    hand: { ...hand, attempt: hand.attempt ?? findUsualAttempt(site, character) },
  }));
  const { scene, side, tools } = work;
  return {
    ...{ scene, side, tools, workers },
    from: job.from,
    plan: job.plan,
    pool: progress.pool,
    tested: job.tests.length > 0,
    repeats: allowsRepeats(work),
  };
}

export const listLowChanceViews = (board: Board, roster: Roster): LowChanceView[] =>
  listBoardCells(board, roster).flatMap((cells) => {
    const situation = findSiteSituation(board, cells);
    return (situation && buildLowChanceView(situation, cells[0]?.site.work)) || [];
  });

/** Applies a remedy, and assigns the shifts that its chance counts on. */
export async function applyRemedyOnBoard(scene: Scene, id: string): Promise<void> {
  const [kind = "", workId = ""] = id.split(":");
  const work = requireSeenWork(scene, workId);
  const board = requireSeenBoard(scene);
  const cells = listCurrentCells(board).filter(({ site }) => site.work === work);
  const remedy = requireRemedy(findSiteSituation(board, cells), kind);
  if (remedy.plan) await submitCommand(scene, "replan", { work: workId, plan: remedy.plan });
  await enlistRecruits(scene, remedy);
  await allowRepeats(work, remedy);
  await extendDeadline(scene, remedy);
  // A smaller plan may be paid for already, and then takes no shifts.
  if (buildBoard(scene)?.sites.some((site) => site.work.id === workId && !site.progress.canFinish))
    await assignOnBoard(
      scene,
      [...remedy.shifts].map(([builder, shifts]) => ({ work: workId, builder, shifts })),
    );
}
