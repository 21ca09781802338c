// Who has a slot in a work, and who waits.
import { readFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isOnScene, placementOf } from "../../foundry/tokens.js";
import { capacityOf, isWall } from "../../rules/works/plan.js";
import { positionsOf } from "../../rules/works/protection.js";
import { assignPlaces, type Crowd, type Placed } from "../../rules/works/slots.js";
import type { Arrival } from "../../storage/flag-values.js";
import { derived, memoized } from "../derived.js";
import { tokensNear, worksPassed } from "../nearby.js";
import { advanceRevision, revisionOf } from "../revisions.js";
import { presenceIn } from "./presence.js";
import type { Occupant, Presence, Work } from "./work.js";

export const storedArrivals = (work: Work): Arrival[] => readFlag(work.region, "places") ?? [];

/** The tokens that stand in a work, by id. `noteToken` updates the map one token at a time. */
const insideOf = memoized(
  (work: Work): Map<string, Presence> =>
    new Map(
      tokensNear(work).flatMap((token) => {
        const presence = isOnScene(token) && presenceIn(work, token, placementOf(token));
        return presence ? [[idOf(token), presence] as const] : [];
      }),
    ),
);

/**
 * Ruling: a hidden token keeps nobody who can be seen out of a slot, as that would give it away. It takes another, and
 * shares its own only when there is none.
 */
function giveSlots(crowd: Crowd, isHidden: (token: string) => boolean): Placed[] {
  const seen = assignPlaces({ ...crowd, inside: crowd.inside.filter((token) => !isHidden(token)) });
  if (!crowd.inside.some(isHidden)) return seen;
  const beside = assignPlaces({ ...crowd, previous: [...seen, ...crowd.previous] });
  const settled = [...seen, ...beside.filter(({ place }) => place !== null)];
  return assignPlaces(crowd).map((placed) => settled.find(({ token }) => token === placed.token) ?? placed);
}

/** Nobody queues for a wall: each has the section that they stand at. */
const alongWall = (work: Work): Occupant[] =>
  [...insideOf(work)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([token, presence]) => ({
      ...presence,
      token,
      slot: presence.section ?? 0,
      since: work.journal.seq,
      position: "standing",
    }));

function arrange(work: Work): Occupant[] {
  if (!work.built) return [];
  if (isWall(work.built)) return alongWall(work);
  const inside = insideOf(work);
  const previous = storedArrivals(work).filter(({ token, entered = 0 }) => entered === inside.get(token)?.entered);
  const arrived = new Map(previous.map(({ token, since }) => [token, since]));
  const possible = positionsOf(work.built);
  // Arrivals that no GM has stored go by their own notes and then by id, so that every client gives out the same slots.
  const queue = [...inside].sort(([a, one], [b, other]) => one.entered - other.entered || (a < b ? -1 : 1));
  const crowd = {
    previous,
    inside: queue.map(([token]) => token),
    capacity: capacityOf(work.built),
    wear: work.wear,
    spaces: Object.fromEntries(queue.map(([token, { spaces }]) => [token, spaces])),
  };
  return giveSlots(crowd, (token) => !!inside.get(token)?.hidden).flatMap(({ token, place: slot }) => {
    const presence = inside.get(token);
    const since = arrived.get(token) ?? work.journal.seq;
    const chosen = work.positions.get(token);
    // Ducking on an earlier visit is forgotten.
    const kept = chosen && chosen.seq > since && slot !== null && possible.includes(chosen.position);
    return presence ? { ...presence, token, slot, since, position: kept ? chosen.position : "standing" } : [];
  });
}

/** Lists who is in the work now, in order of arrival. */
export const occupantsOf = derived((work) => [revisionOf(work, "occupancy")], arrange);

/** Whether it would have no slot even if it were alone. */
export const isTooLarge = ({ built }: Work, { spaces }: Occupant): boolean => !!built && spaces > capacityOf(built);

const isSamePresence = (one: Presence | undefined, other: Presence | undefined): boolean =>
  one?.spaces === other?.spaces &&
  one?.hidden === other?.hidden &&
  one?.entered === other?.entered &&
  one?.section === other?.section;

/** Takes in a token's move, change or deletion, and returns the works whose occupants it may have changed. */
export function noteToken(scene: Scene, token: TokenDocument): Work[] {
  const id = idOf(token);

  const at = scene.tokens.has(id) ? placementOf(token) : undefined;
  return worksPassed(scene, token, !!at).filter((work) => {
    const inside = insideOf.peek(work);
    const now = at && presenceIn(work, token, at);
    // A work that nobody has looked at yet is read afresh when someone does.
    if (!inside) return !!now || storedArrivals(work).some((stored) => stored.token === id);
    if (isSamePresence(now, inside.get(id))) return false;
    if (now) inside.set(id, now);
    else inside.delete(id);
    advanceRevision(work, "occupancy");
    return true;
  });
}
