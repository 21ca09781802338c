import { computeStableId } from "../../foundry/ids.js";
import { getTokenPlacement, listTokensById } from "../../foundry/tokens.js";
import { putTokenBack } from "../../foundry/token-moves.js";
import { isSamePoint } from "../../geometry/plane.js";
import { isSuccess } from "../../rules/dice/checks.js";
import { copyEntriesToWorks } from "../../state/fighting/copied-entries.js";
import { findAction } from "../../state/siege/actions.js";
import { findChargeBlast } from "../../state/siege/charges.js";
import { listSearches } from "../../state/siege/traps.js";
import { Id } from "../../storage/values.js";
import type { WorkEntryOf } from "../../storage/works/record.js";
import { command } from "../command.js";
import { takeBackBlast } from "../fighting/landing.js";
import { requireWork } from "../lookups.js";
import { refuse } from "../refusal.js";
import { undoWithConsequences } from "../sitrep/undo-consequences.js";
import { commitToScene, commitToWork } from "../writes.js";

/** Puts a climber back, unless the token has moved on since. */
async function undoClimb(scene: Scene, { who, from, to }: WorkEntryOf<"climb">): Promise<void> {
  for (const token of listTokensById(scene, [who.token ?? ""]))
    if (isSamePoint(getTokenPlacement(token), to)) await putTokenBack(scene, token, from);
}

/**
 * Undoes an attack on a section, a cut, a search, a clearing, a climb, a charge or a mending. `action` is the id that
 * its command gave. The actions after it stand.
 */
export const undoAction = command({
  sender: "gm",
  args: { action: Id },
  async run(context, { action: id }) {
    const { scene } = context;
    if (listSearches(scene).some((search) => search.id === id)) {
      await commitToScene(context, { type: "undo-search", search: id });
      return copyEntriesToWorks(scene);
    }
    const { work, action } = findAction(scene, id) ?? refuse("no-action");
    if (action.type === "blow" && action.source) refuse("no-action");
    if (action.type === "climb" && (!action.check || isSuccess(action.check))) await undoClimb(scene, action);
    const blast = findChargeBlast(scene, id);
    if (blast) await takeBackBlast({ ...context, id: computeStableId("undo", blast.id) }, blast.id);
    return undoWithConsequences(context, () =>
      commitToWork(context, requireWork(context, work.id), { type: "undo-action", action: id }),
    );
  },
});
