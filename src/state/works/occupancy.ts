// This file computes which tokens have a slot in a work, and which wait for one.
import { readFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { getTokenPlacement, isOnScene, listTokensById } from "../../foundry/tokens.js";
import { isSamePoint } from "../../geometry/plane.js";
import { getPlanCapacity, isWall } from "../../rules/works/plan.js";
import { listPlanPositions } from "../../rules/works/protection.js";
import { assignSlots, type WorkOccupants, type Placed } from "../../rules/works/slots.js";
import { type Arrival, LeftBehind } from "../../storage/flag-values.js";
import { derived, memoized } from "../derived.js";
import { listTokensNear, updateNearbyWorks } from "../nearby.js";
import { advanceRevision, getRevision } from "../revisions.js";
import { findPresence } from "./presence.js";
import type { Occupant, Presence, Work } from "./work.js";

export const readStoredArrivals = (work: Work): Arrival[] => readFlag(work.region, "places") ?? [];

/** Lists the occupants that the work was moved away from, and that have not moved since. */
export const listLeftBehind = ({ scene, region }: Work): LeftBehind[] =>
  (readFlag(region, "leftBehind") ?? []).filter(({ token, at }) =>
    listTokensById(scene, [token]).some((document) => isSamePoint(getTokenPlacement(document), at)),
  );

/**
 * Returns the tokens that stand in a work, keyed by id. `updateOccupancy` updates the cached map one token at a time.
 */
const getTokensInside = memoized(
  (work: Work): Map<string, Presence> =>
    new Map(
      listTokensNear(work).flatMap((token) => {
        const presence = isOnScene(token) && findPresence(work, token, getTokenPlacement(token));
        return presence ? [[idOf(token), presence] as const] : [];
      }),
    ),
);

/**
 * Ruling: a hidden token never keeps a visible token out of a slot, because that would reveal it. The hidden token
 * takes another slot, and if none is free, both use the same slot.
 */
function assignSlotsVisibleFirst(crowd: WorkOccupants, isHidden: (token: string) => boolean): Placed[] {
  const visible = assignSlots({ ...crowd, inside: crowd.inside.filter((token) => !isHidden(token)) });
  if (!crowd.inside.some(isHidden)) return visible;
  const withHidden = assignSlots({ ...crowd, previous: [...visible, ...crowd.previous] });
  const settled = [...visible, ...withHidden.filter(({ place }) => place !== null)];
  return assignSlots(crowd).map((placed) => settled.find(({ token }) => token === placed.token) ?? placed);
}

/** Lists a wall's occupants. Nobody queues for a wall: each token's slot is the section that it stands at. */
const listWallOccupants = (work: Work): Occupant[] =>
  [...getTokensInside(work)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([token, presence]) => ({
      ...presence,
      token,
      slot: presence.section ?? 0,
      since: work.journal.seq,
      position: "standing",
    }));

function computeOccupants(work: Work): Occupant[] {
  if (!work.built) return [];
  if (isWall(work.built)) return listWallOccupants(work);
  const inside = getTokensInside(work);
  const previous = [...readStoredArrivals(work), ...listLeftBehind(work)].filter(
    ({ token, entered = 0 }) => entered === inside.get(token)?.entered,
  );
  const arrived = new Map(previous.map(({ token, since }) => [token, since]));
  const possible = listPlanPositions(work.built);
  // Arrivals that no GM has stored are ordered by the tokens' own `entered` flags and then by id, so that every client
  // assigns the same slots.
  const queue = [...inside].sort(([idA, a], [idB, b]) => a.entered - b.entered || (idA < idB ? -1 : 1));
  const crowd = {
    previous,
    inside: queue.map(([token]) => token),
    capacity: getPlanCapacity(work.built),
    wear: work.wear,
    spaces: Object.fromEntries(queue.map(([token, { spaces }]) => [token, spaces])),
  };
  return assignSlotsVisibleFirst(crowd, (token) => !!inside.get(token)?.hidden).flatMap(({ token, place: slot }) => {
    const presence = inside.get(token);
    const since = arrived.get(token) ?? work.journal.seq;
    const chosen = work.positions.get(token);
    // A position that was chosen on an earlier visit, such as ducking, does not apply.
    const isChoiceValid = chosen && chosen.seq > since && slot !== null && possible.includes(chosen.position);
    return presence ? { ...presence, token, slot, since, position: isChoiceValid ? chosen.position : "standing" } : [];
  });
}

/** Lists the work's current occupants, in order of arrival. */
export const listOccupants = derived((work) => [getRevision(work, "occupancy")], computeOccupants);

/** Returns whether the occupant would have no slot even if it were alone in the work. */
export const isTooLarge = ({ built }: Work, { spaces }: Occupant): boolean =>
  !!built && spaces > getPlanCapacity(built);

const isSamePresence = (a: Presence | undefined, b: Presence | undefined): boolean =>
  a?.spaces === b?.spaces && a?.hidden === b?.hidden && a?.entered === b?.entered && a?.section === b?.section;

/** Handles a token's move, change or deletion, and returns the works whose occupants it may have changed. */
export function updateOccupancy(scene: Scene, token: TokenDocument): Work[] {
  const id = idOf(token);

  const placement = scene.tokens.has(id) ? getTokenPlacement(token) : undefined;
  return updateNearbyWorks(scene, token, !!placement).filter((work) => {
    const inside = getTokensInside.peek(work);
    const presence = placement && findPresence(work, token, placement);
    // The work has no cached map to update, so its occupants are computed when they are first asked for.
    if (!inside) return !!presence || readStoredArrivals(work).some((stored) => stored.token === id);
    if (isSamePresence(presence, inside.get(id))) return false;
    if (presence) inside.set(id, presence);
    else inside.delete(id);
    advanceRevision(work, "occupancy");
    return true;
  });
}
