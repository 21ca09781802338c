import { readFlag, writeFlags } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { uniqueBy } from "../../rules/group-by.js";
import { getOwnershipLevel, isWaitingOffMap, listSquadActors } from "../../state/sitrep/sight.js";
import { Id } from "../../storage/values.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import { writeWithReceipt } from "../writes.js";

/**
 * Makes a player whose token was extracted an Observer of the PCs on the map, so that they see what those PCs see. The
 * loan is recorded first, so that upkeep can end it even if this command is interrupted.
 */
export const shareSight = command({
  sender: "gm",
  args: { user: Id },
  run(context, { user }) {
    const { scene } = context;
    const player = game.users.get(user);
    if (!player || !isWaitingOffMap(scene, player)) refuse("moved-on");
    const { OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
    const actors = listSquadActors(scene).filter((actor) => getOwnershipLevel(actor, user) < OBSERVER);
    const loans = actors.map((actor) => ({ user, actor: idOf(actor), before: getOwnershipLevel(actor, user) }));
    const lentSight = uniqueBy([...(readFlag(scene, "lentSight") ?? []), ...loans], (loan) => loan.user + loan.actor);
    return writeWithReceipt(context, async () => {
      await writeFlags(scene, { lentSight });
      await Actor.updateDocuments(actors.map((actor) => ({ _id: idOf(actor), ownership: { [user]: OBSERVER } })));
    });
  },
});
