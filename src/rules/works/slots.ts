import { LIMITS, listOf, record, text, whole } from "../input.js";

export interface Placed {
  token: string;
  /** Null while it queues. */
  place: number | null;
}

/** Ruling: first come, first served, least worn first; whoever has a place keeps it. In order of arrival. */
export function assignPlaces(works: {
  previous: readonly Placed[];
  inside: readonly string[];
  capacity: number;
  /** By place. */
  wear: readonly (number | undefined)[];
}): Placed[] {
  const capacity = whole("capacity", record("works", works).capacity, 0, LIMITS.capacity);
  const wear = listOf("wear", works.wear, LIMITS.capacity).map((worn = 0) => whole("wear", worn, 0));
  const inside = new Set(listOf("inside", works.inside).map((token) => text("token", token)));
  const stayed = listOf("previous", works.previous).filter((placed) => inside.has(record("previous", placed).token));
  const free = new Set(Array.from({ length: capacity }, (_, place) => place));
  const kept = new Map<string, number>();
  for (const { token, place } of stayed) {
    if (place !== null && !kept.has(token) && free.delete(place)) kept.set(token, place);
  }
  const offered = [...free].sort((a, b) => (wear[a] ?? 0) - (wear[b] ?? 0));
  const order = new Set([...stayed.map(({ token }) => token), ...inside]);
  return [...order].map((token) => ({ token, place: kept.get(token) ?? offered.shift() ?? null }));
}
