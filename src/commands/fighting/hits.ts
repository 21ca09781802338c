import * as v from "valibot";
import { buildFlagData } from "../../foundry/flags.js";
import { computeStableId } from "../../foundry/ids.js";
import { isWall } from "../../rules/works/plan.js";
import { listPlanPositions, POSITIONS } from "../../rules/works/protection.js";
import { toWho } from "../../state/characters/identity.js";
import { isStanding, listSections } from "../../state/fighting/sections.js";
import { listSeenTokensById } from "../../state/seen/tokens.js";
import { toViewer } from "../../state/seen/viewer.js";
import { listCurrentArrivals } from "../../state/works/arrivals.js";
import { type Cover, findCover, findSectionCover, listCovers, resolveOccupantHit } from "../../state/works/cover.js";
import { listOccupants } from "../../state/works/occupancy.js";
import { buildUnseenField } from "../../state/works/unseen-hits.js";
import { Count, Id } from "../../storage/values.js";
import { HitArgument } from "../arguments.js";
import {
  command,
  type CommandContext,
  commitToScene,
  commitToWork,
  requireKnownWork,
  requireOwnToken,
} from "../command.js";
import { refuse } from "../refusal.js";
import { undoWithConsequences } from "../sitrep/undo-consequences.js";
import { withDamageLockIfNeeded } from "./damage-lock.js";
import { undoHits } from "./sheet-changes.js";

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

/**
 * Returns the cover that a shot at this token hits. A shot can hit any standing section of a wall, even if the token is
 * next to a different section.
 */
function requireHitCover(token: TokenDocument, id: string | undefined, place: number | undefined): Cover {
  const cover = listCovers(token).find(({ work }) => id === undefined || work.id === id) ?? refuse("no-place");
  if (place === undefined || !isWall(cover.built)) return cover;
  const section = listSections(cover.work)[place];
  return (section && isStanding(section) && findSectionCover(cover.work, place, token)) || refuse("no-place");
}

function requireCoverAgainst({ scene, user }: CommandContext, token: TokenDocument, attackerId: string): Cover {
  const [attacker] = listSeenTokensById(scene, [attackerId], toViewer(user));
  const cover = findCover(token, attacker ?? refuse("no-token"));
  return cover && !cover.soft ? cover : refuse("no-cover-between");
}

/**
 * Records a hit on a token's cover. Where works overlap, the one with the highest cover is hit, unless `work` names
 * another. With `attacker`, the cover is the one between the two tokens.
 */
export const takeHit = command({
  sender: "anyone",
  args: { token: Id, hit: HitArgument, work: v.optional(Id), place: v.optional(Count), attacker: v.optional(Id) },
  run(context, args) {
    const token = requireOwnToken(context, args.token);
    const cover = args.attacker
      ? requireCoverAgainst(context, token, args.attacker)
      : requireHitCover(token, args.work, args.place);
    const { stopped, damage, penetration, wear, ablated } = resolveOccupantHit(cover, args.hit);
    const result = { stopped, damage, penetration, wear, ablated };
    const who = toWho(token);
    return commitToWork(context, cover.work, {
      type: "hit",
      who,
      ...buildUnseenField(who),
      place: cover.slot,
      hit: args.hit,
      result,
    });
  },
});

/**
 * Undoes a work's latest hit, with its wear, its card and its damage to a sheet. Only the latest can be undone, because
 * without an earlier hit the later ones would have met different cover.
 */
export const undoHit = command({
  sender: "gm",
  args: { work: Id },
  run(context, args) {
    const { scene } = context;
    const latest = requireKnownWork(context, args.work).unrepaired.at(-1) ?? refuse("no-hit");
    if (latest.source) refuse("hit-of-volley");
    const undo = async (): Promise<void> => {
      const { blast, who } = latest;
      await undoHits({ scene, source: blast ?? latest.id }, [who.token ?? ""]);
      if (blast && who.token) {
        const id = computeStableId("undo-victim", latest.id);
        await commitToScene({ ...context, id }, { type: "undo-victim", blast, token: who.token });
      }
      await commitToWork(context, requireKnownWork(context, args.work), { type: "strike", hit: latest.id });
    };
    return undoWithConsequences(context, () => withDamageLockIfNeeded(scene, undo));
  },
});
