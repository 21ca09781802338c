// This file stores the order in which a work's occupants arrived.
import * as v from "valibot";
import { hasFlag, writeFlags } from "../../foundry/flags.js";
import { getTokenPlacement, listTokensById } from "../../foundry/tokens.js";
import { isWall } from "../../rules/works/plan.js";
import type { Arrival, LeftBehind } from "../../storage/flag-values.js";
import { PointSchema } from "../../storage/values.js";
import { memoized } from "../derived.js";
import { advanceRevision } from "../revisions.js";
import { listLeftBehind, listOccupants, readStoredArrivals } from "./occupancy.js";
import { readEnteredOrder } from "./presence.js";
import type { Work } from "./work.js";

/**
 * Lists the work's occupants in their stored form. A wall has none, because the order of arrival does not matter there.
 */
export const listCurrentArrivals = (work: Work): Arrival[] =>
  (isWall(work.plan) ? [] : listOccupants(work)).map(({ token, slot, since, entered }) => ({
    token,
    place: slot,
    since,
    ...(entered > 0 && { entered }),
  }));

export const areArrivalsStored = (work: Work): boolean =>
  JSON.stringify(listCurrentArrivals(work)) === JSON.stringify(readStoredArrivals(work));

/** Handles a write of the arrivals. Returns whether they differ from the occupants that this client had computed. */
export function handleArrivalsWrite(work: Work): boolean {
  if (listOccupants.peek(work) && areArrivalsStored(work)) return false;
  advanceRevision(work, "occupancy");
  return true;
}

interface Departure {
  arrival: Arrival;
  /** These are the ids of the tokens that had arrived before the one that left. */
  earlierTokens: string[];
}

/**
 * Returns the place in the order of arrival and the slot that each token had when it last left a work. The map is keyed
 * by the work's id followed by the token's id.
 */
const getDepartures = memoized<[Scene], Map<string, Departure>>(() => new Map());

/** Lists the former occupants to remember: the stored ones and the `added` ones, unless they are back in `places`. */
function buildLeftBehind(work: Work, places: Arrival[], added: Arrival[]): LeftBehind[] {
  const addedWithPlaces = added.flatMap((arrival) =>
    listTokensById(work.scene, [arrival.token]).map((token) => ({
      ...arrival,
      at: v.parse(PointSchema, getTokenPlacement(token)),
    })),
  );
  return [...listLeftBehind(work), ...addedWithPlaces].filter(({ token }) =>
    places.every((other) => other.token !== token),
  );
}

/** Stores the work's occupants. `changed` says whether it was the tokens or the work that may have moved. */
export async function storeArrivals(work: Work, changed: "tokens" | "work"): Promise<void> {
  if (areArrivalsStored(work)) return;
  const places = listCurrentArrivals(work);
  const stored = readStoredArrivals(work);
  const gone = stored.filter((arrival) => places.every(({ token }) => token !== arrival.token));
  for (const arrival of gone) {
    const earlierTokens = stored.slice(0, stored.indexOf(arrival)).map(({ token }) => token);
    getDepartures(work.scene).set(work.id + arrival.token, { arrival, earlierTokens });
  }
  const leftBehind = buildLeftBehind(work, places, changed === "work" ? gone : []);
  const hasLeftBehind = leftBehind.length > 0 || hasFlag(work.region, "leftBehind");
  await writeFlags(work.region, { places, ...(hasLeftBehind && { leftBehind }) });
}

/**
 * Restores a token's place in the order of arrival, its slot and its position, after its move out of the work is
 * undone.
 */
export async function restoreArrival(work: Work, token: string): Promise<void> {
  const departure = getDepartures(work.scene).get(work.id + token);
  if (!departure) return;
  const others = listCurrentArrivals(work).filter((other) => other.token !== token);
  const index = others.findLastIndex((other) => departure.earlierTokens.includes(other.token)) + 1;
  await writeFlags(work.region, { places: others.toSpliced(index, 0, departure.arrival) });
}

/**
 * Records in a token's own flag that it arrived after all the others. This is used while no GM is present, because only
 * a GM can write to a Region.
 */
export async function recordEnteringOnToken(work: Work, token: TokenDocument): Promise<void> {
  const latest = Math.max(0, ...work.scene.tokens.map((other) => readEnteredOrder(work, other)));
  await writeFlags(token, { entered: { [work.id]: latest + 1 } });
}
