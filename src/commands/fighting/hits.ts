// These commands record a single hit on a token's cover, and undo it.
import * as v from "valibot";
import { computeStableId } from "../../foundry/ids.js";
import { isWall } from "../../rules/works/plan.js";
import { toWho } from "../../state/characters/identity.js";
import { isStanding, listSections } from "../../state/fighting/sections.js";
import { listSeenTokensById } from "../../state/seen/tokens.js";
import { toViewer } from "../../state/seen/viewer.js";
import { type Cover, findCover, findSectionCover, listCovers, resolveOccupantHit } from "../../state/works/cover.js";
import { buildUnseenField } from "../../state/works/unseen-hits.js";
import { Count, Id } from "../../storage/values.js";
import { HitArgument } from "../arguments.js";
import { command, type CommandContext } from "../command.js";
import { requireKnownWork, requireOwnToken } from "../lookups.js";
import { refuse } from "../refusal.js";
import { undoWithConsequences } from "../sitrep/undo-consequences.js";
import { commitToScene, commitToWork } from "../writes.js";
import { withDamageLockIfNeeded } from "./damage-lock.js";
import { undoHits } from "./sheet-changes.js";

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
