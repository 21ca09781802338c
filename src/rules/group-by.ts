/** Groups items by key, like `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, getKey: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(getKey(item)) ?? [];
    group.push(item);
    groups.set(getKey(item), group);
  }
  return groups;
}

/** Returns one item for each key. Where items share a key, the last one is used, at the position of the first. */
export const uniqueBy = <Item>(items: readonly Item[], getKey: (item: Item) => string): Item[] => [
  ...new Map(items.map((item) => [getKey(item), item])).values(),
];
