export interface Placed {
  token: string;
  /** The number of its slot. Null while it queues. */
  place: number | null;
}

export interface Crowd {
  /** In order of arrival. */
  previous: readonly Placed[];
  inside: readonly string[];
  capacity: number;
  /** By slot. */
  wear: readonly (number | undefined)[];
}

/** Ruling: first come, first served, least worn first; whoever has a slot keeps it. In order of arrival. */
export function assignPlaces({ previous, inside, capacity, wear }: Crowd): Placed[] {
  const present = new Set(inside);
  const stayed = previous.filter(({ token }) => present.has(token));
  const free = new Set(Array.from({ length: capacity }, (_, slot) => slot));
  const kept = new Map<string, number>();
  for (const { token, place } of stayed) {
    if (place === null || kept.has(token) || !free.has(place)) continue;
    free.delete(place);
    kept.set(token, place);
  }
  const offered = [...free].sort((a, b) => (wear[a] ?? 0) - (wear[b] ?? 0));
  const order = new Set([...stayed.map(({ token }) => token), ...inside]);
  return [...order].map((token) => ({ token, place: kept.get(token) ?? offered.shift() ?? null }));
}
