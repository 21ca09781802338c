// This upkeep task raises a watchtower's occupant to its platform, and lowers them again when they leave.
import { writeFlags } from "../../foundry/flags.js";
import { isSameFloor } from "../../foundry/grid.js";
import { getFloorElevation } from "../../foundry/regions.js";
import { getTokenPlacement, listTokensById } from "../../foundry/tokens.js";
import { climbToElevation } from "../../foundry/token-moves.js";
import { uniqueBy } from "../../rules/group-by.js";
import { derived } from "../../state/derived.js";
import { findPlatformElevation, listRaisedTokens } from "../../state/siege/towers.js";
import { listOccupants } from "../../state/works/occupancy.js";
import type { Work } from "../../state/works/work.js";
import { listWorks } from "../../state/works/works.js";
import type { RaisedToken } from "../../storage/flag-values.js";
import type { UpkeepTask } from "../upkeep-task.js";

/** Ruling: a hidden tower raises only a hidden token, because anyone else would be seen to stand on nothing. */
function listTokensToRaise(work: Work): RaisedToken[] {
  const platform = findPlatformElevation(work);
  if (platform === undefined) return [];
  return listOccupants(work)
    .filter(({ slot, hidden }) => slot !== null && (hidden || !work.hidden))
    .map(({ token }) => ({ token, ground: getFloorElevation(work.region), platform }));
}

const listTowers = derived(
  (scene: Scene) => [listWorks(scene)],
  (scene): Work[] => listWorks(scene).filter((work) => findPlatformElevation(work) !== undefined),
);

/** Changes a token's elevation, unless someone has put it at another height than `from` in the meantime. */
async function changeElevation(scene: Scene, id: string, from: number, to: number): Promise<void> {
  for (const token of listTokensById(scene, [id]))
    if (isSameFloor(scene, getTokenPlacement(token).elevation, from)) await climbToElevation(scene, token, to);
}

const isSameRaising = (first: RaisedToken, second: RaisedToken): boolean =>
  first.token === second.token && first.platform === second.platform;

/**
 * A token is raised once for each stay, so that Ctrl+Z can take it down and then out of the tower. The list is stored
 * last, so that an interrupted run is completed by the next.
 */
export async function syncRaisedTokens(scene: Scene, wanted: RaisedToken[]): Promise<void> {
  const stored = listRaisedTokens(scene);
  const leaving = stored.filter((raised) => !wanted.some((other) => isSameRaising(raised, other)));
  const arriving = wanted.filter((raised) => !stored.some((other) => isSameRaising(raised, other)));
  if (leaving.length + arriving.length === 0) return;
  for (const { token, ground, platform } of leaving) await changeElevation(scene, token, platform, ground);
  for (const { token, ground, platform } of arriving) await changeElevation(scene, token, ground, platform);
  await writeFlags(scene, { raised: wanted });
}

export const towersTask: UpkeepTask = {
  runsAfter: ["anything", "workEntries", "occupants"],
  run: (scene) =>
    syncRaisedTokens(
      scene,
      uniqueBy(listTowers(scene).flatMap(listTokensToRaise), ({ token }) => token),
    ),
};
