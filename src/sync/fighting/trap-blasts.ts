// This upkeep task keeps a blast on the scene for each trap that has gone off, and for no other.
import type { CommandContext } from "../../commands/command.js";
import { withDamageLock } from "../../commands/fighting/damage-lock.js";
import { recordBlast, takeBackBlast } from "../../commands/fighting/landing.js";
import { hasCommandRun } from "../../commands/receipts.js";
import { getTokenCentre } from "../../foundry/grid.js";
import { computeStableId } from "../../foundry/ids.js";
import { toSpotOnFloor } from "../../foundry/regions.js";
import type { Spot } from "../../foundry/versions.js";
import { getBoxCentre } from "../../geometry/plane.js";
import { findTrapWork, listBlasts } from "../../state/fighting/blasts.js";
import { readSceneJournal } from "../../state/scene-journal.js";
import { getTrapKind, listPlacedHazards } from "../../state/works/hazards.js";
import type { Work } from "../../state/works/work.js";
import { findWork, listWorksOrOne } from "../../state/works/works.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import { listRequestsOfKind, type TrapRequest } from "../../storage/works/record.js";
import type { UpkeepTask } from "../upkeep-task.js";

const getTrapBlastId = (request: string): string => computeStableId("trap-blast", request);

const buildContext = (scene: Scene, id: string): CommandContext => ({ id, scene, user: game.user });

/** Lists the tests that set off one of this work's traps, whose blasts have yet to land. */
function listUnexplodedTraps(scene: Scene, workId: string): { work: Work; request: TrapRequest }[] {
  const work = findWork(scene, workId);
  if (!work || !readSceneJournal(scene)) return [];
  return listRequestsOfKind(work, "trap")
    .filter(({ id, explosion }) => explosion?.home === work.id && !hasCommandRun(scene, getTrapBlastId(id)))
    .map((request) => ({ work, request }));
}

/** A trap that has been lifted in the meantime goes off where its victim stands. */
function findTrapSpot(work: Work, { hazard, token }: TrapRequest): Spot {
  const trap = listPlacedHazards(work, "trap", work.plan).find(({ id }) => id === hazard);
  if (trap) return toSpotOnFloor(trap.region, trap);
  const victim = work.scene.tokens.get(token);
  return toSpotOnFloor(work.region, victim ? getTokenCentre(work.scene, victim) : getBoxCentre(work.bounds));
}

async function landTrapBlast(work: Work, request: TrapRequest): Promise<void> {
  const {
    id,
    token,
    explosion,
    answers: [answer],
  } = request;
  if (!explosion || !answer) return;
  const { who, skill, check } = answer;
  await recordBlast(
    buildContext(work.scene, getTrapBlastId(id)),
    { spot: findTrapSpot(work, request), weapon: explosion.weapon, victim: token },
    { trap: { work: work.id, opened: work.opened, request: id, kind: getTrapKind(work), who, skill, check } },
  );
}

/** Returns whether the test that caused a blast has been undone. A blast outlasts a work that is demolished. */
function isCauseUndone(scene: Scene, { trap }: StoredBlast): boolean {
  const work = trap && findTrapWork(scene, trap);
  if (!work) return false;
  return !listRequestsOfKind(work, "trap").some(({ id, explosion }) => id === trap.request && explosion);
}

async function syncTrapBlasts(scene: Scene, only?: string): Promise<void> {
  for (const { id: workId } of listWorksOrOne(scene, only)) {
    if (listUnexplodedTraps(scene, workId).length === 0) continue;
    // The lock keeps the GM's other tab from rolling the same blast.
    await withDamageLock(scene, async () => {
      for (const { work, request } of listUnexplodedTraps(scene, workId)) await landTrapBlast(work, request);
    });
  }
  for (const { id } of listBlasts(scene).filter((blast) => isCauseUndone(scene, blast)))
    await takeBackBlast(buildContext(scene, computeStableId("undo", id)), id);
}

export const trapBlastsTask: UpkeepTask = {
  runsAfter: ["anything", "workEntries"],
  perWork: true,
  run: syncTrapBlasts,
};
