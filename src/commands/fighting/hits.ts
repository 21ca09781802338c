import * as v from "valibot";
import { flagged } from "../../foundry/flags.js";
import { whoIs } from "../../foundry/tokens.js";
import { isWall } from "../../rules/works/plan.js";
import { POSITIONS, positionsOf } from "../../rules/works/protection.js";
import { sectionsOf } from "../../state/fighting/sections.js";
import { currentArrivals } from "../../state/works/arrivals.js";
import { type Cover, coverAtSection, coversOf, hitOn } from "../../state/works/cover.js";
import { occupantsOf } from "../../state/works/occupancy.js";
import { Count, Id } from "../../storage/values.js";
import { GivenHit } from "../arguments.js";
import { command, commit, needKnownWork, needOwnToken } from "../command.js";
import { refuse } from "../refusal.js";

export const takePosition = command({
  sender: "anyone",
  args: { token: Id, position: v.picklist(POSITIONS) },
  run(context, args) {
    const { token, position } = args;
    const covers = coversOf(needOwnToken(context, token));
    const { work } =
      covers.find((cover) =>
        position === "standing" ? cover.position !== position : positionsOf(cover.built).includes(position),
      ) ?? refuse(covers.length > 0 ? "no-position" : "no-place");
    // A hidden observer does not block the post, because a refusal would reveal that the observer is there.
    const isPostTaken = occupantsOf(work).some(
      (other) => other.position === "observer" && other.token !== token && !other.hidden,
    );
    if (position === "observer" && isPostTaken) refuse("post-taken");
    // The token's arrival is stored along with its position, in case no GM was connected when the token arrived.
    return commit(context, work, { type: "position", token, position }, flagged({ places: currentArrivals(work) }));
  },
});

/**
 * Returns the cover that a shot at this token hits. A shot can hit any standing section of a wall, even if the token is
 * next to a different section.
 */
function needCoverHit(token: TokenDocument, id: string | undefined, place: number | undefined): Cover {
  const cover = coversOf(token).find(({ work }) => id === undefined || work.id === id) ?? refuse("no-place");
  if (place === undefined || !isWall(cover.built)) return cover;
  const isStanding = sectionsOf(cover.work)[place]?.fallen === false;
  return (isStanding && coverAtSection(cover.work, place, token)) || refuse("no-place");
}

/**
 * Records a hit on a token's cover. Where works overlap, the one with the highest cover is hit, unless `work` names
 * another.
 */
export const takeHit = command({
  sender: "anyone",
  args: { token: Id, hit: GivenHit, work: v.optional(Id), place: v.optional(Count) },
  run(context, args) {
    const token = needOwnToken(context, args.token);
    const cover = needCoverHit(token, args.work, args.place);
    const { stopped, damage, penetration, wear, ablated } = hitOn(cover, args.hit);
    const result = { stopped, damage, penetration, wear, ablated };
    return commit(context, cover.work, { type: "hit", who: whoIs(token), place: cover.slot, hit: args.hit, result });
  },
});

/**
 * Undoes a work's latest hit, with its wear and its card. Only the latest can be undone, because without an earlier hit
 * the later ones would have met different cover.
 */
export const undoHit = command({
  sender: "gm",
  args: { work: Id },
  run(context, args) {
    const work = needKnownWork(context, args.work);
    const latest = work.unrepaired.at(-1) ?? refuse("no-hit");
    return commit(context, work, { type: "strike", hit: latest.id });
  },
});
