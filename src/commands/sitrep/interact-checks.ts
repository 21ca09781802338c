// These functions check that an Interact is possible, both when it begins and when its contest resolves.
import { areAdjacent } from "../../foundry/grid.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { findInteractRefusal } from "../../rules/sitrep/play.js";
import type { Side } from "../../rules/sitrep/sides.js";
import { isDown } from "../../state/characters/in-fight.js";
import { isHandling } from "../../state/sitrep/carrying.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { getContestCancelId } from "../../state/sitrep/turns.js";
import type { Contest } from "../../storage/sitrep/record.js";
import type { CommandContext } from "../command.js";
import { type RefusalCode, refuse } from "../refusal.js";
import { commitToSitrep } from "./shared.js";

/**
 * The GM can overrule the checks on the token, such as its distance, but cannot allow an Interact that would change
 * nothing.
 */
export function whyNotInteract(
  inPlay: SitrepInPlay,
  token: TokenDocument,
  side: Side,
  objectiveId: string,
  overruled: boolean,
): RefusalCode | null {
  const { run, state, sitrep } = inPlay;
  const objective = sitrep.scene.tokens.get(objectiveId);
  const rulesRefusal = findInteractRefusal(run.setup, state, { side, objective: objectiveId });
  if (rulesRefusal || !objective) return rulesRefusal ?? "objective-removed";
  if (overruled) return null;
  if (isHaul(run.setup) && !isHandling(inPlay, token)) return "not-handling";
  if (isDown(token)) return "defeated";
  return areAdjacent(sitrep.scene, token, objective) ? null : "too-far";
}

/** An Interact must still be possible when it resolves. Otherwise the contest is cancelled and spends nothing. */
export async function recheckContest(context: CommandContext, inPlay: SitrepInPlay, contest: Contest): Promise<void> {
  const token = context.scene.tokens.get(contest.who.token ?? "") ?? refuse("no-token");
  const reason = whyNotInteract(inPlay, token, contest.side, contest.objective, contest.overruled);
  if (!reason) return;
  const id = getContestCancelId(contest.id);
  await commitToSitrep({ ...context, id }, inPlay.sitrep, { type: "cancel", request: contest.id });
  refuse("contest-off", {}, { code: reason, params: {} });
}
