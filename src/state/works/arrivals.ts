// Storing the order in which a work's occupants came.
import { writeFlags } from "../../foundry/flags.js";
import { isWall } from "../../rules/works/plan.js";
import { cacheOf } from "../cache.js";
import { occupantsOf, storedArrivals } from "./occupancy.js";
import { enteredOf } from "./presence.js";
import type { Arrival, Work } from "./work.js";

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

/** Takes in a write of the arrivals, and says whether it differs from what this client had worked out. */
export function noteArrivals(work: Work): boolean {
  const cache = cacheOf(work.scene);
  if (cache.of(work).occupants && areArrivalsStored(work)) return false;
  cache.invalidate({ in: "occupants", work });
  return true;
}

export async function storeArrivals(work: Work): Promise<void> {
  if (areArrivalsStored(work)) return;
  const places = currentArrivals(work);
  const ahead: string[] = [];
  for (const arrival of storedArrivals(work)) {
    const left = places.every(({ token }) => token !== arrival.token);
    if (left) cacheOf(work.scene).departures.set(work.id + arrival.token, { arrival, behind: [...ahead] });
    ahead.push(arrival.token);
  }
  await writeFlags(work.region, { places });
}

/** Gives a token whose leaving was undone the turn, the slot and the position that it had. */
export async function restoreArrival(work: Work, token: string): Promise<void> {
  const departure = cacheOf(work.scene).departures.get(work.id + token);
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
