// Storing the order in which a work's occupants came.
import { writeFlags } from "../../foundry/flags.js";
import { isWall } from "../../rules/works/plan.js";
import type { Arrival } from "../../storage/flag-values.js";
import { memoized } from "../derived.js";
import { advanceRevision } from "../revisions.js";
import { occupantsOf, storedArrivals } from "./occupancy.js";
import { enteredOf } from "./presence.js";
import type { Work } from "./work.js";

/** None for a wall, where it does not matter who came first. */
export const currentArrivals = (work: Work): Arrival[] =>
  (isWall(work.plan) ? [] : occupantsOf(work)).map(({ token, slot, since, entered }) => ({
    token,
    place: slot,
    since,
    ...(entered > 0 && { entered }),
  }));

const areArrivalsStored = (work: Work): boolean =>
  JSON.stringify(currentArrivals(work)) === JSON.stringify(storedArrivals(work));

/** Handles a write of the arrivals, and returns whether they differ from the occupants that this client had computed. */
export function noteArrivals(work: Work): boolean {
  if (occupantsOf.peek(work) && areArrivalsStored(work)) return false;
  advanceRevision(work, "occupancy");
  return true;
}

interface Departure {
  arrival: Arrival;
  /** Those who had come before it. */
  behind: string[];
}

/** The turn and slot that each token had when it last left a work, by the work's id followed by the token's. */
const departuresOn = memoized<[Scene], Map<string, Departure>>(() => new Map());

export async function storeArrivals(work: Work): Promise<void> {
  if (areArrivalsStored(work)) return;
  const places = currentArrivals(work);
  const ahead: string[] = [];
  for (const arrival of storedArrivals(work)) {
    const left = places.every(({ token }) => token !== arrival.token);
    if (left) departuresOn(work.scene).set(work.id + arrival.token, { arrival, behind: [...ahead] });
    ahead.push(arrival.token);
  }
  await writeFlags(work.region, { places });
}

/** Gives a token whose leaving was undone the turn, the slot and the position that it had. */
export async function restoreArrival(work: Work, token: string): Promise<void> {
  const departure = departuresOn(work.scene).get(work.id + token);
  if (!departure) return;
  const others = currentArrivals(work).filter((other) => other.token !== token);
  const turn = others.findLastIndex((other) => departure.behind.includes(other.token)) + 1;
  await writeFlags(work.region, { places: others.toSpliced(turn, 0, departure.arrival) });
}

/** Only a GM can write to a Region. Without one, a token notes on itself that it came after all the others. */
export async function noteEntering(work: Work, token: TokenDocument): Promise<void> {
  const latest = Math.max(0, ...work.scene.tokens.map((other) => enteredOf(work, other)));
  await writeFlags(token, { entered: { [work.id]: latest + 1 } });
}
