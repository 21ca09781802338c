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
  const { previous, capacity, wear } = works;
  const inside = new Set(works.inside);
  const stayed = previous.filter(({ token }) => inside.has(token));
  const free = new Set(Array.from({ length: capacity }, (_, place) => place));
  const kept = new Map<string, number>();
  for (const { token, place } of stayed) {
    if (place !== null && !kept.has(token) && free.delete(place)) kept.set(token, place);
  }
  const offered = [...free].sort((a, b) => (wear[a] ?? 0) - (wear[b] ?? 0));
  const order = new Set([...stayed.map(({ token }) => token), ...inside]);
  return [...order].map((token) => ({ token, place: kept.get(token) ?? offered.shift() ?? null }));
}
