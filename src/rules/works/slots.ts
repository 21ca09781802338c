export interface Placed {
  token: string;
  /** The place is the number of the token's slot, or null while the token waits for one. */
  place: number | null;
}

/** These are the tokens inside one work, with the slots that they are to be given. */
export interface WorkOccupants {
  /** The previous assignments are listed in order of arrival. */
  previous: readonly Placed[];
  inside: readonly string[];
  capacity: number;
  /** The wear is indexed by slot number. */
  wear: readonly (number | undefined)[];
  /** The table holds how many spaces each large token fills. A token that is not listed fills one. */
  spaces?: Readonly<Record<string, number>>;
}

/**
 * Assigns slots to the tokens inside a work, and returns the tokens in order of arrival.
 * Ruling: a token that has a slot keeps it. The others are served in order of arrival, and get the least worn slots
 * first. A large token uses one unit of capacity for each space that it fills, but wears down only one slot.
 */
export function assignSlots({ previous, inside, capacity, wear, spaces = {} }: WorkOccupants): Placed[] {
  const present = new Set(inside);
  const freeSlots = new Set(Array.from({ length: capacity }, (_, slot) => slot));
  const spacesByToken = new Map(Object.entries(spaces));
  const slotByToken = new Map<string, number>();
  let capacityLeft = capacity;

  function offerSlot(token: string, slot: number | null | undefined): void {
    const needed = spacesByToken.get(token) ?? 1;
    if (typeof slot !== "number" || slotByToken.has(token) || needed > capacityLeft || !freeSlots.delete(slot)) return;
    slotByToken.set(token, slot);
    capacityLeft -= needed;
  }

  const stayed = previous.filter(({ token }) => present.has(token));
  for (const { token, place } of stayed) offerSlot(token, place);
  const leastWorn = [...freeSlots].sort((a, b) => (wear[a] ?? 0) - (wear[b] ?? 0));
  const arrivalOrder = [...new Set([...stayed.map(({ token }) => token), ...inside])];
  for (const token of arrivalOrder) {
    offerSlot(
      token,
      leastWorn.find((slot) => freeSlots.has(slot)),
    );
  }
  return arrivalOrder.map((token) => ({ token, place: slotByToken.get(token) ?? null }));
}
