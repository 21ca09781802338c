import * as v from "valibot";
import { buildFlagData } from "../../foundry/flags.js";
import { listPlanPositions, POSITIONS } from "../../rules/works/protection.js";
import { listCurrentArrivals } from "../../state/works/arrivals.js";
import { listCovers } from "../../state/works/cover.js";
import { listOccupants } from "../../state/works/occupancy.js";
import { Id } from "../../storage/values.js";
import { command } from "../command.js";
import { requireOwnToken } from "../lookups.js";
import { refuse } from "../refusal.js";
import { commitToWork } from "../writes.js";

export const takePosition = command({
  sender: "anyone",
  args: { token: Id, position: v.picklist(POSITIONS) },
  run(context, args) {
    const { token, position } = args;
    const covers = listCovers(requireOwnToken(context, token));
    const { work } =
      covers.find((cover) =>
        position === "standing" ? cover.position !== position : listPlanPositions(cover.built).includes(position),
      ) ?? refuse(covers.length > 0 ? "no-position" : "no-place");
    // A hidden observer does not block the post, because a refusal would reveal that the observer is there.
    const isPostTaken = listOccupants(work).some(
      (other) => other.position === "observer" && other.token !== token && !other.hidden,
    );
    if (position === "observer" && isPostTaken) refuse("post-taken");
    // The token's arrival is stored along with its position, in case no GM was connected when the token arrived.
    return commitToWork(
      context,
      work,
      { type: "position", token, position },
      buildFlagData({ places: listCurrentArrivals(work) }),
    );
  },
});
